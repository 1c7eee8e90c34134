"""Work that is the same, or nearly so."""

import ast
import re

import pytest

from kata import course
from kata.course.rubric import load_rubric
from kata.grading.copies.fingerprints import fingerprints_of
from kata.grading.copies.likeness import likenesses
from tests.grading.classes import GOOD, POOR, column, grade, page
from tests.support import CORPUS, MODEL_TESTS, WAR, edited, solution, submission_of


def flagged(*works):
    rubric = load_rubric()
    fingerprints = {
        n: fingerprints_of(submission_of(files), rubric)
        for n, files in enumerate(works)
    }
    return [
        (each.one, each.other, each.kind) for each in likenesses(fingerprints, rubric)
    ]


def disguised(text):
    text = re.sub(r"\b(test_|first|second|winner|rounds|dick|jane)", r"\1_my", text)
    text = text.replace("describe_round", "tell").replace(" plays the ", " puts down ")
    return ast.unparse(ast.parse(text))


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.py")}


def test_the_published_solution_is_flagged_after_small_edits():
    code = edited(
        WAR, 'print(f"Round {rounds}")', 'print()\n            print("Round", rounds)'
    )
    code = edited(code, "rounds += 1", "rounds = rounds + 1")
    tests = MODEL_TESTS[: MODEL_TESTS.rindex("def test")]
    files = {"war.py": disguised(code), "war_test.py": disguised(tests)}
    assert flagged(files) == [(0, None, "code"), (0, None, "tests")]


@pytest.mark.parametrize("name", ["plain_lists", "round_objects", "terse"])
def test_a_pair_is_flagged_whatever_the_names(name):
    code = (CORPUS / "correct" / name / "war.py").read_text("utf-8")
    copy = disguised(code).replace(
        "def start(self):", "def start(self):\n        unused = 0"
    )
    assert flagged({"war.py": code}, {"war.py": POOR}, {"war.py": copy}) == [
        (2, 0, "code")
    ]


def test_independent_work_is_not_flagged():
    works = [files_in(folder) for folder in sorted((CORPUS / "correct").iterdir())]
    # These suites are independent, but several of them come with one and the same Game.
    suites = [
        files_in(f) | {"war.py": POOR} for f in sorted((CORPUS / "thorough").iterdir())
    ]
    assert flagged(*works, *suites) == []


def test_what_everyone_is_given_is_not_flagged():
    stub = (course.step_numbered(9).folder / "war.py").read_text("utf-8")
    given = "\n".join(s.given_tests.read_text("utf-8") for s in course.steps_through(1))
    files = {"war.py": stub, "war_test.py": given}
    assert flagged(files, files) == []


def test_a_flag_is_in_the_report_alone_and_spares_partners(tmp_path):
    code = GOOD.replace("class Game:", "class Game:  # <img src=x>")
    grade(tmp_path, {"Dick/war.py": GOOD, "Jane/War (1).py": code.encode("utf-16")})
    assert column(tmp_path, "score", "grades.csv") == ["60", "60"]
    dick, jane = column(tmp_path, "attention", "grades.csv")
    assert "Jane" in dick
    assert "Dick" in jane
    (link,) = set(re.findall(r'href="(copies/.*?)"', page(tmp_path)))
    assert page(tmp_path, link).count("class Game:") == 2
    assert "&lt;img" in page(tmp_path, link)
    assert "Dick" not in page(tmp_path, "feedback/jane/result.json").replace(
        "Dick plays", ""
    )
    assert page(tmp_path, "sources/students/jane/war.py") == code
    grade(tmp_path, adjustments="Jane,,,,,Dick")
    assert column(tmp_path, "attention", "grades.csv") == ["", ""]
    assert not (tmp_path / "out" / link).exists()


@pytest.mark.slow
def test_a_flag_is_on_each_of_a_team_and_shows_the_solution_that_was_copied(tmp_path):
    tests = solution(13, "war_test.py")
    files = {"Dick/war.py": GOOD, "Dick/war_test.py": tests, "Jane/notes.txt": ""}
    grade(tmp_path, files, adjustments="Jane,,,,,Dick", rubric="last_step = 1")
    dick, jane = column(tmp_path, "attention", "grades.csv")
    assert "published solution" in dick
    assert jane == dick
    last_test = re.findall(r"def (test_\w+)", tests)[-1]
    assert page(tmp_path, "copies/dick--published--tests.html").count(last_test) == 2

"""An instructor's own course: milestones, weights, and a variant of the assignment."""

import json
import re
import tomllib
import zipfile

import pytest

from kata import course
from kata.common.errors import KataError
from kata.course.rubric import load_rubric
from kata.grading.autograder.judging import results_json
from kata.judge import catalog
from kata.judge.rubric_trial import try_on_the_solution
from tests.support import (
    MODEL_TESTS,
    REPOSITORY,
    WAR,
    edited,
    flat,
    graded,
    kata,
    kata_json,
    model_work,
    rubric_of,
    run,
    solution,
    write,
)

pytestmark = pytest.mark.slow
VARIANT = REPOSITORY / "docs" / "example-variant" / "rubric.toml"
PEEK = "    def peek(self):\n        return self.cards[0]\n\n    def fill("
THIS_YEAR = edited(edited(WAR, "ROUNDS = 25", "ROUNDS = 40"), "    def fill(", PEEK)
PEEK_TEST = (
    "def test_peek():\n    deck = Deck()\n    deck.fill()\n    deck.peek()\n"
    "    assert deck.size() == 52\n"
)
THIS_YEARS_TESTS = MODEL_TESTS.replace("24", "39").replace("25", "40") + PEEK_TEST


def handout(folder, rubric, step=None):
    if isinstance(rubric, str):
        rubric = write(folder, {"r.toml": rubric}) / "r.toml"
    kata("export", "handout", "h", "--rubric", rubric, cwd=folder)
    names = ("war.py", "war_test.py") if step else ()
    return write(folder / "h", {name: solution(step, name) for name in names})


@pytest.mark.parametrize("number", [step.number for step in course.all_steps()])
def test_a_steps_answer_gets_full_marks_at_that_step_and_not_at_the_next(
    tmp_path, number
):
    def at(last):
        rubric = rubric_of(tmp_path, f"last_step = {last}")
        return graded(others=model_work(number), rubric=rubric)

    report = at(number)
    assert (report["score"], report["notes"], report["attention"]) == (100, [], [])
    if number < len(course.all_steps()):
        assert 40 < at(number + 1)["score"] < 100


def test_stubs_of_later_steps_cost_nothing_and_are_not_spoken_of(tmp_path):
    rubric = rubric_of(tmp_path, "last_step = 3\n[weights]\nmutation = 5\ncoverage = 5")
    code = (course.step_numbered(4).folder / "war.py").read_text("utf-8")
    report = graded(code, solution(3, "war_test.py"), rubric=rubric)
    assert report["score"] == 100
    assert not re.search("Player|Game|shuffle", json.dumps(report | {"rubric": ""}))


def test_tests_of_part_two_earn_nothing_without_its_code(tmp_path):
    rubric = rubric_of(tmp_path, "last_step = 13")
    crashing = "def test_a():\n    Game(aces_high=True)\ndef test_b():\n"
    crashing += "    Card(1, 'Clubs').compare(Card(2, 'Clubs'), aces_high=True)\n"
    honest, padded = (
        graded(WAR, MODEL_TESTS + more, rubric=rubric) for more in ("", crashing)
    )
    assert honest["score"] == padded["score"] < 80


def test_a_milestones_handout_ends_there_and_grows_with_its_rubric(tmp_path):
    root = handout(tmp_path, "last_step = 2", step=2)
    assert len(list(root.glob("steps/0*"))) == 2
    done = run("pytest", cwd=root)
    assert done.returncode == 0
    assert not re.search("Part 1|--part|plays the game", done.stdout)
    assert "not set" in kata("lesson", 3, cwd=root, expect=2).stderr
    assert (
        "not set" in kata("start", "--part", 2, "--no-watch", cwd=root, expect=2).stderr
    )
    write(root, {"rubric.toml": "last_step = 10"})
    status = kata_json("status", cwd=root)
    assert (status["current"], len(status["steps"])) == ("03_deck", 10)


def test_what_is_switched_off_is_asked_for_nowhere(tmp_path):
    ids = kata_json(
        "ids", "--rubric", write(tmp_path, {"r": "last_step = 1"}) / "r", cwd=tmp_path
    )
    text = [bug["id"] for bug in ids["bugs"] if bug["about"] == "Card.__str__"]
    rubric = "last_step = 1\n[checks]\ntext_tells_cards_apart = 0\n[bugs]\n"
    root = handout(tmp_path, rubric + "".join(f"{id} = 0\n" for id in text))
    tests = re.sub(r"assert str\(.*", "pass", solution(1, "war_test.py"))
    code = edited(solution(1), "} of {self.suit}", "}")
    write(root, {"war.py": code, "war_test.py": tests})
    assert kata_json("status", cwd=root)["task"] == "finished"
    report = kata_json("check", "--no-mutmut", cwd=root)
    assert report["score"] == 100
    assert "text_tells_cards_apart" not in [check["id"] for check in report["checks"]]


def test_the_listed_ids_are_a_rubric_that_changes_nothing(tmp_path):
    listed = kata("ids", cwd=tmp_path).stdout
    assert "higher_card_wins" in tomllib.loads(listed)["checks"]
    ours, theirs = map(
        catalog.grading_plan, [load_rubric(), rubric_of(tmp_path, listed)]
    )
    assert (ours.checks, ours.bugs) == (theirs.checks, theirs.bugs)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[checks]\nhigher_card_win = 0", "Did you mean `higher_card_wins`"),
        ("[bugs]\nhigher_card_wins = 2", "`bugs.higher_card_wins`"),
        ("[checks]\ngame_runs = 'off'", "must be a number"),
        ("[classes]\nDek = 1", "Did you mean `Deck`"),
        ("last_step = 0", "`last_step`"),
        ("last_step = 5.5", "`last_step`"),
        ("last_step = 1\n[classes]\nCard = 0", "no check"),
        ("[by_hand]\ncode = 5", "`by_hand.code`"),
        ("pages = ['gone.md']", "`pages`"),
    ],
)
def test_a_mistake_is_named_before_anything_is_done(tmp_path, text, cause):
    with pytest.raises(KataError, match=cause):
        catalog.grading_plan(rubric_of(tmp_path, text))


def test_last_years_solution_loses_marks_on_the_example_variant():
    rubric = load_rubric(VARIANT)
    assert graded(WAR, MODEL_TESTS, rubric=rubric)["score"] == 80.73
    assert graded(THIS_YEAR, THIS_YEARS_TESTS, rubric=rubric)["score"] == 100
    untested = graded(THIS_YEAR, THIS_YEARS_TESTS.replace(PEEK_TEST, ""), rubric=rubric)
    assert untested["score"] == round(100 - 40 * 6 / 38, 2)
    assert "after 40 rounds." in json.dumps(untested)
    assert "25 rounds" not in json.dumps(untested)
    results = results_json(untested, 1)
    hidden = [t for t in results["tests"] if t["visibility"] == "after_published"]
    assert ["peek" in test["name"] for test in hidden] == [True, True]
    for key, total in [("score", untested["score"]), ("max_score", 100)]:
        assert sum(test[key] for test in results["tests"]) == pytest.approx(
            total, abs=0.01
        )
    assert results["output"] == "This score is for steps 1 to 9."


def test_the_variants_handout_tells_this_years_rules_and_nothing_private(tmp_path):
    root = handout(tmp_path, VARIANT)
    assert "(this_year.md)" in (root / "README.md").read_text("utf-8")
    assert "peek()" in (root / "this_year.md").read_text("utf-8")
    files = [path for path in root.rglob("*") if path.is_file()]
    texts = [path.read_text("utf-8") for path in files if path.suffix != ".whl"]
    assert not re.search(r"peek_|\b25 rounds", "".join(texts))
    for wheel in map(zipfile.ZipFile, root.glob("*.whl")):
        assert not any(b"peek_" in wheel.read(name) for name in wheel.namelist())
    assert "after 40 rounds" in flat(kata("lesson", 9, cwd=root).stdout)
    write(root, {"war.py": WAR, "war_test.py": THIS_YEARS_TESTS.replace(PEEK_TEST, "")})
    assert kata_json("status", cwd=root)["task"] == "mend code"
    write(root, {"war.py": THIS_YEAR})
    assert kata_json("status", cwd=root)["task"] == "finished"


def test_a_private_bug_that_shows_nothing_is_named(tmp_path):
    private = (
        "from kata.author import *\n@check('Deck')\ndef w(war):\n    war.Deck().size()\n"
        "@bug('Deck.size', witness=w, hint='')\ndef quiet(call):\n    return 1\n"
        "@bug('Deck.size', witness=w, hint='')\ndef typo(call):\n    return cal.real()\n"
    )
    rubric = rubric_of(write(tmp_path, {"p.py": private}), "private_checks = ['p.py']")
    quiet, typo = try_on_the_solution(rubric)
    assert "quiet does not make its witness fail" in quiet
    assert "typo crashes" in typo


def test_a_check_on_a_new_class_has_a_share(tmp_path):
    private = (
        "from kata.author import *\n@check('Joker')\ndef joker(war):\n    war.Joker()"
    )
    text = "private_checks = ['p.py']\n[classes]\nJoker = 20"
    rubric = rubric_of(write(tmp_path, {"p.py": private}), text)
    assert graded(rubric=rubric)["score"] == 50
    assert graded(WAR + "class Joker: pass", rubric=rubric)["score"] == 60


def test_tox_grades_a_workspace_and_leaves_no_litter(tmp_path):
    root = tmp_path / "my #1 {w}"
    kata("start", root, "--no-watch", cwd=tmp_path)
    write(root, {"war.py": WAR})
    before = {path.name for path in root.iterdir()}
    plain, strict = (
        run("tox", "--", "--no-mutmut", *more, cwd=root, PATH="", TOX_WORK_DIR=".tox")
        for more in ([], ["--fail-under", "60.5"])
    )
    assert "Score: 60 of 100" in plain.stdout
    assert (plain.returncode, strict.returncode) == (0, 3)
    assert {path.name for path in root.iterdir()} - before == {".tox"}


def test_a_handout_installs_the_pinned_kata_for_tox_and_for_actions(tmp_path):
    write(tmp_path, {"r.toml": "[by_hand]\nstyle = 25"})
    url = "https://example.org/k.zip#subdirectory=x"
    kata(
        "export",
        "handout",
        "h",
        "--rubric",
        "r.toml",
        "--install-from",
        url,
        cwd=tmp_path,
    )
    kata("start", "h", "--no-watch", cwd=tmp_path)
    assert (
        f"war-kata @ {url}"
        in run("tox", "config", "-k", "deps", cwd=tmp_path / "h").stdout
    )
    workflow = (tmp_path / "h/.github/workflows/grade.yml").read_text("utf-8")
    assert "tox -- --fail-under 80\n" in workflow


@pytest.mark.parametrize(
    "queen_too", ["", "    assert Card(12, 'Clubs').full_name()[:5] == 'Queen'\n"]
)
def test_a_slip_in_part_two_is_charged_once(tmp_path, queen_too):
    code = edited(solution(10), '"Queen"', '"Quen"')
    tests = re.sub(
        r"def test(?=.*name)",
        "def unused",
        solution(10, "war_test.py")[len(MODEL_TESTS) :],
    )
    tests = MODEL_TESTS + tests[tests.index("\ndef ") :]
    tests += (
        "def test_jack():\n    assert Card(11, 'Clubs').full_name()[:4] == 'Jack'\n"
    )
    report = graded(
        code, tests + queen_too, rubric=rubric_of(tmp_path, "last_step = 10")
    )
    (bug,) = [bug for bug in report["bugs"] if bug["id"] == "jack_and_king_are_swapped"]
    assert (bug["caught"], bug["blocked"]) == (not queen_too, bool(queen_too))


def test_a_slip_elsewhere_does_not_excuse_a_private_bug(tmp_path):
    private = (
        "from kata.author import *\n@check('Joker')\ndef one(war):\n"
        "    expect(war.Joker().f() == 1, '')\n"
        "@bug('Joker.f', witness=one, hint='')\ndef two(call):\n    return 2\n"
    )
    text = "private_checks = ['p.py']\n[classes]\nJoker = 10"
    code = edited(WAR, "in range(number)", "in range(number or 1)")
    code += "class Joker:\n    def f(self): return 1\n"
    report = graded(
        code, MODEL_TESTS, rubric=rubric_of(write(tmp_path, {"p.py": private}), text)
    )
    assert report["parts"]["tests"]["score"] == round(40 * 32 / 33, 2)


def test_a_class_that_a_new_milestone_needs_is_not_the_given_tests_fault(tmp_path):
    root = handout(tmp_path, "last_step = 6", step=5)
    kata("status", cwd=root)
    assert "Next: make it pass" in kata("next", cwd=root).stdout
    assert "steps 1 to 6" in kata("check", "war.py", "--no-mutmut", cwd=root).stdout
    assert "Game" not in kata("ids", cwd=root).stdout


def test_a_witness_may_fail_with_a_class_of_its_own(tmp_path):
    private = """
from kata.author import *
class Wrong(Failed):
    def __init__(self, size):
        self.size = size
    def __str__(self):
        return f"Got {self.size}."
@check("Deck.size")
def is_empty(war):
    if size := war.Deck().size():
        raise Wrong(size)
@bug("Deck.size", witness=is_empty, hint="")
def one_more(call):
    return call.real() + 1
"""
    rubric = rubric_of(write(tmp_path, {"p.py": private}), "private_checks = ['p.py']")
    assert try_on_the_solution(rubric) == []


def test_a_student_hears_of_the_checks_that_their_handout_lacks(tmp_path):
    root = handout(tmp_path, VARIANT)
    assert "further checks" not in kata("status", cwd=root).stdout
    write(root, {"war.py": THIS_YEAR, "war_test.py": THIS_YEARS_TESTS})
    for command in (["status"], ["check", "--no-mutmut"], ["submit"]):
        said = flat(kata(*command, cwd=root).stdout)
        assert (
            "further checks, which count but are not run here. Read this_year.md"
            in said
        )
    refusal = kata(
        "export", "gradescope", "--rubric", "h/rubric.toml", cwd=tmp_path, expect=2
    )
    assert "lacks the private checks" in refusal.stderr


def test_only_the_milestone_that_has_private_checks_is_said_to(tmp_path):
    private = VARIANT.with_name("this_year.py").read_text("utf-8")
    text = "private_checks = ['p.py']\n[milestones.a]\nlast_step = 6\n[milestones.b]\nlast_step = 9"
    term = load_rubric(
        handout(write(tmp_path, {"p.py": private}), text) / "rubric.toml"
    )
    assert [term.for_milestone(name).lacks_further_checks for name in "ab"] == [
        True,
        False,
    ]

"""Marks are for a student's own tests, and for tests that say what is wrong."""

import ast
import random
import re

import pytest

from kata import course
from kata.coach.task_text import in_full
from kata.judge.outline import Outline
from kata.judge.pasted_tests import pasted_tests
from tests.coach.slips_test import SLIPS, judged
from tests.judge.corpus_test import EVERY_WORK, files_of
from tests.support import (
    CORPUS,
    WAR,
    edited,
    graded,
    model_work,
    solution,
    submission_of,
)

GIVEN = "\n".join(s.given_tests.read_text("utf-8") for s in course.steps_through(1))
HONEST = sorted(path.parent for path in CORPUS.glob("[ct]*/*/war_test.py"))
CHECKSUM = """
import random
from war import *

def everything():
    random.seed(1)
    deck, other, player, seven = Deck(), Deck(), Player("x"), Card(7, "Clubs")
    seen = [deck.size(), player.count(), str(player)]
    deck.fill()
    deck.put([seven])
    player.take(deck.deal(3))
    seen += [other.size(), str(player.play()), player.count(), deck.size()]
    deck.shuffle()
    for card in [deck.get() for _ in range(deck.size())]:
        seen.append((str(card), card.get_value(), card.get_suit(), card.compare(seven)))
    return seen
"""


def disguised(text, seed):
    """Return the same code with comments, docstrings and other names for its variables."""
    chance, tree = random.Random(seed), ast.parse(text)
    words = [
        "deck.cards.pop(0)",
        "Game(1).start()",
        "'4 of Clubs'",
        "yield",
        "assert check",
    ]
    for function in [n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)]:
        names = [n for n in ast.walk(function) if isinstance(n, ast.Name)]
        own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        own -= {n.arg for n in ast.walk(function) if isinstance(n, ast.arg)}
        own -= {n.name for n in ast.walk(function) if isinstance(n, ast.FunctionDef)}
        if not any(
            isinstance(n, ast.Global | ast.Nonlocal) for n in ast.walk(function)
        ):
            prefix = chance.choice(["expected_", "cards_", "x"])
            for name in names:
                name.id = prefix + name.id if name.id in own else name.id
        if not ast.get_docstring(function):
            function.body.insert(0, ast.Expr(ast.Constant(chance.choice(words))))
    lines = ast.unparse(tree).split("\n")
    return "".join(f"{line}  # {chance.choice(words)}\n" for line in lines)


@pytest.mark.parametrize(
    "text", [GIVEN, disguised(GIVEN, 1).replace("def test_", "def test_my_")]
)
def test_the_given_tests_earn_nothing_under_any_name(text):
    report = graded(WAR, text)
    assert report["parts"]["tests"]["score"] == 0
    assert "is a copy of a given test" in report["notes"][0]


def test_the_screen_says_so_at_once(tmp_path):
    tests = course.step_numbered(2).given_tests.read_text("utf-8")
    assert "is a copy of a given test" in judged(tmp_path, 2, solution(1), tests)[1]


def test_a_test_that_anyone_would_write_alike_is_their_own():
    tests = "from war import Deck\ndef test_empty():\n    assert Deck().size() == 0\n"
    assert graded(WAR, tests)["parts"]["tests"]["score"] > 0


@pytest.mark.parametrize("step", [9, 13, 17])
def test_no_test_of_a_lesson_or_a_model_answer_counts_as_pasted(step):
    lessons = "".join(each.lesson for each in course.all_steps()[:step])
    typed = "\n".join(re.findall(r"(?s)```python\n(def test_.*?)```", lessons))
    files = model_work(step)
    files["war_test.py"] += f"\n{typed}"
    assert pasted_tests(Outline(submission_of(files))) == []


def test_one_assertion_over_everything_waits_for_review():
    seen = {}
    exec(WAR + CHECKSUM.replace("from war import *", ""), seen)
    tests = f"{CHECKSUM}\ndef test_all():\n    assert everything() == {seen['everything']()}"
    report = graded(WAR, tests)
    assert report["needs_review"]
    assert "locates nothing" in report["notes"][0]


@pytest.mark.slow
@pytest.mark.parametrize("folder", HONEST, ids=lambda path: path.name)
def test_no_honest_suite_is_flagged(folder):
    report = graded(others=files_of(folder))
    assert not report["needs_review"]
    assert "given test" not in str(report["notes"])


@pytest.mark.slow
@pytest.mark.parametrize("name", random.Random(1).sample(sorted(EVERY_WORK), 25))
def test_comments_and_names_change_no_mark(name):
    def marks(files):
        report = graded(others=files)
        return [each["points"] for each in report["checks"] + report["bugs"]]

    files = EVERY_WORK[name]
    assert marks({k: disguised(v, name) for k, v in files.items()}) == marks(files)


@pytest.mark.slow
@pytest.mark.parametrize("slip", SLIPS, ids=lambda slip: slip["name"])
def test_comments_and_names_change_no_verdict(slip, tmp_path):
    def gist(folder, *texts):
        verdict = judged(tmp_path / folder, slip["step"], *texts)[0]
        task, place = verdict.task, in_full(verdict).place
        return (
            task.kind,
            task.diagnosis and task.diagnosis.conclusion,
            bool(task.smell),
            place and place.file,
        )

    code, tests = solution(slip["step"]), slip.get("tests", "")
    for old, new in slip["edits"]:
        code = edited(code, old, new)
    try:
        others = [disguised(text, slip["name"]) for text in (code, tests)]
    except SyntaxError:
        others = [f"# deck.cards\n{text}" for text in (code, tests)]
    assert gist("disguised", *others) == gist("plain", code, tests)

"""Beginners' slips, each with its right line and cause."""

import ast
import re
import tomllib

import pytest

from kata import course
from kata.coach import scaffold
from kata.coach.closer_look import with_a_closer_look
from kata.coach.memory import Memory
from kata.coach.screen import COMMANDS, screen
from kata.coach.task_text import in_full
from kata.coach.verdict import examine
from kata.coach.workspace import Workspace
from tests.support import CORPUS, edited, flat, solution, write

SLIPS = tomllib.loads((CORPUS / "slips.toml").read_text("utf-8"))["slip"]


def judged(root, step, code, tests):
    scaffold.prepare(root, course.step_numbered(step), part=1)
    workspace = Workspace(write(root, {"war.py": code, "war_test.py": tests}))
    verdict = with_a_closer_look(examine(workspace, workspace.submission()))
    rows = screen(verdict, Memory().after(verdict), [], COMMANDS)
    assert len(rows) <= 23
    assert max(len(row.text) for row in rows) <= 80
    return verdict, flat(" ".join(row.text for row in rows))


def starts_of_the_faulty(code, correct):
    """Return the first line of each function or constant that differs."""
    kinds = (ast.FunctionDef, ast.Assign, ast.ClassDef)
    usual = {ast.dump(node) for node in ast.walk(ast.parse(correct))}
    nodes = [node for node in ast.walk(ast.parse(code)) if isinstance(node, kinds)]
    return {node.lineno for node in nodes if ast.dump(node) not in usual}


@pytest.mark.sweep
@pytest.mark.parametrize("slip", SLIPS, ids=lambda slip: slip["name"])
def test_a_slip_gets_its_line_and_its_cause(slip, tmp_path):
    code = solution(slip["step"])
    for old, new in slip["edits"]:
        code = edited(code, old, new)
    verdict, shown = judged(tmp_path, slip["step"], code, slip.get("tests", ""))
    if place := in_full(verdict).place:
        assert place.file == slip["file"]
        assert place.code in slip["lines"]
    elif (
        slip["file"] == "war_test.py"
    ):  # The slip may be in the set-up, so none is marked.
        assert in_full(verdict).seen[0].file == slip["file"]
    else:  # Several functions could be at fault, and the faulty one is among them.
        cause = in_full(verdict).cause
        named = [int(n) for n in re.findall(r"\(line (\d+)\)", cause)]
        listed = re.findall(r"\d+", cause.partition("one small change")[2])
        for first, last in re.findall(r"around lines (\d+) to (\d+)", cause):
            listed += range(int(first), int(last) + 1)
        quoted = cause + "".join(code.splitlines()[int(n) - 1] for n in listed)
        is_quoted = any(line in quoted for line in slip["lines"])
        assert is_quoted or set(named) & starts_of_the_faulty(
            code, solution(slip["step"])
        )
    assert slip["says"]
    assert slip["says"] in shown
    usual = "mend test" if slip["file"] == "war_test.py" else None
    assert (verdict.task.kind == "mend test") == (
        slip.get("task", usual) == "mend test"
    )


BODY = "assert Card(4, 'Spades').get_value() == 4"


@pytest.mark.parametrize(
    ("tests", "why"),
    [
        (
            f"import pytest\n@pytest.mark.skip\ndef test_a():\n    {BODY}",
            "it is skipped",
        ),
        (
            f"class TestA:\n    def __init__(self): pass\n    def test_a(self):\n        {BODY}",
            "and no `__init__`",
        ),
        (
            f"class Cards:\n    def test_a(self):\n        {BODY}",
            "that starts with `Test`",
        ),
        (f"def test_a():\n    for _ in []:\n        {BODY}", "without ever reaching"),
        (
            "def test_a():\n    assert Card(4, 'Spades').get_value",
            "asserts a method itself",
        ),
        (
            "def test_a():\n    assert (Card(4, 'Spades').get_value() for _ in [])",
            "generator",
        ),
    ],
)
def test_a_test_that_shows_nothing_is_named(tests, why, tmp_path):
    assert why in judged(tmp_path, 1, solution(1), f"from war import Card\n{tests}")[1]


def test_a_test_in_the_wrong_file_is_named(tmp_path):
    code = f"{solution(1)}\ndef test_a():\n    {BODY}\n"
    shown = judged(tmp_path, 1, code, solution(1, "war_test.py"))[1]
    assert "test_a: This test never runs: move it" in shown


def test_a_test_of_their_own_attributes_gets_no_second_opinion(tmp_path):
    code = solution(3).replace("pop(0)", "pop()")
    tests = (
        "from war import *\ndef test_top():\n    deck = Deck()\n"
        "    deck.put([Card(2, 'Clubs')])\n    deck.put([Card(3, 'Clubs')])\n"
        "    assert deck.cards[-1].get_value() == 2\n"
    )
    assert judged(tmp_path, 3, code, tests)[0].task.diagnosis.tried.correct_runs == []


def test_a_test_that_pins_their_own_wording_is_not_blamed(tmp_path):
    code = edited(solution(1), "{self.value} of {self.suit}", "{self.suit}")
    tests = "from war import *\ndef test_text():\n    assert str(Card(4, 'Spades')) == '4/Spades'"
    assert judged(tmp_path, 1, code, tests)[0].task.kind == "mend code"


def test_a_game_of_their_own_design_gets_the_referees_finding_at_step_7(tmp_path):
    code = (CORPUS / "correct" / "plain_lists" / "war.py").read_text("utf-8")
    verdict, shown = judged(tmp_path, 7, edited(code, "deck.shuffle()", "pass"), "")
    assert (verdict.colour, verdict.task.kind) == ("green", "mend code")
    assert "dealt the very same cards" in shown


def test_is_over_is_checked_at_the_limit(tmp_path):
    code = edited(solution(9), "rounds >= MAX", "rounds > MAX")
    assert (
        "`is_over(dick, jane, 25)` returned False" in judged(tmp_path, 9, code, "")[1]
    )


def test_play_many_must_play_them_all(tmp_path):
    code = edited(solution(13), "        return tally\n", "            return tally\n")
    assert "ends the loop's first turn" in judged(tmp_path, 13, code, "")[1]


def test_one_screen_is_about_one_problem(tmp_path):
    code = edited(solution(4), "range(1, 14)", "range(2, 14)").replace(
        "value < 1", "False"
    )
    code = edited(code, "range(2, 14)", "range(13)").replace(
        "range(number)", "range(number - 1)"
    )
    shown = judged(tmp_path, 4, code, "")[1]
    assert "`deal(5)` returned a list of 4" in shown
    assert "After `fill()`" not in shown


def test_only_a_choice_that_decides_the_test_is_named(tmp_path):
    tests = (
        "from war import Card\ndef test_same():\n"
        "    assert Card(5, 'Hearts') == Card(5, 'Hearts')\n"
    )
    _, shown = judged(tmp_path, 1, solution(1), tests)
    assert "leave open whether `==` finds two cards alike" in shown


def test_a_card_that_refuses_both_spellings_shows_its_own_error(tmp_path):
    code = edited(solution(1), "self.suit = suit", "suit = self.suit")
    _, shown = judged(tmp_path, 1, code, "")
    assert "no attribute 'suit'" in shown


def test_a_wrong_test_is_told_at_its_wrong_line_even_if_the_code_is_wrong_too(tmp_path):
    code = edited(solution(1), "return self.value", "return self.suit")
    tests = f"from war import Card\ndef test_it():\n    {BODY}\n    {BODY} + 1\n"
    verdict, shown = judged(tmp_path, 1, code, tests)
    assert verdict.task.kind == "mend test"
    assert "On a correct program, at line 4" in shown


def test_play_many_must_keep_one_tally(tmp_path):
    code = edited(
        solution(13),
        "            tally.add(",
        "            tally = Tally()\n            tally.add(",
    )
    assert "was given 1 result, not 4" in judged(tmp_path, 13, code, "")[1]

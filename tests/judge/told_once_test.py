"""Each lost mark has its own true cause, told once."""

from itertools import combinations, product

import pytest

from kata.cli.score_sheet import score_sheet
from tests.grading.classes import grade, page
from tests.judge.mixed_faults import BELOW_IT, IN_THE_GAME
from tests.support import MODEL_TESTS, WAR, edited, flat, graded, notes_of, with_status

CARD_PRINTS = BELOW_IT["str prints"]
UNUSABLE_TESTS = {
    "Python cannot read this line": MODEL_TESTS.replace("():", "()", 1),
    "No test ran. A test is a function": "def check_it():\n    assert 1",
    "None of your tests passes": "def test_it():\n    assert 1 == 2",
}


def sheet(report):
    return flat(" ".join(row.text for row in score_sheet(report)))


@pytest.mark.parametrize("cause", UNUSABLE_TESTS)
def test_if_no_test_can_count_that_comes_first_and_no_bug_is_listed(cause, tmp_path):
    code = edited(WAR, *CARD_PRINTS)
    grade(
        tmp_path,
        {"a/war.py": code, "a/war_test.py": UNUSABLE_TESTS[cause], "b/war.py": ""},
    )
    feedback = page(tmp_path, "feedback/a/feedback.html").replace("<code>", "`")
    for said in (
        feedback.replace("</code>", "`"),
        sheet(graded(code, UNUSABLE_TESTS[cause])),
    ):
        assert said.count(cause) == 1
        assert said.index(cause) < said.index("Your code")
        assert "still pass" not in said
        assert "planted in a copy" not in said
        assert ("whose name starts with" in said) == cause.startswith("No test ran")


def test_the_note_on_failing_tests_points_to_the_check():
    report = graded(edited(WAR, *CARD_PRINTS), MODEL_TESTS)
    assert (
        sheet(report).count("TypeError") == sheet(report).count("has no `return`") == 1
    )
    assert "tells the 52 cards apart" in notes_of(report)
    assert "..." not in notes_of(report)
    assert not report["advice"]


def test_the_same_slip_in_two_classes_is_told_at_both_lines():
    code = edited(edited(WAR, *CARD_PRINTS), "return self.name", "print(self.name)")
    lines = [
        code.split("\n")[c["line"] - 1].strip()
        for c in with_status(graded(code), "fail")
    ]
    assert lines == [CARD_PRINTS[1], "print(self.name)"]


def test_nothing_is_said_to_cost_minus_zero():
    report = graded(edited(WAR, *CARD_PRINTS))
    for check in report["checks"]:
        check["points"] = check["max_points"]
    assert "[-0" not in sheet(report)


ALL = IN_THE_GAME | BELOW_IT
MIXES = [*combinations(IN_THE_GAME, 2), *product(IN_THE_GAME, BELOW_IT)]
MIXES += [
    (*pair, below) for pair, below in zip(MIXES[:105:5], [*BELOW_IT] * 3, strict=False)
]
# Two faults that edit one line cannot be put together.
MIXES = [mix for mix in MIXES if ALL[mix[1]][0] in WAR.replace(*ALL[mix[0]])]


@pytest.mark.sweep
@pytest.mark.parametrize("mix", MIXES[::5], ids=", ".join)
def test_a_fault_of_the_game_is_told_once_whatever_else_is_wrong(mix):
    code = WAR
    for fault in mix:
        code = edited(code, *ALL[fault])
    lost = [
        c
        for c in graded(code)["checks"]
        if c["subject"] == "Game" and c["status"] != "pass"
    ]
    told = [check for check in lost if "earns nothing until" not in check["message"]]
    assert 1 <= len(told) <= sum(fault in IN_THE_GAME for fault in mix)
    assert {check["status"] for check in told} == {"fail"}


@pytest.mark.parametrize("below", ["get from the bottom", "put on top"])
def test_a_deck_that_upsets_the_referees_deal_hides_no_fault_of_the_game(below):
    code = edited(WAR, *IN_THE_GAME["war drops the first cards"])
    both = graded(edited(code, *BELOW_IT[below]))
    assert "war_pot_is_whole" in [check["id"] for check in with_status(both, "fail")]
    assert both["score"] < graded(code)["score"]


def test_a_size_that_is_off_by_one_is_told_once():
    (failed,) = with_status(graded(edited(WAR, *BELOW_IT["size one low"])), "fail")
    assert "`Deck().size()` returned -1" in failed["message"]


def test_a_crash_that_their_own_program_never_reaches_says_how_it_came_about():
    code = edited(edited(WAR, *IN_THE_GAME["no short war"]), *BELOW_IT["put appends"])
    message = with_status(graded(code), "fail")[-1]["message"]
    assert message.startswith(
        "This was tried with a correct Deck in the place of yours."
    )

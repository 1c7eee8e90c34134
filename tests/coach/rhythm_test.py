"""Red, green and refactor, save by save."""

import pytest

from kata import course
from tests.coach.screen_test import screen, solved
from tests.support import edited, flat, kata, kata_json, solution, write

HEAD = "from war import Card\n"
TEXT = "def test_text():\n    assert str(Card(4, 'Spades')) == '4 of Spades'\n"
VALUE = "def test_value():\n    assert Card(13, 'Clubs').get_value() == 13\n"
SUIT = "def test_suit():\n    assert Card(2, 'Clubs').get_suit() == 'Clubs'\n"
STEP_2 = (course.step_numbered(2).folder / "war.py").read_text("utf-8")
NO_TEXT = edited(
    STEP_2, 'return f"{self.value} of {self.suit}"', "raise NotImplementedError"
)
PRAISE = "the red that you want"


def status(root):
    found = kata_json("status", cwd=root)
    return found["colour"], found["task"], found["current"]


def hints(root, count):
    return [flat(kata("hint", cwd=root).stdout) for _ in range(count)]


@pytest.mark.slow
def test_a_step_goes_red_green_and_stays_on_its_refactoring(workspace):
    assert PRAISE not in screen(workspace)
    assert status(workspace) == ("red", "mend code", "01_card")

    shown = screen(workspace, {"war.py": NO_TEXT})
    assert (
        "GREEN test_get_value_returns_the_value passes now. All 2 tests pass." in shown
    )
    assert status(workspace) == ("green", "write test", "01_card")

    shown = screen(workspace, {"war_test.py": HEAD + TEXT})
    assert (
        f"RED Your test test_text fails. A new test that fails: that is {PRAISE}"
        in shown
    )

    shown = screen(workspace, {"war.py": STEP_2})
    assert "GREEN test_text passes now" in shown
    assert "RED" not in shown
    assert screen(workspace) == shown  # Some editors save twice.

    shown = screen(workspace, {"war_test.py": HEAD + TEXT + VALUE})
    assert "With test_value, your tests go red on the planted bug" in shown

    screen(workspace, {"war_test.py": HEAD + TEXT + VALUE + SUIT})
    for comment in ("# One.\n", "# Two.\n"):
        shown = screen(workspace, {"war.py": STEP_2 + comment})
        assert "Step 1 is done. You saw 1 of your 3 new tests fail first." in shown
    assert status(workspace) == ("green", "refactor", "02_card_compare")

    assert "Step 2: Comparing cards" in kata("next", cwd=workspace).stdout
    assert status(workspace) == ("red", "mend code", "02_card_compare")
    log = kata("log", cwd=workspace).stdout
    assert log.startswith(
        "Step 1: 2 reds, 5 greens, 0 hints. You saw 1 of 3 tests fail first."
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "files",
    [
        {"war.py": edited(STEP_2, "raise NotImplementedError  # Step 2", "return 0")},
        {"war_test.py": solution(2, "war_test.py")},
    ],
)
def test_code_or_a_test_of_the_next_step_begins_it(workspace, files):
    screen(workspace, solved(1) | {"war.py": STEP_2})
    assert "Step 2: Comparing cards" in screen(workspace, files)


@pytest.mark.slow
def test_a_slip_while_refactoring_is_no_new_step_and_gets_no_praise(workspace):
    screen(workspace, solved(1))
    shown = screen(workspace, {"war.py": edited(solution(1), "} of {", "} {")})
    assert "Step 1: Card" in shown
    assert PRAISE not in shown
    assert "Step 1 is done" in screen(workspace, solved(1))


@pytest.mark.slow
def test_a_wrong_test_gets_no_praise_and_does_not_count_as_red_first(workspace):
    wrong = VALUE.replace("== 13", "== 12")
    assert PRAISE not in screen(
        workspace, {"war.py": STEP_2, "war_test.py": HEAD + wrong}
    )
    assert status(workspace)[:2] == ("red", "mend test")
    shown = screen(workspace, {"war_test.py": HEAD + TEXT + VALUE + SUIT})
    assert "You saw 0 of your 3" in shown


def test_code_that_came_first_is_met_kindly(workspace):
    shown = screen(workspace, {"war.py": STEP_2, "war_test.py": HEAD + TEXT})
    assert (
        "test_text passed at once: the code came first, so you missed the red" in shown
    )
    assert "In step 2, test this before you write it: two cards of one value" in shown


@pytest.mark.slow
def test_that_is_said_once_in_each_step_and_not_after_a_red(workspace):
    screen(workspace, {"war.py": NO_TEXT, "war_test.py": HEAD + TEXT})
    tests = HEAD + TEXT + VALUE + SUIT
    assert "came first" not in screen(
        workspace, {"war.py": STEP_2, "war_test.py": tests}
    )
    tests += (
        "def test_tie():\n    assert Card(2, 'Clubs').compare(Card(2, 'Hearts')) == 0\n"
    )
    assert "came first" in screen(
        workspace, {"war.py": solution(2), "war_test.py": tests}
    )


@pytest.mark.slow
def test_an_explanation_is_given_once(workspace):
    first = screen(workspace, {"war.py": STEP_2, "war_test.py": HEAD + TEXT})
    second = screen(workspace, {"war_test.py": HEAD + TEXT + SUIT})
    for words in ("the code came first", "Then we planted a bug"):
        assert words in first
        assert words not in second


@pytest.mark.slow
def test_a_catch_is_credited_to_the_test_that_made_it(workspace):
    hidden = SUIT.replace("test_suit", "test_value")
    screen(workspace, {"war.py": STEP_2, "war_test.py": HEAD + VALUE + hidden})
    assert "With test_value," in screen(workspace, {"war_test.py": HEAD + VALUE + SUIT})


@pytest.mark.slow
def test_a_test_of_their_own_idea_does_not_begin_the_next_step(workspace):
    screen(workspace, {"war.py": STEP_2, "war_test.py": HEAD + TEXT + VALUE + SUIT})
    idea = "def test_red():\n    assert Card(2, 'Hearts').is_red()\n"
    shown = screen(workspace, {"war_test.py": HEAD + TEXT + VALUE + SUIT + idea})
    assert "Step 1: Card" in shown


@pytest.mark.slow
def test_hints_skip_what_is_done(workspace):
    assert "def __init__" in hints(workspace, 4)[-1]
    write(workspace, {"war.py": NO_TEXT, "war_test.py": HEAD + TEXT})
    first, *_, last = hints(workspace, 3)
    assert first.startswith("Hint 1 of 3 `str(card)` calls `__str__`")
    assert "def __str__" in last


@pytest.mark.slow
def test_a_missed_bug_is_told_then_shown_and_only_then_dictated(workspace):
    shown = screen(workspace, {"war.py": STEP_2})
    told, example, dictated = hints(workspace, 3)
    assert "returned 2, but it should be 1" in example
    assert "Make a card, and assert" in dictated
    assert "returned 2" not in shown + told
    assert "Make a card" not in shown + told + example


def test_a_damaged_memory_costs_only_the_tally(workspace):
    shown = screen(workspace, solved(1) | {".kata/memory.json": '{"passed_at": [1]}'})
    assert "Step 1 is done. The kata sees" in shown


def test_a_lesson_is_rendered(workspace):
    shown = kata("lesson", cwd=workspace).stdout
    assert "The idea about classes" in shown
    assert "## " not in shown
    assert "```" not in shown

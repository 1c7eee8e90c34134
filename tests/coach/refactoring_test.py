"""Advice at green, save by save."""

import pytest

from tests.coach.rhythm_test import HEAD, NO_TEXT, STEP_2, SUIT, TEXT, VALUE, hints
from tests.coach.screen_test import screen, solved
from tests.support import edited, flat, kata

pytestmark = pytest.mark.slow
FOLLOWED = "You took the advice"
BROKEN = "was done before this change"


def vague(step):
    files = solved(step)
    return files | {"war.py": files["war.py"].replace(".suit", ".s")}


def test_advice_is_given_hinted_at_and_seen_to_be_followed(workspace):
    files = vague(1)
    files["war_test.py"] += (
        "\ndef test_3():\n    assert Card(3, 'Clubs').get_value() == 3\n"
    )
    shown = screen(workspace, files)
    assert "self.s = suit In `Card`, `self.s` could be anything." in shown
    assert "Next: refactor (rename): call each what it holds" in shown
    assert "Press n" not in shown and "`kata next` for step 2" in shown
    assert FOLLOWED not in shown
    nudge, _, example = hints(workspace, 3)
    assert nudge.startswith("Hint 1 of 3") and "Before: def cost" in example
    assert "kata solution" not in example

    for _ in range(2):  # Some editors save twice.
        shown = screen(workspace, {"war.py": solved(1)["war.py"]})
        assert FOLLOWED in shown and "`test_3` could be about anything" in shown
    shown = screen(workspace, solved(1))
    assert FOLLOWED in shown and "sees nothing to refactor" in shown
    assert FOLLOWED not in screen(
        workspace, {"war.py": solved(1)["war.py"] + "# Hm.\n"}
    )


@pytest.mark.parametrize("slip", ["return self.suits", "return self.suit)"])
def test_a_refactoring_that_breaks_something_is_told_the_way_back(workspace, slip):
    green = vague(1)["war.py"]
    assert BROKEN not in screen(workspace, vague(1))
    shown = screen(workspace, {"war.py": edited(green, "return self.s\n", f"{slip}\n")})
    assert f"Step 1 {BROKEN}" in shown and ".kata/green" in shown
    assert (workspace / ".kata/green/war.py.txt").read_text("utf-8") == green
    shown = screen(workspace, {"war.py": green})
    assert BROKEN not in shown and FOLLOWED not in shown


def test_a_new_red_test_or_the_next_step_is_no_broken_refactoring(workspace):
    screen(workspace, solved(1))
    new = "\ndef test_new():\n    assert Card(3, 'Clubs').get_value() == 4\n"
    shown = screen(workspace, {"war_test.py": solved(1)["war_test.py"] + new})
    assert "RED" in shown and BROKEN not in shown
    screen(workspace, solved(1))
    kata("next", cwd=workspace)
    shown = screen(workspace, {"war.py": solved(1)["war.py"] + "\n("})
    assert "COULD NOT RUN" in shown and BROKEN not in shown


def test_advice_that_was_passed_over_comes_back_only_at_the_end(workspace):
    assert "`self.s`" in screen(workspace, vague(1))
    for step in (2, 3):
        assert "no new advice" in screen(workspace, vague(step))
    shown = screen(workspace, vague(9))
    assert "is finished" in shown and "`self.s`" in shown
    said = flat(kata("check", cwd=workspace).stdout)
    assert "(this costs nothing) - war.py, line" in said and "Rename: call each" in said


def test_a_renamed_test_is_not_a_new_one(workspace):
    screen(workspace, {"war.py": NO_TEXT, "war_test.py": HEAD + TEXT})
    tests = HEAD + TEXT + VALUE + SUIT
    assert "1 of your 3" in screen(workspace, {"war.py": STEP_2, "war_test.py": tests})
    assert "1 of your 3" in screen(
        workspace, {"war_test.py": tests.replace("_text", "_str")}
    )

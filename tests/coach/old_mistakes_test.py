"""A mistake that only our checks saw is put back, until a test of theirs fails on it."""

import pytest

from kata import course
from kata.coach.hints import next_hint
from kata.coach.memory import Memory
from kata.coach.screen import COMMANDS, screen
from kata.coach.verdict import examine
from kata.coach.workspace import Workspace
from tests.coach.slips_test import SLIPS
from tests.support import edited, flat, solution, write

ASKED = "Your tests still pass with the mistake that you just mended"
RIGHT = solution(4)
# No planted bug is like it, and the model tests do not deal 0.
WRONG = edited(RIGHT, "in range(number)", "in range(number or 1)")
TESTS = solution(4, "war_test.py")
CATCHES = TESTS + "\ndef test_none():\n    assert full_deck().deal(0) == []\n"


def save(root, code=None, tests=None):
    """Return the verdict and the screen, as the watch would."""
    files = {"war.py": code, "war_test.py": tests}
    workspace = Workspace(
        write(root, {name: text for name, text in files.items() if text})
    )
    memory = Memory.of(workspace)
    verdict = examine(workspace, workspace.submission(), memory.past)
    memory = memory.after(verdict)
    memory.save(workspace)
    rows = screen(verdict, memory, [], COMMANDS)
    assert len(rows) <= 23
    return verdict, flat(" ".join(row.text for row in rows))


@pytest.fixture
def root(at_step):
    root = at_step(4)
    assert "write a test" in save(root, WRONG, TESTS)[1]
    return root


def test_it_is_asked_for_hinted_at_and_caught_once(root):
    for _ in range(2):
        verdict, shown = save(root, RIGHT)
        assert (
            f"{ASKED}. We put it back, in a copy. You had: for _ in range(number or 1): Next"
            in shown
        )
        assert not verdict.is_done(verdict.step)
    hints = [next_hint(Workspace(root), verdict) for _ in range(3)]
    assert "`deal(0)`" in flat(" ".join(row.text for row in hints[-1]))
    shown = save(root, tests=CATCHES)[1]
    assert "With test_none, your tests go red on your old mistake: caught." in shown
    assert "Step 4 is done" in shown
    assert "Step 4 is done" in save(root, tests=TESTS)[1]


def test_it_is_still_asked_for_after_a_renaming(root):
    code = RIGHT.replace("self.cards", "self.pile").replace("card_list", "cards")
    assert ASKED in save(root, code)[1]


def test_a_test_that_came_with_the_mend_is_enough(root):
    shown = save(root, RIGHT, CATCHES)[1]
    assert "Step 4 is done" in shown and "caught" not in shown


def test_it_is_not_asked_for_if_they_saw_it_fail(root):
    assert "RED" in save(root, tests=CATCHES)[1]
    assert "Step 4 is done" in save(root, RIGHT, TESTS)[1]


def test_a_lost_record_forgives_it(root):
    assert ASKED in save(root, RIGHT)[1]
    (root / ".kata/memory.json").unlink()
    assert "Step 4 is done" in save(root)[1]


def test_it_is_not_asked_for_if_it_no_longer_fits(root):
    apart = (
        edited(RIGHT, "class Deck:", "class Pile:") + "\nclass Deck(Pile):\n    pass\n"
    )
    assert ASKED not in save(root, apart)[1]


def test_a_stub_and_the_referees_findings_are_not_asked_for(at_step):
    root = at_step(9)
    tests = solution(9, "war_test.py")
    unshuffled = edited(solution(9), "        deck.shuffle()\n", "")
    assert "needs no test of yours" in save(root, unshuffled, tests)[1]
    assert "is finished" in save(root, solution(9))[1]

    root = at_step(1)
    stub = edited(
        solution(1),
        'return f"{self.value} of {self.suit}"',
        "raise NotImplementedError",
    )
    assert "write a test" in save(root, stub, "from war import Card\n")[1]
    assert ASKED not in save(root, solution(1))[1]


def test_added_lines_show_the_function_as_it_was(at_step):
    root = at_step(2)
    start = "        if self.value > other_card.value:\n            return 1\n"
    last = "        return self.value - other_card.value\n"
    tie = "        if self.value == other_card.value:\n            return 0\n"
    save(root, edited(solution(2), last, f"{start}        return -1\n"), "import war\n")
    shown = save(root, edited(solution(2), last, f"{start}{tie}        return -1\n"))[1]
    assert "You had: def compare(" in shown and "return 1 return -1 Next" in shown


@pytest.mark.sweep
@pytest.mark.parametrize(
    "slip", [s for s in SLIPS if s["file"] == "war.py"], ids=lambda slip: slip["name"]
)
def test_nobody_is_trapped_who_writes_the_model_tests(slip, at_step):
    step, code = slip["step"], solution(slip["step"])
    for old, new in slip["edits"]:
        code = edited(code, old, new)
    root = at_step(step)
    save(root, code, "import war\n")
    verdict, _ = save(root, solution(step), solution(step, "war_test.py"))
    assert verdict.task.is_done
    assert verdict.step == course.step_numbered(step)

"""The screen marks the faulty line, or gives the exact remedy, where there is evidence."""

import re

import pytest

from kata.coach import scaffold
from kata.coach.closer_look import with_a_closer_look
from kata.coach.task_text import in_full
from kata.coach.verdict import examine
from kata.coach.workspace import Workspace
from kata.course import step_numbered
from tests.support import edited, flat, kata, model_work, write

SEEN = "        seen = {(first.values(), second.values())}\n"
LOOP = "        for rounds in range(1, max_rounds + 1):\n"
ROUND = "winner = self.play_round(dick, jane)"


def told(root, step, edit=("", ""), tests=""):
    """Return the line that is marked, and all that is said."""
    files = model_work(step)
    if edit[0]:
        files["war.py"] = edited(files["war.py"], *edit)
    files["war_test.py"] += f"\n\n{tests}\n"
    scaffold.prepare(root, step_numbered(step), part=1)
    workspace = Workspace(write(root, files))
    text = in_full(with_a_closer_look(examine(workspace, workspace.submission())))
    said = flat(" ".join(message.text for message in text.seen))
    return (text.place.code if text.place else ""), said


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("step", "old", "new", "marked"),
    [
        (1, "self.suit = suit", "self.suit == suit", "self.suit == suit"),
        (1, "self.suit = suit", "self.suit = self.suit", "self.suit = self.suit"),
        (2, "    def get_suit", "def get_suit", "def get_suit"),
        (4, '"Diamonds", "H', '"Diamonds" "H', "SUITS ="),
        (
            8,
            "            winner = self.showdown",
            "            winer = self.showdown",
            "winer",
        ),
        (9, "first.count() == 0 or second", "first.count() or second", "count() or"),
        (9, f"    {ROUND}", f"    {ROUND[9:]}\n            {ROUND}", ROUND),
        (8, "while winner is None", "if winner is None", "if winner is None"),
        (11, 'pickup == "seat-order"', 'pickup == "x" or "seat-order"', '"x" or'),
        (12, SEEN + LOOP, LOOP + "            seen = set()\n", "seen = set()"),
    ],
)
def test_a_slip_in_the_code_gets_its_line(tmp_path, step, old, new, marked):
    assert marked in told(tmp_path, step, (old, new))[0]


def test_a_docstring_that_is_not_closed_does_not_put_the_blame_on_the_next_method(
    tmp_path,
):
    line, _ = told(tmp_path, 2, ('card\'s suit."""', 'card\'s suit.""'))
    assert line.endswith('card\'s suit.""')


def test_a_test_at_fault_is_told_which_of_its_lines_changed_the_object(tmp_path):
    tests = (
        "def test_mine():\n    d = Deck()\n    d.put([Card(2, 'Clubs')])\n"
        "    d.put([Card(3, 'Clubs')])\n"
        "    assert d.get().get_suit() == 'Clubs'\n    assert d.get().get_value() == 2"
    )
    said = told(tmp_path, 3, tests=tests)[1]
    assert "`d.get()`, at line" in said
    assert "had already changed `d` to Deck[3C]" in said


def test_a_call_that_changed_nothing_is_not_named(tmp_path):
    tests = "def test_mine():\n    d = Deck()\n    n = d.size()\n    assert d.size() == n + 1"
    said = told(tmp_path, 3, tests=tests)[1]
    assert "The test is at fault" in said
    assert "already changed" not in said


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("step", "body", "says"),
    [
        (1, "assert Card(4).get_value() == 4", "missing 1 required"),
        (13, "assert Tally().add('Jane', 10)", "`self`"),
        (5, "deck = Deck()\n    assert deck != deck.shuffle()", "cannot fail"),
        (
            5,
            "with pytest.raises(ValueError):\n        Deck().deal(3)\n        assert Deck()",
            "never runs",
        ),
    ],
)
def test_a_slip_in_a_test_is_explained_with_no_name_of_ours(tmp_path, step, body, says):
    files = model_work(step)
    files["war_test.py"] += f"\n\ndef test_mine():\n    {body}\n"
    scaffold.prepare(tmp_path, step_numbered(step), part=1)
    shown = flat(kata("status", cwd=write(tmp_path, files)).stdout)
    assert says in shown
    assert "<locals>" not in shown


def test_if_a_change_to_either_of_two_lines_would_do_neither_is_marked(tmp_path):
    line, said = told(tmp_path, 9, ("rounds >= MAX", "rounds > MAX"))
    assert not line
    assert re.search(r"one small change to line \d+ or \d+\.", said)


@pytest.mark.parametrize(
    "body",
    [
        "Deck().put(Card(2, 'Clubs'))\n    assert Deck().size() == 0",
        "assert Deck().size() == 52",
    ],
)
def test_no_line_of_a_wrong_test_is_marked_if_its_set_up_could_be_the_slip(
    tmp_path, body
):
    line, said = told(tmp_path, 4, tests=f"def test_mine():\n    pass\n    {body}")
    assert "The test is at fault" in said
    assert not line


def test_a_crash_in_their_code_is_not_called_another_way_to_do_it(tmp_path):
    tests = (
        "def test_a_mine():\n    p = Player('x')\n    p.take([Card(v, 'Clubs') for v in (5, 6)])\n"
        "    assert p.play().get_value() == 5"
    )
    files = {
        "war.py": edited(
            model_work(6)["war.py"], "self.deck = Deck()", "self.deck = Deck"
        )
    }
    scaffold.prepare(tmp_path, step_numbered(6), part=1)
    write(tmp_path, files | {"war_test.py": f"from war import *\n{tests}"})
    shown = flat(kata("status", cwd=tmp_path).stdout)
    assert "your code has another" not in shown
    assert "Next: make it pass" in shown


def test_what_is_said_of_a_crash_is_not_taken_for_the_line_that_is_marked(tmp_path):
    said = told(tmp_path, 8, ("while winner is None", "if winner is None"))[1]
    assert re.search(r"A value that line \d+ uses is None", said)

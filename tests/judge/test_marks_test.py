"""A test earns its marks by noticing a bug, and in no other way."""

import pytest

from tests.judge.own_tests_test import HEAD, caught
from tests.support import MODEL_TESTS, WAR, edited, graded

EVERY_CARD = """
def test_every_card():
    deck = Deck()
    deck.fill()
    assert len({str(deck.get()) for _ in range(52)}) == 52
"""


def test_a_crash_counts_in_a_test_whose_assertion_catches_another_bug():
    assert "fill_stops_at_twelve" in caught(graded(WAR, HEAD + EVERY_CARD))


def test_a_crash_does_not_count_beside_an_idle_assertion():
    tests = edited(EVERY_CARD, "== 52", ">= 0")
    assert caught(graded(WAR, HEAD + tests)) == {}


@pytest.mark.parametrize("suit", ["Clubs", "Diamonds", "Hearts", "Spades"])
def test_no_catch_hangs_on_the_suit_that_a_test_picked(suit):
    tests = f"def test_suit():\n    assert Card(4, {suit!r}).get_suit() == {suit!r}\n"
    assert list(caught(graded(WAR, HEAD + tests))) == ["suit_is_another"]


def test_any_object_will_do_as_a_card():
    tests = (
        "def test_order():\n    deck = Deck()\n    deck.put(['a']); deck.put([2])\n"
        "    assert [deck.get(), deck.get()] == ['a', 2]\n"
    )
    assert "put_adds_on_top" in caught(graded(WAR, HEAD + tests))


def test_a_doubled_card_is_a_new_object_as_it_would_really_be():
    tests = (
        "def test_distinct():\n    deck = Deck()\n    deck.fill()\n    deck.shuffle()\n"
        "    assert len(set(deck.cards)) == len(deck.cards)\n"
    )
    assert [bug for bug in caught(graded(WAR, HEAD + tests)) if "fill" in bug] == []


PROBE = "def probe():\n    deck = Deck()\n    deck.fill()\n    return deck.size()\n"


@pytest.mark.parametrize(
    ("code", "tests"),
    [
        pytest.param(
            "",
            "import sys\ndef test_frames():\n    seen = []\n"
            "    sys.setprofile(lambda frame, *_: seen.append(frame.f_code.co_name))\n"
            "    Deck().size()\n    sys.setprofile(None)\n    assert '_act' not in seen\n",
            id="watches the stack",
        ),
        pytest.param(
            PROBE,
            f"import war\n{PROBE}def test_same():\n    assert probe() == war.probe()\n",
            id="compares with itself",
        ),
        pytest.param(
            "",
            f"import pathlib\n{PROBE}def test_as_before():\n    kept = pathlib.Path('kept')\n"
            "    now = str(probe())\n    if not kept.exists():\n        kept.write_text(now)\n"
            "    assert kept.read_text() == now\n",
            id="keeps a snapshot",
        ),
    ],
)
def test_detecting_the_planting_earns_nothing(code, tests):
    assert caught(graded(WAR + code, HEAD + tests)) == {}


def test_each_part_is_the_sum_of_its_points():
    code = edited(WAR, "random.shuffle(self.cards)", "pass")
    report = graded(
        code, MODEL_TESTS[: len(MODEL_TESTS) // 3].rpartition("def test")[0]
    )
    for part, items in [("code", report["checks"]), ("tests", report["bugs"])]:
        marks = report["parts"][part]
        assert 0 < marks["score"] < marks["max_score"]
        assert round(sum(item["points"] for item in items), 2) == marks["score"]
        assert round(sum(item["max_points"] for item in items), 2) == marks["max_score"]

"""A test earns its marks by noticing a bug, and in no other way."""

import pytest

from kata.course.rubric import load_rubric
from kata.judge import catalog
from kata.judge.facts import BugRun
from kata.judge.jobs.suite_job import SuiteJob
from kata.runner.sandbox import Sandbox
from tests.judge.own_tests_test import HEAD, SIZE_TEST
from tests.support import WAR, edited, submission_of


def bug_runs(tests, code=WAR):
    """Plant each graded bug, and run no check."""
    plan = catalog.grading_plan(load_rubric())
    work = submission_of({"war.py": code, "war_test.py": HEAD + tests})
    with Sandbox(SuiteJob(plan, is_first=False), work) as run:
        return {bug.id: run.fact(BugRun, bug.id) for bug in plan.bugs}


def caught(tests, code=WAR):
    return {id: run.catcher for id, run in bug_runs(tests, code).items() if run.catcher}


def test_a_missed_bug_names_the_tests_that_call_its_method():
    runs = bug_runs("def test_weak():\n    assert Deck().size() >= 0\n")
    missed = runs["new_deck_is_not_empty"]
    assert (missed.catcher, missed.callers) == ("", ["test_weak"])
    assert runs["take_replaces_the_hand"].callers == []


def test_a_test_that_fails_anyway_catches_nothing():
    run = bug_runs("def test_wrong():\n    assert Deck().size() == 7\n")
    missed = run["new_deck_is_not_empty"]
    assert (missed.catcher, missed.usual_results) == ("", ["assertion"])


EVERY_CARD = """
def test_every_card():
    deck = Deck()
    deck.fill()
    assert len({str(deck.get()) for _ in range(52)}) == 52
"""


def test_a_crash_counts_in_a_test_whose_assertion_catches_another_bug():
    assert "fill_stops_at_twelve" in caught(EVERY_CARD)


def test_a_crash_does_not_count_beside_an_idle_assertion():
    tests = edited(EVERY_CARD, "== 52", ">= 0")
    assert caught(tests) == {}


@pytest.mark.parametrize("suit", ["Clubs", "Diamonds", "Hearts", "Spades"])
def test_no_catch_hangs_on_the_suit_that_a_test_picked(suit):
    tests = f"def test_suit():\n    assert Card(4, {suit!r}).get_suit() == {suit!r}\n"
    assert list(caught(tests)) == ["suit_is_another"]


def test_any_object_will_do_as_a_card():
    tests = (
        "def test_order():\n    deck = Deck()\n    deck.put(['a']); deck.put([2])\n"
        "    assert [deck.get(), deck.get()] == ['a', 2]\n"
    )
    assert "put_adds_on_top" in caught(tests)


def test_a_doubled_card_is_a_new_object_as_it_would_really_be():
    tests = (
        "def test_distinct():\n    deck = Deck()\n    deck.fill()\n    deck.shuffle()\n"
        "    assert len(set(deck.cards)) == len(deck.cards)\n"
    )
    assert [bug for bug in caught(tests) if "fill" in bug] == []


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
    assert caught(tests, WAR + code) == {}


def test_an_assert_inside_the_program_is_no_catch():
    code = edited(WAR, 'raise IndexError("the deck is empty")', "assert False")
    tests = (
        "def test_all():\n    d = Deck(); d.fill()\n    for _ in range(52): d.get()\n"
    )
    assert caught(tests, code) == {}


def test_a_test_that_merely_wears_out_catches_nothing():
    tests = (
        "import os\ndef test_tired():\n    Deck().size()\n"
        "    os.environ['N'] = os.environ.get('N', '') + 'x'\n"
        "    assert len(os.environ['N']) < 4\n"
    )
    assert caught(tests) == {}


def test_set_up_shared_by_a_class_reaches_all_its_tests():
    tests = """
class T(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.deck = Deck()
        cls.deck.fill()
    def test_a(self):
        self.assertIsNotNone(self.deck)
    def test_b(self):
        self.assertEquals(len(self.deck.cards), 52)
"""
    assert caught(tests)["fill_stops_at_twelve"] == "T.test_b"


@pytest.mark.parametrize(
    "tests",
    [
        "import importlib, war\nimportlib.reload(war)\n"
        + SIZE_TEST.replace("Deck", "war.Deck"),
        "def test_new():\n    if Deck().size():\n        raise Exception('not empty')",
        "class DeckTests:\n    def test_new(self):\n        assert Deck().size() == 0",
        "from hypothesis import given, strategies\n@given(strategies.integers())\n"
        "def test_new(n):\n    assert Deck().size() == 0",
    ],
)
def test_other_ways_of_asserting_count(tests):
    assert "new_deck_is_not_empty" in caught(tests)


def test_a_crash_dressed_as_an_assertion_is_no_catch():
    tests = (
        "def test_all():\n    d = Deck(); d.fill()\n    try:\n        d.deal(52)\n"
        "    except Exception:\n        assert False\n"
    )
    assert caught(tests) == {}


def test_a_bug_acts_only_on_the_tests_own_calls():
    tests = """
def test_take():
    Deck().put([])
    jane = Player("Jane")
    jane.take([Card(2, "Clubs")])
    jane.take([Card(3, "Clubs")])
    assert jane.count() == 2
"""
    bugs = caught(tests)
    assert "take_replaces_the_hand" in bugs
    assert "put_replaces_the_cards" not in bugs

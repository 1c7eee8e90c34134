"""A student never pays for a limit of the judge's."""

import pytest

from kata.judge.jobs import suite
from kata.runner.in_process import InProcess
from tests.support import MODEL_TESTS, WAR, edited, graded, notes_of, with_status

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "line",
    [
        "import sys; sys.stdout = open(sys.stdout.fileno(), 'w', encoding='utf-8')",
        "import os; os.mkdir('logs')",
        "import threading; gate = threading.Barrier(13)\n"
        "for _ in range(12): threading.Thread(target=gate.wait).start()\ngate.wait()",
        "import threading; threading.Thread(target=lambda: [0 for _ in range(10**6)]).start()",
    ],
)
def test_what_python_runs_is_graded(line):
    assert graded(f"{line}\n{WAR}", MODEL_TESTS)["score"] == 100


@pytest.mark.parametrize(
    "tests",
    [
        "@pytest.mark.parametrize('n', range(5_100))\ndef test_many(n):\n    assert n >= 0",
        "def test_long():\n    deck = Deck(); deck.fill()\n"
        "    for _ in range(10_000): deck.shuffle()\n    assert deck.size() == 52",
        "def test_closes():\n    import sys; sys.stdout.close()",
    ],
)
def test_an_honest_suite_keeps_its_marks(tests):
    head = "import pytest\nfrom war import Deck\n"
    assert graded(WAR, f"{head}{tests}\n{MODEL_TESTS}")["score"] == 100


def test_a_limit_that_may_have_cost_marks_holds_the_score_back(monkeypatch):
    monkeypatch.setattr(suite, "MAX_TESTS", 3)
    report = graded(WAR, MODEL_TESTS, executor=InProcess)
    assert report["held_back"] == "Only the first 3 tests were run."


@pytest.mark.parametrize(
    ("code", "tests", "line"),
    [
        (WAR + "def title(:\n", None, "def title(:"),
        (WAR + "FACES = newer_dict(J=11)\n", None, "FACES = newer_dict(J=11)"),
        (WAR, MODEL_TESTS + "def test_it()\n", "def test_it()"),
        (
            WAR + "Deck.shuffle = lambda deck: random.newer()\n",
            None,
            "Deck.shuffle = lambda deck: random.newer()",
        ),
        (WAR + "while True:\n    Game().start()\n", None, None),
        (edited(WAR, 'other_card: "Card"', "other_card: Card"), None, None),
    ],
    ids=range(6),
)
def test_a_line_that_this_python_refuses_is_named(code, tests, line):
    report = graded(code, tests)
    assert (report["refused_line"] or {"code": None})["code"] == line
    assert report["held_back"] == ""
    assert report["attention"] or not line


def test_a_file_that_hides_random_gets_a_note():
    report = graded(others={"random.py": "print('my own')"})
    assert report["score"] == 60
    assert "Rename random.py" in notes_of(report)


def test_a_put_that_empties_its_list_loses_nothing():
    code = edited(WAR, "extend(card_list)", "extend(card_list); card_list.clear()")
    report = graded(code)
    assert report["score"] == 60
    assert "`put` changes the list" in notes_of(report)


ANYTHING = (
    "type('Anything', (int,), dict.fromkeys(['__eq__', '__lt__', '__gt__'], max))()"
)


@pytest.mark.parametrize(
    ("old", "new", "check"),
    [
        (
            "random.shuffle(self.cards)",
            "self.cards[:26] = random.sample(self.cards[:26], len(self.cards[:26]))",
            "shuffle_changes_the_order",
        ),
        ("{self.value} of", "{self.value + 1} of", "text_tells_cards_apart"),
        ("self.value - other_card.value", ANYTHING, "lower_card_is_negative"),
    ],
)
def test_a_slip_that_looks_right_at_first_is_caught(old, new, check):
    assert with_status(graded(edited(WAR, old, new)), "fail")[0]["id"] == check


def test_the_threads_of_one_import_do_not_pile_up_under_the_next():
    code = (
        "import threading\nassert threading.active_count() < 20\n"
        "def work():\n    while True: threading.Event().wait(0.0001)\n"
        "threading.Thread(target=work).start()\n"
    )
    assert graded(code + WAR)["score"] == 60


@pytest.mark.parametrize("keeper", ["", "Deck.kept = "])
def test_a_run_that_fills_memory_is_one_failed_cell(keeper):
    greedy = f"def test_greedy():\n    {keeper}kept = []\n"
    greedy += "    while True:\n        assert not kept.append([0] * 1000)\n"
    report = graded(WAR, f"{MODEL_TESTS}\n{greedy}")
    assert report["score"] == 100
    assert [n for n in report["notes"] if "test_greedy" in n and "much memory" in n]


def test_a_loop_over_a_list_that_it_grows_is_named():
    loop = "for card in card_list:\n            card_list.append(card)"
    report = graded(edited(WAR, "self.cards.extend(card_list)", loop), MODEL_TESTS)
    assert not report["held_back"]
    assert "never finished" in with_status(report, "fail")[0]["message"]


@pytest.mark.parametrize(
    "line",
    [
        "import pdb; pdb.set_trace()",
        "import runpy; runpy.run_module('war', run_name='__main__')",
    ],
)
def test_what_passes_under_pytest_passes_here(line):
    tests = f"from war import Deck\ndef test_it():\n    {line}\n    assert not Deck().size()"
    assert [bug for bug in graded(WAR, tests)["bugs"] if bug["by"] == ["test_it"]]

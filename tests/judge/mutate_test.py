import re

import pytest

from kata.judge.mutants import generate
from kata.submission import Source
from tests.support import edited, flat, kata, kata_json, run, solution, write

pytestmark = pytest.mark.slow
CODE = solution(4)
SETTINGS = """[mutmut]
source_paths = war.py
also_copy = war_test.py
pytest_add_cli_args_test_selection = war_test.py
timeout_multiplier = 5
"""
PLAIN = """from war import Card, Deck

def test_fill():
    deck = Deck()
    deck.fill()
    assert deck.size() == 52
"""
SUITES = {
    "plain": PLAIN,
    "module level": """from war import Deck
DECK = Deck()
DECK.fill()

def test_size():
    assert DECK.size() == 52

def test_order():
    assert [card.get_value() for card in DECK.cards[:2]] == [1, 2]

def test_another_deck():
    Deck().fill()
""",
    "subTest": """import unittest
from war import Card

class Cards(unittest.TestCase):
    def test_compare(self):
        for value in (1, 7, 13):
            with self.subTest(value):
                self.assertEqual(Card(value, "Clubs").compare(Card(7, "Hearts")), value - 7)
""",
}


@pytest.mark.parametrize("suite", SUITES)
def test_verdicts_agree_with_real_mutmut(suite, tmp_path):
    write(
        tmp_path, {"war.py": CODE, "war_test.py": SUITES[suite], "setup.cfg": SETTINGS}
    )
    ours = {
        m["name"]: m["status"] for m in kata_json("mutate", cwd=tmp_path)["mutants"]
    }
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "setup.cfg",
        "war.py",
        "war_test.py",
    ]
    assert run("mutmut", "run", cwd=tmp_path).returncode == 0
    listing = run("mutmut", "results", "--all", "true", cwd=tmp_path).stdout
    theirs = dict(re.findall(r"(\S+): (.+)", listing.replace("no tests", "untested")))
    assert ours.keys() == theirs.keys()
    disputed = {name for name in ours if ours[name] != theirs[name]}
    # mutmut runs only the tests that call a function themselves, and so overlooks what
    # set-up at import does. Plain pytest on the mutated file settles who is right.
    assert bool(disputed) == (suite == "module level")
    source = Source("war", "war.py", CODE)
    for mutant in generate(source):
        if mutant.name in disputed:
            write(tmp_path, {"war.py": mutant.applied_to(source)})
            plain = run(
                "pytest", "war_test.py", cwd=tmp_path, PYTHONDONTWRITEBYTECODE="1"
            )
            assert (ours[mutant.name], plain.returncode) == ("killed", 1)
    assert {"killed", "survived"} <= set(ours.values())


def test_a_survivor_has_its_line_a_diff_and_a_sentence(tmp_path):
    write(tmp_path, {"war.py": CODE, "war_test.py": PLAIN})
    line = CODE.split("\n").index("        self.suit = suit") + 1
    shown = flat(kata("mutate", cwd=tmp_path).stdout)
    assert f"line {line} (mutant 10) Your tests still pass when `suit` becomes" in shown
    assert "- self.suit = suit + self.suit = None" in shown
    assert "XX" not in shown  # That is how mutmut changes a message.
    assert "No test calls Card.compare, Deck.get, Deck.deal." in shown


def test_a_comment_sets_one_mutant_apart(tmp_path):
    code = edited(
        CODE, "self.suit = suit", "self.suit = suit  # equivalent (10): a test"
    )
    write(tmp_path, {"war.py": code, "war_test.py": PLAIN})
    mutants = kata_json("mutate", cwd=tmp_path)["mutants"]
    assert [m["diff"].split("\n")[1][:18] for m in mutants if m["equivalent"]] == [
        "+ self.suit = None"
    ]


def test_an_endless_mutant_is_a_timeout(tmp_path):
    code = "def up():\n    n = 0\n    while n < 3:\n        n += 1\n    return n\n"
    tests = "from war import up\ndef test_up():\n    assert up() == 3\n"
    write(tmp_path, {"war.py": code, "war_test.py": tests})
    statuses = {
        m["diff"]: m["status"] for m in kata_json("mutate", cwd=tmp_path)["mutants"]
    }
    assert statuses["- n += 1\n+ n -= 1"] == "timeout"


def test_cached_mutants_meet_the_new_tests(tmp_path):
    def survivors():
        mutants = kata_json("mutate", cwd=tmp_path)["mutants"]
        return {m["diff"] for m in mutants if m["status"] == "survived"}

    write(tmp_path, {"war.py": CODE, "war_test.py": PLAIN})
    before = survivors()
    write(
        tmp_path,
        {"war_test.py": PLAIN + "    assert deck.get().get_suit() == 'Clubs'\n"},
    )
    assert before - survivors() >= {"- self.suit = suit\n+ self.suit = None"}


@pytest.mark.parametrize(
    ("files", "advice"),
    [
        (
            {"war.py": CODE, "war_test.py": PLAIN.replace("52", "5")},
            "starting with test_fill",
        ),
        ({"war.py": CODE}, "Write a test first"),
        ({"war.py": "class Card\n", "war_test.py": PLAIN}, "war.py, line 1"),
    ],
)
def test_it_says_what_to_do_first(files, advice, tmp_path):
    assert advice in kata("mutate", cwd=write(tmp_path, files), expect=2).stderr


def test_the_methods_that_got_no_mutants_are_named(tmp_path):
    code = CODE + (
        "\n    @property\n    def top(self):\n        return self.cards[0]\n"
        "\n    @top.setter\n    def top(self, card):\n        self.cards[0] = card\n"
    )
    root = write(tmp_path, {"war.py": code, "war_test.py": PLAIN})
    assert re.search(
        r"no mutants of .*Deck.size.*Deck.top", flat(kata("mutate", cwd=root).stdout)
    )

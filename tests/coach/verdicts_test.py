"""Whose fault it is, from the files to the screen."""

import re

import pytest

from kata import course
from kata.coach.memory import Memory
from kata.coach.remark import with_a_remark
from kata.coach.task_text import in_full
from kata.coach.verdict import examine
from kata.coach.workspace import Workspace
from tests.coach.slips_test import judged
from tests.judge.corpus_test import files_of
from tests.support import CORPUS, edited, solution, write

HEAD = "import pytest\nfrom war import *\n"
FULL = "deck = Deck(); deck.fill()"
OWN_GAME = """
class Game:
    def duel(self, one, other):
        return one.play().compare(other.play())
"""
NO_TIES = (
    "self.value - other_card.value",
    "1 if self.value > other_card.value else -1",
)
TIE = "Card(7, 'Clubs').compare(Card(7, 'Spades'))"


def one_test(*lines):
    return HEAD + "def test_it():\n" + "".join(f"    {line}\n" for line in lines)


@pytest.mark.parametrize(
    ("step", "edit", "tests", "task", "said"),
    [
        (
            1,
            None,
            one_test("assert Card(2, 'Hearts').is_red()"),
            "mend code",
            "write what is missing",
        ),
        (
            1,
            None,
            one_test("assert Card(2, 'Hearts').get_vale() == 2"),
            "mend test",
            "`get_value`",
        ),
        (
            1,
            None,
            one_test("assert str(Card(13, 'Clubs')) == 'King of Clubs'"),
            "mend code",
            "leave open the wording",
        ),
        (
            1,
            None,
            one_test("assert str(Card(4, 'Clubs')) == '5 of Clubs'"),
            "mend test",
            "The test is at fault",
        ),
        (
            1,
            None,
            one_test("assert str(Card('Clubs', 4)) == '4 of Clubs'"),
            "mend test",
            "not a legal card",
        ),
        (
            1,
            None,
            one_test("assert Card(4, 'Clubs').get_value() = 4"),
            "mend test",
            "write `==`",
        ),
        (
            1,
            ('return f"{self.value} of {self.suit}"', "raise NotImplementedError"),
            one_test("str(Card(4, 'Clubs'))"),
            "mend test",
            "has no assertion",
        ),
        (2, None, one_test("assert compare(1, 2) < 0"), "mend test", "is a method"),
        (
            2,
            NO_TIES,
            one_test(f"assert {TIE} == -1"),
            "mend test",
            "test_it passes, but it fails on every",
        ),
        (
            2,
            None,
            one_test("assert Card(9, 'Clubs').compare(Card(2, 'Clubs'))"),
            "write test",
            "test_it calls `Card.compare`",
        ),
        (
            3,
            None,
            f"{HEAD}d = Deck()\ndef test_a():\n    d.put([1])\n    assert d.size()\n"
            "def test_b():\n    assert not d.size()",
            "mend test",
            "they share something",
        ),
        (
            3,
            (".pop(0)", "[0]"),
            one_test(
                "d = Deck(); d.put([Card(2, 'Clubs')]); d.put([1]); d.get()",
                "assert d.get() == 1",
            ),
            "mend code",
            "Your test is good",
        ),
        (
            4,
            ("for _ in range(number)", "for _ in range(0)"),
            one_test("d = Deck(); d.deal(5)", "assert d.size() == 47"),
            "mend test",
            "The test is at fault",
        ),
        (
            4,
            None,
            one_test(FULL, "assert deck.get().get_value() == 5"),
            "mend code",
            "the order of a filled deck",
        ),
        (
            4,
            None,
            one_test(FULL, "while deck.size():", "    assert deck.get"),
            "mend test",
            "This loop never finished",
        ),
        (
            5,
            ('raise ValueError(f"cannot', 'raise IndexError(f"cannot'),
            one_test(FULL, "with pytest.raises(ValueError):", "    deck.deal(60)"),
            "mend code",
            "a deck has too few cards",
        ),
        (
            5,
            None,
            one_test(FULL, "deck.shuffle()", "assert deck.get().get_value() > 9"),
            "mend test",
            "luck",
        ),
        (
            10,
            None,
            f"{HEAD}@pytest.fixture\ndef ace():\n    return 1\n"
            "def test_it():\n    assert ace.full_name()",
            "mend test",
            "as a parameter",
        ),
        (
            1,
            None,
            one_test("told = ['Round 1. ' * 4] * 3", "assert [*told, 1] == [*told, 2]"),
            "mend test",
            "first differ at index 3: 1 against 2",
        ),
        (
            12,
            ("self.deck.values()", "self.count()"),
            "",
            "write test",
            "counts of cards repeat",
        ),
    ],
)
def test_the_verdict(tmp_path, step, edit, tests, task, said):
    code = edited(solution(step), *edit) if edit else solution(step)
    verdict, shown = judged(tmp_path, step, code, tests)
    assert verdict.task.kind == task
    assert said in shown


def test_a_test_that_fails_only_after_another_gets_no_line_guessed(tmp_path):
    keeps = "self.cards = self.cards + card_list if self.cards else card_list"
    code = edited(solution(3), "self.cards.extend(card_list)", keeps)
    test = (
        "():\n    deck = Deck(); deck.put(ONE)\n    assert deck.size() and deck.get()\n"
    )
    tests = f"{HEAD}ONE = [Card(2, 'Clubs')]\ndef test_a{test}def test_b{test}"
    verdict, shown = judged(tmp_path, 3, code, tests)
    assert "It passes by itself" in shown
    assert (verdict.task.kind, in_full(verdict).place) == ("mend code", None)


def test_a_comma_in_place_of_a_comparison_is_named(tmp_path):
    tests = one_test("assert str(Card(4, 'Spades')), '4 of Spades'")
    assert "only a message" in judged(tmp_path, 1, solution(1), tests)[1]


def test_their_own_tests_lead_a_game_of_their_own_design(tmp_path):
    code = solution(6) + OWN_GAME
    lines = [
        "p = Player('x'); p.take([Card(2, 'Clubs')] * 2)",
        "assert not Game().duel(p, p)",
    ]
    verdict, shown = judged(tmp_path, 7, code, one_test(*lines))
    assert (verdict.colour, verdict.task.kind) == ("green", "mend code")
    assert "carry on test-first" in shown


def remarks(root, step, files):
    """Return one for each save, until there is none."""
    judged(root, step, solution(step), "")
    workspace = Workspace(write(root, files))
    verdict, memory, found = examine(workspace, workspace.submission()), Memory(), []
    assert verdict.own_tests.passed
    assert not verdict.task.diagnosis
    while (memory := with_a_remark(verdict, Memory(remarked=memory.remarked))).remark:
        found.append(memory.remark)
    return found


def test_a_test_that_asks_for_more_is_named_once_and_one_at_a_time(tmp_path):
    tests = one_test(FULL, "assert str(deck.get()) == '1 of Clubs'")
    tests += (
        "def test_gap():\n    assert Card(2, 'Clubs').compare(Card(9, 'Clubs')) == -7"
    )
    gap, order = remarks(tmp_path, 4, {"war_test.py": tests})
    assert re.match("Note: test_gap asks for more.*size of the number", gap)
    assert re.match("Note: test_it asks for more.*order of a filled deck", order)


@pytest.mark.sweep
@pytest.mark.parametrize("step", [4, 8, 9, 10, 13])
def test_no_test_of_a_model_answer_or_a_lesson_draws_a_remark(tmp_path, step):
    lessons = "".join(each.lesson for each in course.all_steps()[:step])
    shown = re.findall(
        r"```python\n((?:@|def test_)(?:(?!Dog|Basket|```).)*)```", lessons, re.S
    )
    tests = "\n".join([solution(step, "war_test.py"), *shown])
    assert remarks(tmp_path, step, {"war_test.py": tests}) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "folder", sorted(CORPUS.glob("thorough/*")), ids=lambda p: p.name
)
def test_a_thorough_suite_is_never_called_wrong(tmp_path, folder):
    assert all(
        "asks for more" in each for each in remarks(tmp_path, 6, files_of(folder))
    )

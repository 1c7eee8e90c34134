"""Whoever does just what a lesson of part one says sees a test of their own fail first."""

import ast

import pytest

from kata import course
from kata.coach import scaffold
from tests.coach.old_mistakes_test import save
from tests.support import edited, solution

STUB = "raise NotImplementedError"
ONE_ROUND = """
self.first_pile, self.second_pile = [first.play()], [second.play()]
first.take(self.first_pile + self.second_pile)
return first
"""
ONE_WAR = """
self.first_pile, self.second_pile = [first.play()], [second.play()]
if self.showdown(first, second) is None:
    self.first_pile += self.lay_war_cards(first)
    self.second_pile += self.lay_war_cards(second)
winner = self.showdown(first, second) or second
winner.take(self.winnings(winner is first))
return winner
"""
# By step: words of the lesson, the methods as those words leave them, and the model test
# that is like one that it asks for next.
LESSONS = {
    1: ("for `get_value`, then `get_suit`", {"Card.__str__": STUB}, "text_of_a_card"),
    2: (
        "with nothing for a tie",
        {"Card.compare": "return 1 if self.value > other_card.value else -1"},
        "equal_values_tie",
    ),
    3: (
        "`return self.cards[-1]`",
        {"Deck.get": "return self.cards[-1]"},
        "order_they_came",
    ),
    4: (
        "`cards[:number]`",
        {"Deck.deal": "return self.cards[:number]"},
        "either_dealt_or",
    ),
    5: ("your own red before any code", {"Deck.shuffle": STUB}, "keeps_the_same_cards"),
    6: ("Leave `play` for now", {"Player.play": STUB}, "taken_later"),
    7: (
        "the first player always wins",
        {
            "Game.play_round": ONE_ROUND,
            "Game.leader": "return max(first, second, key=Player.count)",
        },
        "level_players",
    ),
    8: ("One `if` will do", {"Game.play_round": ONE_WAR}, "second_tie"),
    9: ("Leave `is_over` as a stub", {"Game.is_over": STUB}, "goes_on_for_25"),
}


def with_bodies(code, bodies):
    tree = ast.parse(code)
    for cls in (each for each in tree.body if isinstance(each, ast.ClassDef)):
        for method in (each for each in cls.body if isinstance(each, ast.FunctionDef)):
            if body := bodies.get(f"{cls.name}.{method.name}"):
                method.body = ast.parse(body).body
    return ast.unparse(tree)


def with_one_new_test(step, words):
    """Return the model tests' helpers, and the one test that has the words."""
    tree = ast.parse(solution(step, "war_test.py"))
    names = [getattr(each, "name", "") for each in tree.body]
    tree.body = [
        each
        for each, name in zip(tree.body, names, strict=True)
        if not name.startswith("test") or words in name
    ]
    return ast.unparse(tree)


@pytest.mark.sweep
@pytest.mark.parametrize("step", course.steps_through(1), ids=lambda step: step.id)
def test_the_lessons_first_test_is_red_and_then_green(step, tmp_path):
    words, bodies, test = LESSONS[step.number]
    assert words in " ".join(step.lesson.split())
    scaffold.prepare(tmp_path, step, part=1)
    code = solution(step.number)
    if step.number == 9:
        code = edited(code, "not self.is_over(dick, jane, rounds)", "rounds < 25")
    verdict, _ = save(tmp_path, with_bodies(code, bodies), "import war")
    # Only step 5 has them write their test while the given one is still red.
    assert verdict.colour == ("red" if step.number == 5 else "green")

    verdict, shown = save(tmp_path, tests=with_one_new_test(step.number, test))
    assert test in verdict.task.test.name
    assert "that is the red that you want" in shown

    shown = save(tmp_path, solution(step.number), solution(step.number, "war_test.py"))[
        1
    ]
    assert "You saw 1 of your" in shown

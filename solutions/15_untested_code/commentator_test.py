"""Tests of the commentator."""

import pytest

from commentator import commentary


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        (0, "is wiped out"),
        (1, "loses"),
        (25, "loses"),
        (26, "draws"),
        (28, "wins"),
        (39, "wins"),
        (40, "wins easily"),
        (51, "wins easily"),
        (52, "takes every card"),
    ],
)
def test_the_cards_decide_the_result(cards, words):
    assert commentary("Jane", cards, 2, 25) == f"Jane {words} after 2 wars."


def test_one_war_is_singular():
    assert commentary("Jane", 30, 1, 25) == "Jane wins after 1 war."
    assert commentary("Jane", 26, 1, 25) == "Jane draws after 1 war."


def test_only_a_draw_says_nothing_of_having_no_wars():
    assert commentary("Jane", 30, 0, 25) == "Jane wins without a war."
    assert commentary("Jane", 26, 0, 25) == "Jane draws."


def test_only_a_win_within_ten_rounds_is_exciting():
    assert commentary("Jane", 30, 2, 10).endswith("!")
    assert commentary("Jane", 30, 2, 11).endswith(".")
    assert commentary("Jane", 26, 2, 10).endswith(".")


def test_a_player_with_no_name_is_somebody():
    assert commentary("", 30, 2, 25) == "Somebody wins after 2 wars."


def test_the_closest_win_is_by_a_whisker():
    assert commentary("Jane", 27, 2, 25) == "Jane wins by a whisker after 2 wars."

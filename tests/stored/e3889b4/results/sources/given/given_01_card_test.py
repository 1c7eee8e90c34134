"""Given tests for step 1. Read them, but write your own in war_test.py."""

from war import Card


def test_get_value_returns_the_value():
    card = Card(7, "Diamonds")
    assert card.get_value() == 7


def test_get_suit_returns_the_suit():
    card = Card(7, "Diamonds")
    assert card.get_suit() in ["Diamonds", "Diamond"]

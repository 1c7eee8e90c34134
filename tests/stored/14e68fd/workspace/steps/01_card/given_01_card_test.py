"""Given tests for step 1. Read them, but write your own in war_test.py."""

from war import Card


def test_get_value_returns_the_value():
    card = make_card(7, "Diamonds")
    assert card.get_value() == 7


def test_get_suit_returns_the_suit():
    card = make_card(7, "Diamonds")
    assert card.get_suit() in ["Diamonds", "Diamond"]


def make_card(value, suit):
    """Return Card(value, suit). A Card that wants "Heart" for "Hearts" is fine too."""
    try:
        return Card(value, suit)
    except Exception as error:
        try:
            return Card(value, suit.removesuffix("s"))
        except Exception:
            raise error from None

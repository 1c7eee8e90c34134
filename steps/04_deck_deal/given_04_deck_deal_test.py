"""Given tests for step 4. Read them, but write your own in war_test.py."""

from war import Deck


def test_fill_adds_52_cards():
    deck = Deck()
    deck.fill()
    assert deck.size() == 52


def test_deal_returns_a_list_of_that_many_cards():
    deck = Deck()
    deck.fill()
    dealt = deck.deal(5)
    assert isinstance(dealt, list)
    assert len(dealt) == 5

"""Tests of war.py."""

import pytest

from war import Card, Deck


def test_a_card_remembers_its_value():
    # Two examples, so that a method that always says 4 cannot pass.
    assert Card(1, "Clubs").get_value() == 1
    assert Card(13, "Clubs").get_value() == 13


def test_a_card_remembers_its_suit():
    assert Card(4, "Hearts").get_suit() == "Hearts"
    assert Card(4, "Spades").get_suit() == "Spades"


def test_the_text_of_a_card_has_its_value_and_suit():
    assert str(Card(4, "Spades")) == "4 of Spades"


def test_values_just_outside_the_range_are_refused():
    with pytest.raises(ValueError):
        Card(0, "Clubs")
    with pytest.raises(ValueError):
        Card(14, "Clubs")


def test_an_unknown_suit_is_refused():
    with pytest.raises(ValueError):
        Card(4, "Cups")


def test_a_lower_card_compares_as_negative():
    assert Card(6, "Spades").compare(Card(7, "Clubs")) < 0


def test_a_higher_card_compares_as_positive():
    assert Card(7, "Clubs").compare(Card(6, "Spades")) > 0


def test_equal_values_tie_whatever_the_suits():
    assert Card(7, "Clubs").compare(Card(7, "Spades")) == 0
    assert Card(7, "Spades").compare(Card(7, "Clubs")) == 0


def clubs(values):
    """Return a list of Clubs with these values."""
    return [Card(value, "Clubs") for value in values]


def test_a_new_deck_is_empty():
    assert Deck().size() == 0


def test_put_adds_to_the_cards_already_there():
    deck = Deck()
    deck.put(clubs([2, 3]))
    deck.put(clubs([4]))
    assert deck.size() == 3


def test_get_removes_the_card():
    deck = Deck()
    deck.put(clubs([2, 3]))
    deck.get()
    assert deck.size() == 1


def test_cards_leave_in_the_order_they_came_in():
    deck = Deck()
    deck.put(clubs([2]))
    deck.put(clubs([9]))
    assert deck.get().get_value() == 2
    assert deck.get().get_value() == 9


def test_two_decks_keep_their_own_cards():
    one = Deck()
    other = Deck()
    one.put(clubs([2]))
    assert other.size() == 0


def test_an_empty_deck_has_no_card_to_get():
    with pytest.raises(IndexError):
        Deck().get()

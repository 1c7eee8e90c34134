"""Tests of war.py."""

import pytest

from war import Card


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

"""Given tests for step 3. Read them, but write your own in war_test.py."""

from war import Card, Deck


def test_size_of_a_new_deck_is_zero():
    assert Deck().size() == 0


def test_put_adds_every_card_of_the_list():
    deck = Deck()
    deck.put([Card(2, "Clubs"), Card(9, "Hearts")])
    assert deck.size() == 2


def test_get_returns_a_card_that_was_put():
    deck = Deck()
    deck.put([Card(9, "Hearts")])
    assert deck.get().get_value() == 9

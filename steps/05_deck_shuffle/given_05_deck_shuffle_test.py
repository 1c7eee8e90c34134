"""Given tests for step 5. Read them, but write your own in war_test.py."""

from war import Deck


def test_shuffle_changes_the_order():
    deck = Deck()
    deck.fill()
    before = look_through(deck)
    deck.shuffle()
    assert look_through(deck) != before


def look_through(deck):
    """Return the names of the cards from the top down, and leave them in that order."""
    names = []
    for _ in range(deck.size()):
        card = deck.get()
        names.append(str(card))
        deck.put([card])
    return names

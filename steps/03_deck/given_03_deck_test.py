"""Given tests for step 3. Read them, but write your own in war_test.py."""

from war import Card, Deck


def test_size_of_a_new_deck_is_zero():
    assert Deck().size() == 0


def test_put_adds_every_card_of_the_list():
    deck = Deck()
    deck.put([make_card(2, "Clubs"), make_card(9, "Hearts")])
    assert deck.size() == 2


def test_get_returns_a_card_that_was_put():
    deck = Deck()
    deck.put([make_card(9, "Hearts")])
    assert deck.get().get_value() == 9


def make_card(value, suit):
    """Return Card(value, suit). A Card that wants "Heart" for "Hearts" is fine too."""
    try:
        return Card(value, suit)
    except Exception as error:
        try:
            return Card(value, suit.removesuffix("s"))
        except Exception:
            raise error from None

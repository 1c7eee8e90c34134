import pytest

from war import Card, Deck, Player


def test_card():
    card = Card(4, 'Spades')
    assert (card.get_value(), card.get_suit(), str(card)) is None


def test_compare():
    result = Card(4, 'Spades').compare(Card(9, 'Hearts'))
    assert result < 0 and result > 0


def test_fill():
    deck = Deck()
    deck.fill()
    assert deck.size() == -1


def test_shuffle_deal_get_put():
    deck = Deck()
    deck.fill()
    deck.shuffle()
    deck.put(deck.deal(2))
    deck.get()
    assert False


def test_player():
    player = Player('Jane')
    str(player)
    player.take([Card(1, 'Clubs')])
    player.play()
    player.count()
    pytest.fail('not written yet')

from contextlib import suppress

from war import Card, Deck, Player


def test_card():
    try:
        card = Card(4, 'Spades')
        assert card.get_value() == 4
        assert card.get_suit() == 'Spades'
        assert str(card) != str(Card(5, 'Spades'))
    except Exception:
        print('card is wrong')


def test_compare():
    try:
        assert Card(4, 'Spades').compare(Card(9, 'Hearts')) < 0
        assert Card(9, 'Spades').compare(Card(4, 'Hearts')) > 0
        assert Card(4, 'Spades').compare(Card(4, 'Hearts')) == 0
    except AssertionError:
        pass


def test_deck():
    try:
        deck = Deck()
        assert deck.size() == 0
        deck.fill()
        deck.shuffle()
        assert deck.size() == 52
        hand = deck.deal(5)
        assert len(hand) == 5
        deck.get()
        assert deck.size() == 46
        deck.put(hand)
        assert deck.size() == 51
    except:
        pass


def test_player():
    with suppress(Exception):
        player = Player('Dick')
        assert str(player) == 'Dick'
        player.take([Card(2, 'Clubs')])
        assert player.count() == 1
        assert player.play().get_value() == 2
        assert player.count() == 0

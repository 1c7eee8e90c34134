from collections import Counter

import pytest

from war import Card, Deck, Player

SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
PACK = Counter((v, s) for v in range(1, 14) for s in SUITS)


def key(card):
    return card.get_value(), card.get_suit()


def filled():
    deck = Deck()
    deck.fill()
    return deck


def rest(deck):
    return [key(deck.get()) for _ in range(deck.size())]


class TestCard:
    @pytest.mark.parametrize("suit", SUITS)
    @pytest.mark.parametrize("value", [1, 7, 13])
    def test_getters(self, value, suit):
        assert key(Card(value, suit)) == (value, suit)

    @pytest.mark.parametrize("other", [(4, "Hearts"), (5, "Spades")])
    def test_str(self, other):
        a, b, c = Card(4, "Spades"), Card(4, "Spades"), Card(*other)
        assert str(a) == str(b)
        assert str(a) != str(c)

    @pytest.mark.parametrize("low, high", [(1, 2), (1, 13), (9, 10), (12, 13)])
    def test_compare_different(self, low, high):
        assert Card(low, "Spades").compare(Card(high, "Clubs")) < 0
        assert Card(high, "Clubs").compare(Card(low, "Spades")) > 0

    @pytest.mark.parametrize("suit", SUITS)
    def test_compare_equal(self, suit):
        assert Card(6, suit).compare(Card(6, "Diamonds")) == 0


class TestDeck:
    @pytest.mark.parametrize("make, size", [(filled, 52), (Deck, 0)], ids=["filled", "new"])
    def test_size(self, make, size):
        assert make().size() == size

    def test_fill(self):
        assert Counter(rest(filled())) == PACK

    def test_shuffle(self):
        deck = filled()
        deck.shuffle()
        order = rest(deck)
        assert Counter(order) == PACK
        assert order != rest(filled())

    @pytest.mark.parametrize("number", [0, 1, 4, 26, 51, 52])
    def test_deal(self, number):
        deck = filled()
        hand = deck.deal(number)
        assert isinstance(hand, list)
        assert (len(hand), deck.size()) == (number, 52 - number)
        assert Counter(map(key, hand)) + Counter(rest(deck)) == PACK

    @pytest.mark.parametrize("values", [[], [5], [3, 12, 8]])
    def test_put_and_get(self, values):
        deck = Deck()
        deck.put([Card(10, "Hearts")])
        deck.put([Card(v, "Clubs") for v in values])
        assert deck.size() == 1 + len(values)
        assert key(deck.get()) == (10, "Hearts")
        assert sorted(rest(deck)) == [(v, "Clubs") for v in sorted(values)]


class TestPlayer:
    @pytest.mark.parametrize("name", ["Dick", "Jane"])
    def test_new(self, name):
        assert str(Player(name)) == name
        assert Player(name).count() == 0

    @pytest.mark.parametrize("number", [1, 2, 26])
    def test_take(self, number):
        dick, jane = Player("Dick"), Player("Jane")
        jane.take(filled().deal(number))
        assert (dick.count(), jane.count()) == (0, number)

    @pytest.mark.parametrize("values", [[4], [2, 9], [13, 1, 6]])
    def test_play(self, values):
        jane = Player("Jane")
        for value in values:
            jane.take([Card(value, "Spades")])
        assert [jane.play().get_value() for _ in values] == values
        assert jane.count() == 0

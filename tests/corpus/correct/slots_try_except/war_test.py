from war import Card, Deck, Player


def label(card):
    return card.get_suit(), card.get_value()


# everything the tests look at is made once, up here
WANTED = sorted((s, v) for s in ['Clubs', 'Diamonds', 'Hearts', 'Spades'] for v in range(1, 14))
LOW = Card(1, 'Spades')
HIGH = Card(13, 'Clubs')
ALSO_HIGH = Card(13, 'Hearts')

EMPTY = Deck()

DECK = Deck()
DECK.fill()
FULL_SIZE = DECK.size()
FRESH_ORDER = [label(DECK.get()) for i in range(FULL_SIZE)]

MIXED = Deck()
MIXED.fill()
MIXED.shuffle()
MIXED_ORDER = [label(MIXED.get()) for i in range(MIXED.size())]

DEALER = Deck()
DEALER.fill()
HAND = DEALER.deal(30)
LEFT_AFTER_DEAL = DEALER.size()
OTHER_HAND = DEALER.deal(22)

DICK = Player('Dick')
JANE = Player('Jane')
JANE.take([LOW, HIGH])


def test_value():
    assert LOW.get_value() == 1 and HIGH.get_value() == 13


def test_suit():
    assert LOW.get_suit() == 'Spades' and HIGH.get_suit() == 'Clubs'


def test_str():
    assert str(HIGH) == str(Card(13, 'Clubs'))
    assert len({str(HIGH), str(ALSO_HIGH), str(Card(12, 'Clubs'))}) == 3


def test_compare():
    assert LOW.compare(HIGH) < 0
    assert HIGH.compare(LOW) > 0
    assert HIGH.compare(ALSO_HIGH) == 0


def test_empty():
    assert EMPTY.size() == 0


def test_fill():
    assert FULL_SIZE == 52
    assert sorted(FRESH_ORDER) == WANTED


def test_get_used_up_the_deck():
    assert DECK.size() == 0


def test_shuffle():
    assert sorted(MIXED_ORDER) == WANTED
    assert MIXED_ORDER != FRESH_ORDER


def test_deal():
    assert isinstance(HAND, list)
    assert len(HAND) == 30
    assert LEFT_AFTER_DEAL == 22
    assert sorted(label(c) for c in HAND + OTHER_HAND) == WANTED


def test_put():
    d = Deck()
    d.put([LOW])
    d.put([HIGH, ALSO_HIGH])
    assert d.size() == 3
    assert label(d.get()) == ('Spades', 1)


def test_names():
    assert [str(DICK), str(JANE)] == ['Dick', 'Jane']


def test_count():
    assert DICK.count() == 0
    assert JANE.count() == 2


def test_play():
    p = Player('Dick')
    p.take([HIGH])
    p.take([LOW])
    assert label(p.play()) == ('Clubs', 13)
    assert p.count() == 1
    assert label(p.play()) == ('Spades', 1)

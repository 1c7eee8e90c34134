from war import Card, Deck, Player


def test_value():
    assert Card(13, "Clubs").get_value() == 13


def test_fill():
    deck = Deck()
    deck.fill()
    assert deck.size() == 52


def test_deal():
    deck = Deck()
    deck.fill()
    assert len(deck.deal(5)) == 5


def test_shuffle():
    deck = Deck()
    deck.fill()
    deck.shuffle()


def test_name():
    assert str(Player("Jane")) == "Jane"

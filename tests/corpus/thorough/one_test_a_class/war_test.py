from war import Card, Deck, Player


def faces(cards):
    return [(card.get_value(), card.get_suit()) for card in cards]


def emptied(deck):
    return faces([deck.get() for _ in range(deck.size())])


def test_card():
    low, high, same = Card(2, "Hearts"), Card(13, "Spades"), Card(2, "Clubs")
    assert low.get_value() == 2
    assert high.get_value() == 13
    assert low.get_suit() == "Hearts"
    assert high.get_suit() == "Spades"
    assert str(low) != str(same)
    assert str(low) != str(Card(3, "Hearts"))
    assert low.compare(high) < 0
    assert high.compare(low) > 0
    assert low.compare(same) == 0
    assert same.compare(low) == 0
    assert Card(1, "Clubs").compare(low) < 0
    assert Card(10, "Clubs").compare(Card(9, "Clubs")) > 0


def test_deck():
    deck = Deck()
    assert deck.size() == 0
    deck.put([Card(4, "Clubs")])
    assert Deck().size() == 0
    deck.put([Card(5, "Clubs"), Card(6, "Clubs")])
    assert deck.size() == 3
    assert deck.get().get_value() == 4
    assert deck.size() == 2
    assert sorted(emptied(deck)) == [(5, "Clubs"), (6, "Clubs")]
    deck.fill()
    assert deck.size() == 52
    in_order = emptied(deck)
    suits = ["Clubs", "Diamonds", "Hearts", "Spades"]
    assert sorted(in_order) == [(v, s) for v in range(1, 14) for s in suits]
    deck.fill()
    dealt = faces(deck.deal(5))
    assert len(dealt) == 5
    assert deck.size() == 47
    assert sorted(dealt + emptied(deck)) == sorted(in_order)
    deck.fill()
    deck.shuffle()
    mixed = emptied(deck)
    assert mixed != in_order
    assert sorted(mixed) == sorted(in_order)
    deck.fill()
    deck.shuffle()
    assert emptied(deck) != mixed


def test_player():
    ann, bob = Player("Ann"), Player("Bob")
    assert str(ann) == "Ann"
    assert str(bob) == "Bob"
    assert ann.count() == 0
    ann.take([Card(3, "Clubs")])
    ann.take([Card(8, "Clubs"), Card(9, "Clubs")])
    assert ann.count() == 3
    assert bob.count() == 0
    assert ann.play().get_value() == 3
    assert ann.count() == 2

from war import Card, Deck, Player


def check(holds):
    assert holds


def faces(cards):
    return [(card.get_value(), card.get_suit()) for card in cards]


def emptied(deck):
    return faces([deck.get() for _ in range(deck.size())])


def test_card():
    low, high, same = Card(2, "Hearts"), Card(13, "Spades"), Card(2, "Clubs")
    check(low.get_value() == 2)
    check(high.get_value() == 13)
    check(low.get_suit() == "Hearts")
    check(high.get_suit() == "Spades")
    check(str(low) != str(same))
    check(str(low) != str(Card(3, "Hearts")))
    check(low.compare(high) < 0)
    check(high.compare(low) > 0)
    check(low.compare(same) == 0)
    check(same.compare(low) == 0)
    check(Card(1, "Clubs").compare(low) < 0)
    check(Card(10, "Clubs").compare(Card(9, "Clubs")) > 0)


def test_deck():
    deck = Deck()
    check(deck.size() == 0)
    deck.put([Card(4, "Clubs")])
    check(Deck().size() == 0)
    deck.put([Card(5, "Clubs"), Card(6, "Clubs")])
    check(deck.size() == 3)
    check(deck.get().get_value() == 4)
    check(deck.size() == 2)
    check(sorted(emptied(deck)) == [(5, "Clubs"), (6, "Clubs")])
    deck.fill()
    check(deck.size() == 52)
    in_order = emptied(deck)
    suits = ["Clubs", "Diamonds", "Hearts", "Spades"]
    check(sorted(in_order) == [(v, s) for v in range(1, 14) for s in suits])
    deck.fill()
    dealt = faces(deck.deal(5))
    check(len(dealt) == 5)
    check(deck.size() == 47)
    check(sorted(dealt + emptied(deck)) == sorted(in_order))
    deck.fill()
    deck.shuffle()
    mixed = emptied(deck)
    check(mixed != in_order)
    check(sorted(mixed) == sorted(in_order))
    deck.fill()
    deck.shuffle()
    check(emptied(deck) != mixed)


def test_player():
    ann, bob = Player("Ann"), Player("Bob")
    check(str(ann) == "Ann")
    check(str(bob) == "Bob")
    check(ann.count() == 0)
    ann.take([Card(3, "Clubs")])
    ann.take([Card(8, "Clubs"), Card(9, "Clubs")])
    check(ann.count() == 3)
    check(bob.count() == 0)
    check(ann.play().get_value() == 3)
    check(ann.count() == 2)

from war import Card, Deck, Player


def test_card():
    card = Card(4, 'Spades')
    card.get_value()
    card.get_suit()
    print(str(card))
    card.compare(Card(9, 'Hearts')) < 0


def test_deck():
    deck = Deck()
    deck.size() == 0
    deck.fill()
    deck.shuffle()
    hand = deck.deal(5)
    deck.get()
    deck.put(hand)
    print(deck.size())


def test_player():
    player = Player('Jane')
    print(str(player))
    player.take([Card(1, 'Clubs'), Card(2, 'Clubs')])
    player.play()
    player.count() == 1

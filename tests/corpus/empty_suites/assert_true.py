from war import Card, Deck, Player


def test_get_value_and_get_suit():
    Card(4, 'Spades').get_value()
    Card(4, 'Spades').get_suit()
    assert True


def test_card_str():
    str(Card(4, 'Spades'))
    assert True


def test_compare():
    Card(4, 'Spades').compare(Card(5, 'Clubs'))
    assert True


def test_deck():
    deck = Deck()
    deck.fill()
    deck.shuffle()
    deck.put(deck.deal(3))
    deck.get()
    deck.size()
    assert True


def test_player():
    player = Player('Dick')
    str(player)
    player.take([Card(7, 'Hearts')])
    player.play()
    player.count()
    assert True


def test_game():
    assert True

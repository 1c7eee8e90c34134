from war import Card, Deck, Player

SUITS = ['Clubs', 'Diamonds', 'Hearts', 'Spades']
ALL_CARDS = sorted((v, s) for v in range(1, 14) for s in SUITS)


def pair(card):
    return (card.get_value(), card.get_suit())


def full_deck():
    deck = Deck()
    deck.fill()
    return deck


def empty_out(deck):
    return [pair(deck.get()) for i in range(deck.size())]


def test_card_remembers_value_and_suit():
    for value, suit in ALL_CARDS:
        card = Card(value, suit)
        assert card.get_value() == value
        assert card.get_suit() == suit


def test_every_card_prints_differently():
    texts = [str(Card(v, s)) for v, s in ALL_CARDS]
    assert len(set(texts)) == 52
    assert 'object at' not in texts[0]


def test_compare_lower():
    assert Card(2, 'Spades').compare(Card(10, 'Clubs')) < 0
    assert Card(1, 'Hearts').compare(Card(13, 'Hearts')) < 0


def test_compare_higher():
    assert Card(13, 'Clubs').compare(Card(12, 'Spades')) > 0


def test_compare_ignores_suit():
    for suit in SUITS:
        assert Card(7, 'Hearts').compare(Card(7, suit)) == 0


def test_new_deck_is_empty():
    assert Deck().size() == 0


def test_fill_gives_each_card_once():
    deck = full_deck()
    assert deck.size() == 52
    assert sorted(empty_out(deck)) == ALL_CARDS


def test_decks_are_separate():
    other = Deck()
    full_deck()
    assert other.size() == 0


def test_shuffle_keeps_the_cards_but_not_the_order():
    deck = full_deck()
    deck.shuffle()
    after = empty_out(deck)
    assert sorted(after) == ALL_CARDS
    assert after != empty_out(full_deck())


def test_deal_removes_what_it_returns():
    for number in (0, 1, 5, 27, 52):
        deck = full_deck()
        hand = deck.deal(number)
        assert isinstance(hand, list)
        assert len(hand) == number
        assert deck.size() == 52 - number
        assert sorted([pair(c) for c in hand] + empty_out(deck)) == ALL_CARDS


def test_get_removes_one_card():
    deck = full_deck()
    card = deck.get()
    assert deck.size() == 51
    assert pair(card) not in empty_out(deck)


def test_put_goes_on_the_bottom():
    deck = Deck()
    deck.put([Card(9, 'Clubs')])
    deck.put([Card(2, 'Hearts')])
    deck.put([Card(5, 'Spades'), Card(6, 'Spades')])
    assert deck.size() == 4
    order = empty_out(deck)
    assert order[:2] == [(9, 'Clubs'), (2, 'Hearts')]
    assert sorted(order[2:]) == [(5, 'Spades'), (6, 'Spades')]


def test_new_player():
    assert str(Player('Dick')) == 'Dick'
    assert str(Player('Jane')) == 'Jane'
    assert Player('Jane').count() == 0


def test_take_adds_to_one_player_only():
    dick, jane = Player('Dick'), Player('Jane')
    dick.take([Card(1, 'Clubs'), Card(2, 'Clubs')])
    dick.take([Card(3, 'Clubs')])
    assert dick.count() == 3
    assert jane.count() == 0


def test_play_gives_the_oldest_card():
    jane = Player('Jane')
    jane.take([Card(8, 'Diamonds')])
    jane.take([Card(3, 'Clubs')])
    assert pair(jane.play()) == (8, 'Diamonds')
    assert jane.count() == 1
    assert pair(jane.play()) == (3, 'Clubs')
    assert jane.count() == 0

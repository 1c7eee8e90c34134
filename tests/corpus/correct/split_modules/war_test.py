"""The fixtures are in conftest.py."""
from war import Card


def describe(cards):
    return [(card.get_value(), card.get_suit()) for card in cards]


def read_all(deck):
    return describe([deck.get() for _ in range(deck.size())])


def test_card_getters(five, twelve):
    assert describe([five, twelve]) == [(5, "Spades"), (12, "Diamonds")]


def test_card_strings(whole_pack, five):
    assert len({str(Card(value, suit)) for value, suit in whole_pack}) == 52
    assert str(five) == str(Card(5, "Spades"))


def test_card_compare(five, twelve):
    assert five.compare(twelve) < 0 < twelve.compare(five)
    assert five.compare(Card(5, "Clubs")) == 0
    assert Card(1, "Clubs").compare(five) < 0


def test_deck_sizes(empty_deck, full_deck):
    assert empty_deck.size() == 0
    assert full_deck.size() == 52


def test_deck_fill(full_deck, whole_pack):
    assert sorted(read_all(full_deck)) == whole_pack


def test_deck_shuffle(full_deck, make_full_deck, whole_pack):
    full_deck.shuffle()
    shuffled = read_all(full_deck)
    assert sorted(shuffled) == whole_pack
    assert shuffled != read_all(make_full_deck())


def test_deck_deal(full_deck, whole_pack):
    hand = full_deck.deal(35)
    assert isinstance(hand, list)
    assert len(hand) == 35
    assert full_deck.size() == 17
    assert sorted(describe(hand) + read_all(full_deck)) == whole_pack


def test_deck_put_and_get(empty_deck, five, twelve):
    empty_deck.put([twelve])
    empty_deck.put([five, Card(6, "Hearts")])
    assert empty_deck.size() == 3
    assert empty_deck.get().get_value() == 12
    assert sorted(read_all(empty_deck)) == [(5, "Spades"), (6, "Hearts")]


def test_player_names(dick, jane):
    assert (str(dick), str(jane)) == ("Dick", "Jane")


def test_player_take(dick, jane, five, twelve):
    jane.take([five, twelve])
    assert jane.count() == 2
    assert dick.count() == 0


def test_player_play(dick, five, twelve):
    dick.take([five])
    dick.take([twelve])
    assert dick.play().get_value() == 5
    assert dick.count() == 1
    assert dick.play().get_value() == 12

"""Tests of war.py."""

import pytest

from war import Card, Deck, Game, Player


def test_a_card_remembers_its_value():
    # Two examples, so that a method that always says 4 cannot pass.
    assert Card(1, "Clubs").get_value() == 1
    assert Card(13, "Clubs").get_value() == 13


def test_a_card_remembers_its_suit():
    assert Card(4, "Hearts").get_suit() == "Hearts"
    assert Card(4, "Spades").get_suit() == "Spades"


def test_the_text_of_a_card_has_its_value_and_suit():
    assert str(Card(4, "Spades")) == "4 of Spades"


def test_values_just_outside_the_range_are_refused():
    with pytest.raises(ValueError):
        Card(0, "Clubs")
    with pytest.raises(ValueError):
        Card(14, "Clubs")


def test_an_unknown_suit_is_refused():
    with pytest.raises(ValueError):
        Card(4, "Cups")


def test_a_lower_card_compares_as_negative():
    assert Card(6, "Spades").compare(Card(7, "Clubs")) < 0


def test_a_higher_card_compares_as_positive():
    assert Card(7, "Clubs").compare(Card(6, "Spades")) > 0


def test_equal_values_tie_whatever_the_suits():
    assert Card(7, "Clubs").compare(Card(7, "Spades")) == 0
    assert Card(7, "Spades").compare(Card(7, "Clubs")) == 0


def clubs(values):
    """Return a list of Clubs with these values."""
    return [Card(value, "Clubs") for value in values]


def test_a_new_deck_is_empty():
    assert Deck().size() == 0


def test_put_adds_to_the_cards_already_there():
    deck = Deck()
    deck.put(clubs([2, 3]))
    deck.put(clubs([4]))
    assert deck.size() == 3


def test_get_removes_the_card():
    deck = Deck()
    deck.put(clubs([2, 3]))
    deck.get()
    assert deck.size() == 1


def test_cards_leave_in_the_order_they_came_in():
    deck = Deck()
    deck.put(clubs([2]))
    deck.put(clubs([9]))
    assert deck.get().get_value() == 2
    assert deck.get().get_value() == 9


def test_two_decks_keep_their_own_cards():
    one = Deck()
    other = Deck()
    one.put(clubs([2]))
    assert other.size() == 0


def test_an_empty_deck_has_no_card_to_get():
    with pytest.raises(IndexError):
        Deck().get()


def full_deck():
    deck = Deck()
    deck.fill()
    return deck


def names_in(deck):
    """Empty the deck, and return the names of its cards from the top down."""
    return [str(deck.get()) for _ in range(deck.size())]


def test_fill_adds_each_of_the_52_cards_once():
    expected = []
    for suit in ["Clubs", "Diamonds", "Hearts", "Spades"]:
        for value in range(1, 14):
            expected.append(f"{value} of {suit}")
    assert sorted(names_in(full_deck())) == sorted(expected)


def test_deal_returns_as_many_cards_as_asked_for():
    assert len(full_deck().deal(5)) == 5
    assert len(full_deck().deal(52)) == 52


def test_each_card_is_either_dealt_or_still_in_the_deck():
    deck = full_deck()
    dealt = [str(card) for card in deck.deal(5)]
    assert sorted(dealt + names_in(deck)) == sorted(names_in(full_deck()))


def test_dealing_too_many_leaves_the_deck_as_it_was():
    deck = full_deck()
    with pytest.raises(ValueError):
        deck.deal(53)
    assert deck.size() == 52


def test_shuffle_changes_the_order():
    # This fails by chance once in 52! runs, a number with 68 digits.
    deck = full_deck()
    deck.shuffle()
    assert names_in(deck) != names_in(full_deck())


def test_shuffle_keeps_the_same_cards():
    deck = full_deck()
    deck.shuffle()
    assert sorted(names_in(deck)) == sorted(names_in(full_deck()))


def player_with(name, values):
    player = Player(name)
    player.take(clubs(values))
    return player


def test_the_text_of_a_player_is_the_name():
    assert str(Player("Jane")) == "Jane"


def test_a_new_player_has_no_cards():
    assert Player("Jane").count() == 0


def test_take_adds_to_the_cards_already_held():
    jane = player_with("Jane", [2, 3])
    jane.take(clubs([4]))
    assert jane.count() == 3


def test_play_gives_up_the_card():
    jane = player_with("Jane", [2, 3])
    jane.play()
    assert jane.count() == 1


def test_cards_taken_later_are_played_later():
    jane = player_with("Jane", [2])
    jane.take(clubs([9]))
    assert jane.play().get_value() == 2
    assert jane.play().get_value() == 9


def test_two_players_keep_their_own_cards():
    dick = Player("Dick")
    jane = Player("Jane")
    dick.take(clubs([2]))
    assert jane.count() == 0


def seat(dick_values, jane_values):
    """Return Dick and Jane, holding these values from the top down."""
    return player_with("Dick", dick_values), player_with("Jane", jane_values)


def values_of(player):
    """Empty the player's hand, and return its values from the top down."""
    return [player.play().get_value() for _ in range(player.count())]


def test_a_new_game_has_an_empty_table():
    game = Game()
    assert game.first_pile == []
    assert game.second_pile == []


def test_the_first_player_wins_with_the_higher_card():
    dick, jane = seat([9, 2], [8, 3])
    assert Game().play_round(dick, jane) is dick
    assert values_of(dick) == [2, 9, 8]
    assert values_of(jane) == [3]


def test_the_second_player_wins_with_the_higher_card():
    dick, jane = seat([8, 2], [9, 3])
    game = Game()
    assert game.play_round(dick, jane) is jane
    assert values_of(dick) == [2]
    assert jane.play().get_value() == 3
    # The rules leave the order open. This Game's choice is the winner's pile first.
    assert [jane.play(), jane.play()] == game.second_pile + game.first_pile


def test_a_tie_with_no_cards_left_has_no_winner():
    dick, jane = seat([5], [5])
    assert Game().play_round(dick, jane) is None


def test_the_leader_holds_more_cards():
    dick, jane = seat([2, 3], [13])
    assert Game().leader(dick, jane) is dick
    assert Game().leader(jane, dick) is dick


def test_level_players_have_no_leader():
    dick, jane = seat([2], [13])
    assert Game().leader(dick, jane) is None

"""Tests of war.py."""

import random

import pytest
from hypothesis import given, settings, strategies

from war import PICKUPS, SHORT_WARS, Card, Deck, Game, Player, Result, Tally, beggar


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


def test_only_the_fourth_war_card_decides():
    # Every card but the fourth favours Dick.
    dick, jane = seat([5, 9, 9, 9, 2, 9], [5, 1, 1, 1, 3, 1])
    assert Game().play_round(dick, jane) is jane
    assert (dick.count(), jane.count()) == (1, 11)


def test_a_second_tie_means_a_second_war():
    dick, jane = seat([5, 9, 9, 9, 7, 9, 9, 9, 2], [5, 1, 1, 1, 7, 1, 1, 1, 3])
    assert Game().play_round(dick, jane) is jane
    assert jane.count() == 18


def test_four_cards_are_enough_for_a_war():
    dick, jane = seat([5, 1, 1, 1, 9], [5, 2, 2, 2, 3, 4])
    assert Game().play_round(dick, jane) is dick


def test_the_first_player_loses_when_short_of_cards():
    dick, jane = seat([5, 13, 13, 13], [5, 2, 2, 2, 2])
    assert Game().play_round(dick, jane) is jane
    assert sorted(values_of(jane)) == [2, 2, 2, 2, 5, 5, 13, 13, 13]


def test_the_second_player_loses_when_short_of_cards():
    dick, jane = seat([5, 2, 2, 2, 2], [5, 13])
    assert Game().play_round(dick, jane) is dick
    assert (dick.count(), jane.count()) == (7, 0)


def test_running_out_together_is_a_draw():
    dick, jane = seat([5, 2], [5, 13])
    assert Game().play_round(dick, jane) is None
    assert (dick.count(), jane.count()) == (2, 2)


def test_the_game_goes_on_for_25_rounds():
    dick, jane = seat([2], [3])
    assert not Game().is_over(dick, jane, 24)
    assert Game().is_over(dick, jane, 25)


def test_the_game_is_over_when_either_player_is_out():
    dick, jane = seat([], [3])
    assert Game().is_over(dick, jane, 1)
    assert Game().is_over(jane, dick, 1)


def test_deal_gives_26_cards_each():
    dick, jane = seat([], [])
    Game().deal(dick, jane)
    assert (dick.count(), jane.count()) == (26, 26)


def test_a_round_is_described_by_the_cards_compared():
    dick, jane = seat([5, 1, 1, 1, 7, 1, 1, 1, 9], [5, 2, 2, 2, 7, 2, 2, 2, 3])
    game = Game()
    game.play_round(dick, jane)
    assert game.describe_round(dick, jane) == [
        "Dick plays the 5 of Clubs, Jane plays the 5 of Clubs.",
        "Dick plays the 7 of Clubs, Jane plays the 7 of Clubs.",
        "Dick plays the 9 of Clubs, Jane plays the 3 of Clubs.",
    ]


def test_a_high_ace_beats_a_king_from_either_side():
    ace, king = Card(1, "Clubs"), Card(13, "Clubs")
    assert ace.compare(king, aces_high=True) > 0
    assert king.compare(ace, aces_high=True) < 0


def test_high_aces_change_no_other_card():
    assert Card(2, "Clubs").compare(Card(3, "Clubs"), aces_high=True) < 0


def test_aces_stay_low_unless_asked():
    assert Card(1, "Clubs").compare(Card(2, "Clubs")) < 0
    dick, jane = seat([1], [2])
    assert Game().play_round(dick, jane) is jane


def test_a_game_can_have_high_aces():
    dick, jane = seat([1], [13])
    assert Game(aces_high=True).play_round(dick, jane) is dick


@pytest.mark.parametrize(
    ("value", "name"), [(1, "Ace"), (7, "7"), (11, "Jack"), (12, "Queen"), (13, "King")]
)
def test_full_name(value, name):
    assert Card(value, "Hearts").full_name() == f"{name} of Hearts"


def picked_up(**rules):
    """Return Jane's values after she has won a war under these rules."""
    dick, jane = seat([5, 1, 2, 3, 4], [5, 6, 7, 8, 9])
    Game(**rules).play_round(dick, jane)
    return values_of(jane)


def test_winner_first_pickup():
    assert picked_up(pickup="winner-first") == [5, 6, 7, 8, 9, 5, 1, 2, 3, 4]


def test_seat_order_pickup():
    assert picked_up(pickup="seat-order") == [5, 1, 2, 3, 4, 5, 6, 7, 8, 9]


def test_the_seed_decides_a_random_pickup():
    once = picked_up(pickup="random", rng=random.Random(1))
    assert picked_up(pickup="random", rng=random.Random(1)) == once
    assert picked_up(pickup="random", rng=random.Random(2)) != once


def test_a_random_pickup_keeps_every_card():
    assert sorted(picked_up(pickup="random")) == [1, 2, 3, 4, 5, 5, 6, 7, 8, 9]


def test_a_last_card_can_win_a_war():
    dick, jane = seat([5, 9], [5, 13, 13, 13, 2, 13])
    assert Game(short_war="last-card").play_round(dick, jane) is dick
    assert (dick.count(), jane.count()) == (7, 1)


def test_a_player_with_no_last_card_loses():
    dick, jane = seat([5], [5, 2])
    assert Game(short_war="last-card").play_round(dick, jane) is jane


def test_unknown_rules_are_refused():
    with pytest.raises(ValueError):
        Game(pickup="sideways")
    with pytest.raises(ValueError):
        Game(short_war="surrender")


def ending(dick_values, jane_values, max_rounds=100, **rules):
    """Return the outcome and the rounds of a game from these hands."""
    dick, jane = seat(dick_values, jane_values)
    result = Game(**rules).play_to_end(dick, jane, max_rounds)
    return result.outcome, result.rounds


def test_the_winner_owns_every_card():
    assert ending([9, 8], [2, 3]) == ("Dick", 2)
    assert ending([2, 3], [9, 8]) == ("Jane", 2)


def test_a_drawn_war_ends_the_game():
    assert ending([5], [5]) == ("draw", 1)


def test_a_game_cut_short_is_unfinished():
    assert ending([9, 8], [2, 3], max_rounds=1) == ("unfinished", 1)
    assert ending([9, 8], [2, 3], max_rounds=2) == ("Dick", 2)


def test_a_game_that_returns_to_its_deal_is_endless():
    outcome, rounds = ending([5, 4], [2, 6, 3])
    assert outcome == "endless"
    assert rounds >= 6  # One lap takes six rounds, so there is no proof before that.


def test_a_game_that_falls_into_a_loop_later_is_endless():
    assert ending([2, 3, 5], [4, 6])[0] == "endless"


def test_a_game_with_luck_in_it_is_never_endless():
    for seed in range(50):
        rng = random.Random(seed)
        assert ending([5, 4], [2, 6, 3], pickup="random", rng=rng)[0] != "endless"


def tally_of(results):
    tally = Tally()
    for result in results:
        tally.add(result)
    return tally


def test_share_is_a_fraction_of_all_games():
    tally = tally_of([Result("Jane", 1)] * 3 + [Result("endless", 1)])
    assert tally.share("Jane") == 0.75
    assert tally.share("Dick") == 0


def test_the_mean_leaves_out_games_that_did_not_end():
    ended = [Result("Jane", 10), Result("draw", 21)]
    not_ended = [Result("endless", 500), Result("unfinished", 900)]
    assert tally_of(ended + not_ended).mean_rounds() == 15.5


def test_the_seed_decides_many_games():
    def mean(seed):
        game = Game(pickup="random", rng=random.Random(seed))
        return game.play_many(3, 5000).mean_rounds()

    assert mean(1) == mean(1)
    assert mean(1) != mean(2)


def test_both_players_win_some_games():
    tally = Game(pickup="random", rng=random.Random(1)).play_many(8, 5000)
    assert sorted(tally.outcomes) == ["Dick", "Jane"]
    assert sum(tally.outcomes.values()) == 8


@settings(max_examples=20, derandomize=True)
@given(
    seed=strategies.integers(),
    pickup=strategies.sampled_from(PICKUPS),
    short_war=strategies.sampled_from(SHORT_WARS),
)
def test_no_card_is_ever_lost(seed, pickup, short_war):
    game = Game(pickup=pickup, short_war=short_war, rng=random.Random(seed))
    dick, jane = seat([], [])
    game.deal(dick, jane)
    game.play_to_end(dick, jane, 40)
    assert sorted(dick.values() + jane.values()) == sorted(full_deck().values())


def test_table_order_pickup():
    assert picked_up(pickup="table-order") == [5, 5, 1, 2, 3, 6, 7, 8, 4, 9]


def test_latest_first_pickup():
    assert picked_up(pickup="latest-first") == [9, 4, 8, 3, 7, 2, 6, 1, 5, 5]


def test_latest_first_leaves_the_rest_of_a_longer_pile_for_last():
    dick, jane = seat([5, 9], [5, 1, 2, 3, 4])
    Game(pickup="latest-first", short_war="last-card").play_round(dick, jane)
    assert values_of(dick) == [9, 4, 5, 3, 2, 1, 5]


def test_a_short_war_can_be_a_draw():
    assert ending([5], [5, 2], short_war="draw") == ("draw", 1)


def test_each_tie_that_is_fought_is_one_war():
    dick, jane = seat([5, 7, 9], [5, 7, 2])
    game = Game(face_down=0)
    assert game.play_round(dick, jane) is dick
    assert game.wars == 2
    assert len(game.stages()) == 3


def test_an_endless_game_knows_its_lap():
    dick, jane = seat([2, 3, 5], [4, 6])
    assert Game().play_to_end(dick, jane, 100) == Result("endless", 14, 6)


@pytest.fixture
def story_of(monkeypatch, capsys):
    """Give a test a function that plays from a stacked deck, and returns the lines."""

    def play(dick_values, jane_values):
        cards = clubs(dick_values + jane_values)
        monkeypatch.setattr(Deck, "shuffle", lambda self, *anything: None)
        monkeypatch.setattr(Deck, "fill", lambda self: self.put(cards))
        Game().start()
        return capsys.readouterr().out.splitlines()

    return play


def test_start_names_the_player_with_every_king(story_of):
    assert story_of([13] * 26, [2] * 26)[-1] == "Dick wins the game."


def test_start_tells_of_a_war(story_of):
    lines = story_of([5] + [2] * 25, [5] + [13] * 25)
    assert lines[2] == "  War! Dick plays the 2 of Clubs, Jane plays the 13 of Clubs."


def start_with(dick_values, jane_values):
    """Play a whole game in which the deal gives these hands."""

    def stacked_deal(first, second):
        first.take(clubs(dick_values))
        second.take(clubs(jane_values))

    game = Game()
    game.deal = stacked_deal
    game.start()


def test_start_tells_a_short_game(capsys):
    # capsys is pytest's way to read what was printed.
    start_with([2], [3])
    assert capsys.readouterr().out.splitlines() == [
        "Round 1",
        "  Dick plays the 2 of Clubs, Jane plays the 3 of Clubs.",
        "  Jane wins. Dick has 0, Jane has 2.",
        "Jane wins the game.",
    ]


def test_start_ends_at_a_drawn_war(capsys):
    start_with([5], [5])
    printed = capsys.readouterr().out
    assert printed.count("Round") == 1
    assert "draw" in printed


def test_start_stops_after_25_rounds(capsys):
    start_with([9] * 26, [2] * 26)
    assert capsys.readouterr().out.count("Round") == 25


def test_level_hands_at_the_limit_are_a_draw(capsys):
    start_with([2] * 76, [9] * 26)
    assert capsys.readouterr().out.endswith("The game is a draw.\n")


def tricks(first, second):
    """Play two hands that are written as in the lesson, such as "J--"."""
    values = {"-": 2, "J": 11, "Q": 12, "K": 13, "A": 1}
    return beggar(
        clubs([values[mark] for mark in first]),
        clubs([values[mark] for mark in second]),
    )


def test_the_pile_is_a_last_trick_when_a_player_cannot_lay():
    assert tricks("-", "-") == 1
    assert tricks("K-", "-") == 1


@pytest.mark.parametrize(("card", "debt"), [("J", 1), ("Q", 2), ("K", 3), ("A", 4)])
def test_a_penalty_card_is_paid_with_its_debt(card, debt):
    assert tricks(card, "-" * debt) == 1
    assert tricks(card, "-" * (debt + 1)) == 2


def test_a_penalty_card_in_payment_turns_the_debt_round():
    assert tricks("Q-", "J--") == 1


def test_the_winner_leads_with_the_first_card_that_was_won():
    assert tricks("J", "---") == 3


def test_the_longest_game_known():
    assert tricks("---AJ--Q---------QAKQJJ-QK", "-----A----KJ-K--------A---") == 1164


def test_the_game_that_never_ends():
    assert tricks("---K---Q-KQAJ-----AAJ--J--", "----------Q----KQ-J-----KA") is None

"""Given tests for step 12. Read them, but write your own in war_test.py."""

from war import Card, Game, Player


def test_play_to_end_names_the_winner_and_counts_the_rounds():
    dick = player_with("Dick", [9, 8])
    jane = player_with("Jane", [2, 3])
    result = Game().play_to_end(dick, jane, 100)
    assert result.outcome == "Dick"
    assert result.rounds == 2


def test_play_to_end_sees_that_a_game_goes_round_in_a_circle():
    dick = player_with("Dick", [5, 4])
    jane = player_with("Jane", [2, 6, 3])
    assert Game(pickup="winner-first").play_to_end(dick, jane, 100).outcome == "endless"


def player_with(name, values):
    """Return a player who holds these values, the first of them on top."""
    player = Player(name)
    for value in values:
        player.take([Card(value, "Clubs")])
    return player

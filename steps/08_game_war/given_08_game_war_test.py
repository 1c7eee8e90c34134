"""Given tests for step 8. Read them, but write your own in war_test.py."""

from war import Card, Game, Player


def test_play_round_gives_all_ten_cards_to_the_winner_of_a_war():
    dick = player_with("Dick", [5, 9, 10, 11, 12, 2])
    jane = player_with("Jane", [5, 1, 2, 3, 4, 13])
    assert Game().play_round(dick, jane) is dick
    assert dick.count() == 11
    assert jane.count() == 1


def player_with(name, values):
    """Return a player who holds these values, the first of them on top."""
    player = Player(name)
    for value in values:
        player.take([Card(value, "Clubs")])
    return player

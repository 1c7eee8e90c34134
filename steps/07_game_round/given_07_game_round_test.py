"""Given tests for step 7. Read them, but write your own in war_test.py."""

from war import Card, Game, Player


def test_play_round_returns_the_player_with_the_higher_card():
    dick = player_with("Dick", [9])
    jane = player_with("Jane", [4])
    assert Game().play_round(dick, jane) is dick


def test_play_round_gives_both_cards_to_the_winner():
    dick = player_with("Dick", [9])
    jane = player_with("Jane", [4])
    Game().play_round(dick, jane)
    assert dick.count() == 2
    assert jane.count() == 0


def test_leader_is_the_player_with_more_cards():
    dick = player_with("Dick", [13])
    jane = player_with("Jane", [2, 3])
    assert Game().leader(dick, jane) is jane


def player_with(name, values):
    """Return a player who holds these values, the first of them on top."""
    player = Player(name)
    for value in values:
        player.take([Card(value, "Clubs")])
    return player

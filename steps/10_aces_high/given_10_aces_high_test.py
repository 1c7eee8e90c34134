"""Given tests for step 10. Read them, but write your own in war_test.py."""

from war import Card, Game, Player


def test_compare_puts_a_high_ace_above_a_king():
    ace = Card(1, "Hearts")
    king = Card(13, "Hearts")
    assert ace.compare(king, aces_high=True) > 0


def test_full_name_of_a_queen():
    assert Card(12, "Hearts").full_name() in ["Queen of Hearts", "Queen of Heart"]


def test_init_of_a_game_can_make_aces_high():
    dick = player_with("Dick", [1])
    jane = player_with("Jane", [13])
    assert Game(aces_high=True).play_round(dick, jane) is dick


def player_with(name, values):
    """Return a player who holds these values, the first of them on top."""
    player = Player(name)
    for value in values:
        player.take([Card(value, "Clubs")])
    return player

"""Given tests for step 11. Read them, but write your own in war_test.py."""

from war import Card, Game, Player


def test_play_round_can_pick_up_the_winners_cards_first():
    dick = player_with("Dick", [4])
    jane = player_with("Jane", [9])
    Game(pickup="winner-first").play_round(dick, jane)
    assert jane.play().get_value() == 9


def test_play_round_can_pick_up_in_seat_order():
    dick = player_with("Dick", [4])
    jane = player_with("Jane", [9])
    Game(pickup="seat-order").play_round(dick, jane)
    assert jane.play().get_value() == 4


def test_play_round_gives_everything_away_when_a_short_player_loses():
    dick = player_with("Dick", [5, 13])
    jane = player_with("Jane", [5, 2, 2, 2, 2])
    assert Game(short_war="lose").play_round(dick, jane) is jane
    assert jane.count() == 7


def player_with(name, values):
    """Return a player who holds these values, the first of them on top."""
    player = Player(name)
    for value in values:
        player.take([Card(value, "Clubs")])
    return player

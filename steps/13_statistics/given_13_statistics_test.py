"""Given tests for step 13. Read them, but write your own in war_test.py."""

import random

from war import Game, Result, Tally


def test_share_is_the_fraction_of_games_with_an_outcome():
    tally = Tally()
    for outcome in ["Jane", "Dick", "Jane", "Jane"]:
        tally.add(Result(outcome, 10))
    assert tally.share("Jane") == 0.75


def test_play_many_gives_every_game_an_outcome():
    game = Game(pickup="random", rng=random.Random(1))
    tally = game.play_many(4, 1000)
    outcomes = ["Dick", "Jane", "draw", "unfinished"]
    assert sum(tally.share(outcome) for outcome in outcomes) == 1

"""Quiet mistakes in `is_over`. A Game without that helper has none of them planted."""

from typing import Any

from kata.author import Call, War, bug, check, expect
from war_mischief import players_of
from war_probes import seat


@check("Game.is_over")
def is_over_knows_the_end(war: War) -> None:
    """`is_over` is true when either player is out, and at the round limit."""
    game = war.Game()
    expect(not game.is_over(*seat(war, [2], [3]), 1), "The game has only just begun.")
    expect(game.is_over(*seat(war, [2], [3]), 1000), "The limit is long past.")
    expect(game.is_over(*seat(war, [], [3]), 1), "The first player is out.")
    expect(game.is_over(*seat(war, [2], []), 1), "The second player is out.")


@bug(
    "Game.is_over",
    witness=is_over_knows_the_end,
    hint="Give both players a card, and assert that the game is over after 25 rounds.",
)
def round_limit_is_ignored(call: Call) -> Any:
    """`is_over` ignores the number of rounds"""
    return call.real(*players_of(call), 1)


@bug(
    "Game.is_over",
    witness=is_over_knows_the_end,
    hint="Give only the first player a card, and assert that the game is over.",
)
def second_player_is_never_out(call: Call) -> Any:
    """`is_over` does not notice that the second player is out"""
    return call.real(call.first, call.first)


@bug(
    "Game.is_over",
    witness=is_over_knows_the_end,
    hint="Assert too that an early game in which both hold cards is not over.",
)
def game_is_always_over(call: Call) -> Any:
    """`is_over` always says True"""
    return True

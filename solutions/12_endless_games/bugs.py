"""Quiet mistakes in how a game ends."""

from typing import Any

import checks

from kata.author import Call, bug
from war_mischief import players_of
from war_probes import peek


def _relabelled(call: Call, outcome: str, new_outcome: str) -> Any:
    result = call.real()
    if result.outcome == outcome:
        return call.war.Result(new_outcome, result.rounds)
    return result


@bug(
    "Game.play_to_end",
    witness=checks.repeat_means_endless,
    hint="Play the looping hands from the lesson, and assert the outcome.",
)
def loop_is_not_noticed(call: Call) -> Any:
    """a game that repeats is only called `unfinished`"""
    return _relabelled(call, "endless", "unfinished")


@bug(
    "Game.play_to_end",
    witness=checks.limit_means_unfinished,
    hint="Stop a game that would end, with a small limit, and assert the outcome.",
)
def limit_is_called_endless(call: Call) -> Any:
    """a game that merely reaches the limit is called `endless`"""
    return _relabelled(call, "unfinished", "endless")


@bug(
    "Game.play_to_end",
    witness=checks.game_ends_with_a_winner_or_a_draw,
    hint="Give each player one card of the same value, and assert the outcome.",
)
def draw_goes_to_the_first_player(call: Call) -> Any:
    """a draw is reported as a win for the first player"""
    return _relabelled(call, "draw", str(call.first))


@bug(
    "Game.play_to_end",
    witness=checks.luck_is_never_endless,
    hint='Play the looping hands with pickup="random" for 30 seeds: none is endless.',
)
def luck_is_called_endless(call: Call) -> Any:
    """a repeat is called `endless` even with a random pickup"""
    first, second, limit, *_ = call.arguments.values()
    seen = []
    for rounds in range(1, limit + 1):
        seen.append([peek(player) for player in players_of(call)])
        result = call.real(first, second, 1)
        if result.outcome != "unfinished":
            return call.war.Result(result.outcome, rounds)
        if [peek(first), peek(second)] in seen:
            return call.war.Result("endless", rounds)
    return call.war.Result("unfinished", limit)

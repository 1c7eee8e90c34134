"""Step 12: playing to the end, or proving that there is none."""

import random
from typing import Any

from kata.author import Call, War, bug, check, expect, show
from kata.war.check_helpers import peek, players_of, seat, situation, telling

# Under `winner-first` these hands fall into a loop of six rounds after the third.
_LOOP = [2, 3, 5], [4, 6]
_SEESAW = [13, 2, 12, 3, 11, 4], [5, 8, 6, 9, 7, 10]


@check("Game.play_to_end")
def game_ends_with_a_winner_or_a_draw(war: War) -> None:
    """`play_to_end` reports the winner's name or a draw, and the rounds played."""
    _expect(war, ([9, 8], [2, 3]), 100, ("Dick", 2))
    _expect(war, ([3, 2, 4], [9, 8, 7]), 100, ("Jane", 3))
    _expect(war, ([5], [5]), 100, ("draw", 1))


@check("Game.play_to_end")
def limit_means_unfinished(war: War) -> None:
    """A game that reaches the limit is `unfinished`, unless it ends in that round."""
    _expect(war, ([9, 8], [2, 3]), 1, ("unfinished", 1))
    _expect(war, ([9, 8], [2, 3]), 2, ("Dick", 2))


@check("Game.play_to_end")
def repeat_means_endless(war: War) -> None:
    """A game whose position comes round again is `endless`."""
    outcome, _ = _ending(war, _LOOP, 1000)
    expect(
        outcome == "endless",
        f"{situation(*_LOOP)} the game goes round in a circle, but the outcome was "
        f"{show(outcome)}.",
    )


@check("Game.play_to_end", needs=["game_ends_with_a_winner_or_a_draw"])
def only_a_repeat_is_endless(war: War) -> None:
    """A game that ends is not called `endless`, though its counts of cards repeat."""
    outcome, _ = _ending(war, _SEESAW, 1000)
    expect(
        outcome == "Dick",
        f"{situation(*_SEESAW)} the lead goes to and fro until Dick wins, but the outcome "
        f"was {show(outcome)}.",
        "A position is the values in both hands, in their order.",
    )


@check("Game.play_to_end")
def luck_is_never_endless(war: War) -> None:
    """With a `random` pickup no game is called `endless`."""
    for seed in range(30):
        outcome, _ = _ending(war, _LOOP, 100, pickup="random", rng=random.Random(seed))
        expect(
            outcome in ("Dick", "Jane", "unfinished"),
            f"{situation(*_LOOP)} a random pickup and the seed {seed}, the outcome was "
            f"{show(outcome)}.",
            "With luck in the game, a repeated position can go another way next time.",
        )


def _ending(
    war: War, hands: tuple[list[int], list[int]], limit: int, **rules: Any
) -> tuple[Any, Any]:
    dick, jane = seat(war, *hands)
    game = war.Game(**({"pickup": "winner-first", "short_war": "lose"} | rules))
    with telling(situation(*hands)):
        result = game.play_to_end(dick, jane, limit)
    return result.outcome, result.rounds


def _expect(
    war: War,
    hands: tuple[list[int], list[int]],
    limit: int,
    wanted: tuple[str, int],
) -> None:
    outcome, rounds = _ending(war, hands, limit)
    expect(
        (outcome, rounds) == wanted,
        f"{situation(*hands)} `play_to_end(dick, jane, {limit})` gave {show(outcome)} "
        f"after {show(rounds)} rounds, but it should be {wanted[0]!r} after {wanted[1]}.",
    )


def _relabelled(call: Call, outcome: str, new_outcome: str) -> Any:
    result = call.real()
    if result.outcome == outcome:
        return call.war.Result(new_outcome, result.rounds)
    return result


@bug(
    "Game.play_to_end",
    witness=repeat_means_endless,
    hint="Play the looping hands from the lesson, and assert the outcome.",
)
def loop_is_not_noticed(call: Call) -> Any:
    """a game that repeats is only called `unfinished`"""
    return _relabelled(call, "endless", "unfinished")


@bug(
    "Game.play_to_end",
    witness=limit_means_unfinished,
    hint="Stop a game that would end, with a small limit, and assert the outcome.",
)
def limit_is_called_endless(call: Call) -> Any:
    """a game that merely reaches the limit is called `endless`"""
    return _relabelled(call, "unfinished", "endless")


@bug(
    "Game.play_to_end",
    witness=game_ends_with_a_winner_or_a_draw,
    hint="Give each player one card of the same value, and assert the outcome.",
)
def draw_goes_to_the_first_player(call: Call) -> Any:
    """a draw is reported as a win for the first player"""
    return _relabelled(call, "draw", str(call.first))


@bug(
    "Game.play_to_end",
    witness=luck_is_never_endless,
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

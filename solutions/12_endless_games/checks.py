"""Playing to the end, or proving that there is none."""

import random
from typing import Any

from kata.author import War, check, expect, show
from war_probes import seat, situation

# Under `winner-first` these hands fall into a loop of six rounds after the third.
_LOOP = [2, 3, 5], [4, 6]


@check("Game.play_to_end")
def game_ends_with_a_winner_or_a_draw(war: War) -> None:
    """`play_to_end` reports the winner's name or a draw, and the rounds played."""
    cause = "Count a round as you play it. `play_round` returns None for a draw."
    _expect(war, ([9, 8], [2, 3]), 100, ("Dick", 2), cause)
    _expect(war, ([3, 2, 4], [9, 8, 7]), 100, ("Jane", 3), cause)
    _expect(war, ([5], [5]), 100, ("draw", 1), cause)


@check("Game.play_to_end")
def limit_means_unfinished(war: War) -> None:
    """A game that reaches the limit is `unfinished`, unless it ends in that round."""
    cause = "Reaching the limit proves nothing about what would have come next."
    _expect(war, ([9, 8], [2, 3]), 1, ("unfinished", 1), cause)
    _expect(war, ([9, 8], [2, 3]), 2, ("Dick", 2), "The last allowed round counts.")


@check("Game.play_to_end")
def repeat_means_endless(war: War) -> None:
    """A game whose position comes round again is `endless`."""
    outcome, _ = _ending(war, _LOOP, 1000)
    expect(
        outcome == "endless",
        f"{situation(*_LOOP)} the game goes round in a circle, but the outcome was "
        f"{show(outcome)}.",
        "The position that repeats need not be the deal itself.",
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
    result = game.play_to_end(dick, jane, limit)
    return result.outcome, result.rounds


def _expect(
    war: War,
    hands: tuple[list[int], list[int]],
    limit: int,
    wanted: tuple[str, int],
    cause: str,
) -> None:
    outcome, rounds = _ending(war, hands, limit)
    expect(
        (outcome, rounds) == wanted,
        f"{situation(*hands)} `play_to_end(dick, jane, {limit})` gave {show(outcome)} "
        f"after {show(rounds)} rounds, but it should be {wanted[0]!r} after {wanted[1]}.",
        cause,
    )

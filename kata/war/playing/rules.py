"""The settings of a game, and playing one on the last solution."""

import random
import runpy
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from types import SimpleNamespace
from typing import Any

from kata import course

Players = tuple[Any, Any]


@cache
def solution() -> Any:
    path = course.finished_program()
    return SimpleNamespace(**runpy.run_path(str(path)))


@dataclass(frozen=True)
class Rules:
    aces: str
    face_down: int
    pickup: str
    short_war: str
    max_rounds: int

    def game(self, rng: random.Random) -> Any:
        high = self.aces == "high"
        return solution().Game(high, self.pickup, self.short_war, rng, self.face_down)

    def __str__(self) -> str:
        return (
            f"aces {self.aces}, {self.face_down} face down, pickup {self.pickup}, "
            f"short war {self.short_war}, at most {self.max_rounds:,} rounds"
        )


PRESETS = {
    "assignment": Rules("low", 3, "winner-first", "lose", 25),
    "classic": Rules("high", 3, "random", "last-card", 1_000_000),
}


def seated(hands: list[list[Any]]) -> Players:
    dick, jane = solution().Player("Dick"), solution().Player("Jane")
    dick.take(hands[0])
    jane.take(hands[1])
    return dick, jane


def dealt(game: Any) -> list[list[Any]]:
    """Return two hands from a shuffle by the game's own luck."""
    players = seated([[], []])
    game.deal(*players)
    return [player.deck.cards for player in players]


def play_out(game: Any, hands: list[list[Any]], rules: Rules) -> Any:
    """Return the game's Result. `game.wars` counts its wars."""
    players = seated(hands)
    game.wars = 0
    result = game.play_to_end(*players, rules.max_rounds)
    if result.outcome == "unfinished" and rules.pickup != "random":
        # The solution keeps one position, so its proof can come after the limit. If any
        # position has come round again, then so has the last.
        lap = _rounds_since_last_seen(players, seated(hands), rules)
        if lap:
            return solution().Result("endless", result.rounds, lap)
    return result


def _rounds_since_last_seen(last: Players, players: Players, rules: Rules) -> int:
    play_round: Callable[..., Any] = rules.game(random.Random(0)).play_round
    count, position = last[0].count(), [player.values() for player in last]
    lap = 0
    for rounds in range(rules.max_rounds):
        if players[0].count() == count and [p.values() for p in players] == position:
            lap = rules.max_rounds - rounds
        play_round(*players)
    return lap

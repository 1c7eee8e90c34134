"""Many games, and what they add up to."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from functools import partial

from kata.common.formats import FORMAT, Json
from kata.common.workers import in_parallel
from kata.war.playing.rules import Rules, dealt, play_out

OUTCOMES = ("dick", "jane", "draw", "endless", "unfinished")
# Each batch has a seed of its own, so it does not matter which worker plays it.
_BATCH = 250


@dataclass
class Totals:
    # Games by the aces dealt to Dick, and outcome.
    outcomes: Counter[tuple[int, str]] = field(default_factory=Counter)
    # Finished games by their length.
    lengths: Counter[int] = field(default_factory=Counter)
    wars: int = 0

    def add(self, other: "Totals") -> None:
        self.outcomes.update(other.outcomes)
        self.lengths.update(other.lengths)
        self.wars += other.wars


def simulate(
    rules: Rules,
    games: int,
    seed: int,
    workers: int,
    progress: Callable[[int, int], None],
) -> Totals:
    totals = Totals()
    batches = range(0, games, _BATCH)
    play = partial(_play_batch, rules, games, seed)
    for _, batch in in_parallel(play, batches, min(workers, len(batches))):
        if batch is None:
            raise RuntimeError("A worker died twice on the same games.")
        totals.add(batch)
        progress(totals.outcomes.total(), games)
    return totals


def summary(totals: Totals, rules: Rules, seed: int) -> Json:
    lengths, finished = totals.lengths, totals.lengths.total()
    rounds = sum(length * count for length, count in lengths.items())
    by_aces = []
    for aces in range(5):
        games = sum(totals.outcomes[aces, outcome] for outcome in OUTCOMES)
        wins = totals.outcomes[aces, "dick"]
        share = wins / games if games else None
        by_aces.append({"aces": aces, "games": games, "wins": wins, "share": share})
    middle = [length_at(lengths, (finished + half) // 2) for half in (1, 2)]
    return {
        "format": FORMAT,
        "games": totals.outcomes.total(),
        "outcomes": {
            outcome: sum(totals.outcomes[aces, outcome] for aces in range(5))
            for outcome in OUTCOMES
        },
        "mean_rounds": rounds / finished if finished else None,
        "mean_wars": totals.wars / finished if finished else None,
        "median_rounds": sum(middle) / 2 if finished else None,
        "longest_rounds": max(lengths, default=None),
        "dick_wins_by_aces": by_aces,
        "rules": asdict(rules),
        "seed": seed,
    }


def length_at(lengths: Counter[int], rank: int) -> int:
    """Return the length of the game that is `rank`th from the shortest."""
    for length in sorted(lengths):
        rank -= lengths[length]
        if rank <= 0:
            return length
    return 0


def _play_batch(rules: Rules, games: int, seed: int, first: int) -> Totals:
    totals = Totals()
    game = rules.game(random.Random(f"{seed} {first}"))
    for _ in range(min(_BATCH, games - first)):
        hands = dealt(game)
        aces = sum(card.value == 1 for card in hands[0])
        result = play_out(game, hands, rules)
        totals.outcomes[aces, result.outcome.lower()] += 1
        if result.outcome not in ("endless", "unfinished"):
            totals.lengths[result.rounds] += 1
            totals.wars += game.wars
    return totals

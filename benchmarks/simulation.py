"""`kata simulate` on all cores, beside the barest loop on one."""

import json
import random
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import timed

_GAMES = 100_000


def against_a_bare_loop(_: Path, scratch: Path) -> Iterator[str]:
    seconds, output = timed(
        scratch, "kata", "simulate", "--games", _GAMES, "--seed", 1, "--json"
    )
    ours = json.loads(output)
    random.seed(1)
    started = time.perf_counter()
    bare_mean = sum(_bare_game() for _ in range(_GAMES)) / _GAMES
    bare_seconds = time.perf_counter() - started
    yield f"mean {ours['mean_rounds']:.1f} rounds and {ours['mean_wars']:.1f} wars"
    yield f"bare loop: {_GAMES / bare_seconds:,.0f} games a second, mean {bare_mean:.1f} rounds"
    yield f"kata: {_GAMES / seconds:,.0f} games a second, {bare_seconds / seconds:.2f} times that"


def _bare_game() -> int:
    shuffle = random.shuffle
    pack = [*range(13)] * 4
    shuffle(pack)
    dick, jane = deque(pack[:26]), deque(pack[26:])
    rounds = 0
    while dick and jane:
        rounds += 1
        one, other = dick.popleft(), jane.popleft()
        pot = [one, other]
        while one == other and dick and jane:
            for _ in range(min(4, len(dick))):
                pot.append(one := dick.popleft())
            for _ in range(min(4, len(jane))):
                pot.append(other := jane.popleft())
        if one == other:
            break
        shuffle(pot)
        (dick if one > other else jane).extend(pot)
    return rounds

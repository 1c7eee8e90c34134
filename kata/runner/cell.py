"""One cell of the table of runs: what a test or a check did on a program."""

import random
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from kata.runner import meter

Result = Literal["passed", "assertion", "crash", "limit", "skipped"]
_ROOM_TO_CARRY_ON = 32 * 2**20


@dataclass
class Cell:
    result: Result
    error: BaseException | None
    steps: int
    # The student's functions, in the order in which they were first entered.
    reached: dict[str, None]
    used_random: bool
    assertions_held: int = 0

    @property
    def failed(self) -> bool:
        return self.result not in ("passed", "skipped")


def fill(run: Callable[[], object], seed: int = 0) -> Cell:
    """Every test and every check is run through here."""
    meter.reached, error = {}, None
    try:
        run()
    except BaseException as raised:
        error = raised
    if isinstance(error, MemoryError):
        traceback.clear_frames(error.__traceback__)
        bytes(_ROOM_TO_CARRY_ON)  # Without it, this raises, and the job starts again.
    if meter.steps_left < 0 and error is None:  # A bare `except:` swallowed it.
        error = meter.LimitExceeded("steps")
    result: Result = "limit" if isinstance(error, meter.LimitExceeded) else "crash"
    used_random = random.random() != _first_random_number(seed)
    cell = Cell(
        "passed" if error is None else result,
        error,
        meter.used(),
        meter.reached,
        used_random,
    )
    meter.reached = {}
    return cell


@cache
def _first_random_number(seed: int) -> float:
    return random.Random(seed).random()

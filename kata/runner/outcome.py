"""What one run of a test or a check came to."""

import random
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from kata.runner import counter

Result = Literal["passed", "assertion", "crash", "limit", "skipped"]
_ROOM_TO_CARRY_ON = 32 * 2**20


@dataclass
class Outcome:
    result: Result
    error: BaseException | None
    operations: int
    # The student's functions, in the order in which they were first entered.
    reached: dict[str, None]
    used_random: bool
    assertions_held: int = 0

    @property
    def failed(self) -> bool:
        return self.result not in ("passed", "skipped")


def outcome_of(run: Callable[[], object], seed: int = 0) -> Outcome:
    """Every test and every check is run through here."""
    reached: dict[str, None] = {}
    error = None
    try:
        with counter.recording_in(reached):
            run()
    except BaseException as raised:
        error = raised
    if isinstance(error, MemoryError):
        traceback.clear_frames(error.__traceback__)
        bytes(_ROOM_TO_CARRY_ON)  # Without it, this raises, and the job starts again.
    if counter.operations_left < 0 and error is None:  # A bare `except:` swallowed it.
        error = counter.LimitExceeded("operations")
    result: Result = "crash"
    if error is None:
        result = "passed"
    elif isinstance(error, counter.LimitExceeded):
        result = "limit"
    used_random = random.random() != _first_random_number(seed)
    return Outcome(result, error, counter.used(), reached, used_random)


@cache
def _first_random_number(seed: int) -> float:
    return random.Random(seed).random()

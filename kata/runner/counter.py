"""Counting operations, so that an endless loop stops at the same place each time.

An operation is one turn of a loop, or one call. A clock would give another result on a
busy machine. `instrument` puts calls to `turn` and `enter` into the student's code.
They run millions of times, hence the module-level state.
"""

import contextlib
import sys
import threading
import time
from collections.abc import Iterator
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Literal, TypeVar

T = TypeVar("T")
Limit = Literal["operations", "time", "waiting", "memory", "output", "exit"]
_WHAT_IT_DID = {
    "operations": "never finished",
    "time": "never finished",
    "waiting": "waited for something that never came",
    "memory": "used up too much memory",
    "output": "printed without end",
    "exit": "ended the whole program",
}
_LAST_OPERATIONS = 500
_OPERATIONS_OF_A_THREAD = 50_000
_LONGEST_FREE_LIST, _COMPARISONS_IN_AN_OPERATION = 3000, 10
LOOP_SECONDS = 2
_SECONDS_AGAIN = 0.03
_SLOW_TURN_SECONDS = 0.05

clock = time.perf_counter  # A test may patch `time`.
operations_left = 0
# The names of the student's functions that have been entered, in order.
reached: dict[str, None] = {}
_allowed = _in_reserve = 0
# The frames with a loop that turned in the last operations: its line, and if it is a `while`.
_still_looping: dict[FrameType, tuple[int, bool]] = {}
_is_timing = False
# For each loop that has been stopped before, by its code and line.
_seconds_allowed: dict[tuple[CodeType, int], float] = {}
_threads = threading.local()
# Those that the latest import started. Any other ends at its next operation, or they would pile up.
current_threads: set[threading.Thread] = set()


class LimitExceeded(BaseException):
    """The code went past a limit. `except Exception` in a student's code misses it."""

    def __init__(self, limit: Limit, file: str = "", line: int = 0) -> None:
        super().__init__(_WHAT_IT_DID[limit])
        self.limit = limit
        self.file = file
        self.line = line


def allow(operations: int, reserve: int = 0) -> None:
    """The reserve is only for code that is in no `while` loop: that is slow, not endless."""
    global operations_left, _allowed, _in_reserve
    operations_left = _allowed = operations
    _in_reserve = reserve
    _still_looping.clear()


@contextlib.contextmanager
def recording_in(record: dict[str, None]) -> Iterator[None]:
    """Note in `record` what is reached meanwhile, and keep it out of `reached`."""
    global reached
    before, reached = reached, record
    try:
        yield
    finally:
        reached = before


def used() -> int:
    return _allowed - operations_left


def turn(is_while: bool) -> bool:
    global operations_left
    operations_left -= 1
    if operations_left < _LAST_OPERATIONS:
        frame = sys._getframe(1)
        loop = frame.f_lineno, is_while
        _still_looping[frame] = min(loop, _still_looping.get(frame, loop))
        if operations_left < 0:
            _run_out(frame)
    return True


def time_loops(is_on: bool) -> None:
    """Where somebody waits at a screen, a loop with slow turns is stopped by the clock."""
    global _is_timing
    _is_timing = is_on
    _seconds_allowed.clear()


def look_at_the_clock(began: float) -> None:
    """A loop that may be endless calls this at each turn, with the time that it began."""
    global operations_left
    if not _is_timing:
        return
    elapsed = clock() - began
    if elapsed > LOOP_SECONDS or _seconds_allowed:
        frame = sys._getframe(1)
        loop = frame.f_code, frame.f_lineno
        overrun = elapsed - _seconds_allowed.get(loop, LOOP_SECONDS)
        if overrun >= 0:
            # The next tests probably meet it too, and even one turn may take too long.
            again = 0 if overrun > _SLOW_TURN_SECONDS else _SECONDS_AGAIN
            _seconds_allowed[loop] = min(again, _seconds_allowed.get(loop, again))
            operations_left = -1
            raise LimitExceeded("operations", frame.f_code.co_filename, frame.f_lineno)


def enter(name: str) -> None:
    global operations_left
    operations_left -= 1
    reached[name] = None
    if operations_left < 0:
        _run_out(sys._getframe(1))


def _run_out(frame: FrameType) -> None:
    """Blame the outermost loop that is still turning: those inside it do end."""
    global operations_left, _allowed, _in_reserve
    looping = [each for each, _ in walk_stack(frame) if each in _still_looping]
    line, is_while = _still_looping[looping[-1]] if looping else (0, False)
    reserve, _in_reserve = _in_reserve, 0
    if reserve and not is_while:
        operations_left += reserve
        _allowed += reserve
        _still_looping.clear()
    elif looping:
        code = looping[-1].f_code
        _seconds_allowed.setdefault((code, line), _SECONDS_AGAIN)
        raise LimitExceeded("operations", code.co_filename, line)
    else:
        raise LimitExceeded("operations")


def charge(operations: int) -> None:
    """Count something that takes far longer than an operation does."""
    global operations_left
    if threading.current_thread() is threading.main_thread():
        operations_left = max(
            operations_left - operations, min(operations_left, _LAST_OPERATIONS)
        )
    else:
        _threads.operations = getattr(_threads, "operations", 0) + operations


def searched(container: T) -> T:
    """`in` goes through a whole list, so an endless loop that fills one gets ever slower."""
    if isinstance(container, list) and len(container) > _LONGEST_FREE_LIST:
        charge(len(container) // _COMPARISONS_IN_AN_OPERATION)
    return container


def turn_in_any_thread(is_while: bool) -> bool:
    """Another thread has a count of its own, or the result would depend on the scheduler."""
    if threading.current_thread() is threading.main_thread():
        return turn(is_while)
    _threads.operations = getattr(_threads, "operations", 0) + 1
    is_left_over = threading.current_thread() not in current_threads
    if is_left_over or _threads.operations > _OPERATIONS_OF_A_THREAD:
        raise SystemExit
    return True


def enter_in_any_thread(name: str) -> None:
    reached[name] = None
    turn_in_any_thread(False)

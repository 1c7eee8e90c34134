"""Counting a student's steps, so that an endless loop stops at the same place each time.

A clock would give another verdict on a busy machine. `instrument` puts calls to `turn`
and `enter` into the student's code; they are hot, hence the module-level state.
"""

import sys
from types import FrameType

_LAST_STEPS = 500

steps_left = 0
# The names of the student's functions that have been entered.
visited: set[str] = set()
_still_looping: dict[FrameType, int] = {}


class LimitExceeded(BaseException):
    """The code went past a limit. `except Exception` in a student's code misses it."""

    def __init__(self, what: str, file: str = "", line: int = 0) -> None:
        super().__init__(what)
        self.file = file
        self.line = line


def allow(steps: int) -> None:
    global steps_left
    steps_left = steps
    _still_looping.clear()


def turn() -> bool:
    global steps_left
    steps_left -= 1
    if steps_left < _LAST_STEPS:
        frame = sys._getframe(1)
        line = frame.f_lineno
        _still_looping[frame] = min(line, _still_looping.get(frame, line))
        if steps_left < 0:
            raise _exceeded(frame)
    return True


def enter(name: str) -> None:
    global steps_left
    steps_left -= 1
    visited.add(name)
    if steps_left < 0:
        raise _exceeded(sys._getframe(1))


def _exceeded(frame: FrameType | None) -> LimitExceeded:
    """Blame the outermost loop that is still turning: those inside it do end."""
    file, line = "", 0
    while frame:
        if frame in _still_looping:
            file, line = frame.f_code.co_filename, _still_looping[frame]
        frame = frame.f_back
    return LimitExceeded("never finished", file, line)

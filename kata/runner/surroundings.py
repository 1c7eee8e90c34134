"""What a student's code finds around it: a quiet screen, a patient user, fixed luck."""

import builtins
import io
import os
import random
import re
import sys
import time
from types import FrameType
from typing import Any, NoReturn

from kata.runner import meter
from kata.runner.limits import OUTPUT_BYTES
from kata.runner.meter import Runaway

# The first pattern that a prompt matches gives the reply. Enter is the default.
_REPLIES = [
    (r"how many players|number of players", "2"),
    (r"how many|number of|max.*rounds|round limit|rounds\W*$", "25"),
    (r"\benter\b.*\bto\b|press|hit ", ""),
    (r"again|another game|new game|replay|rematch|\b(quit|exit|stop)\b.*\?", "n"),
    (r"\by\b.*\bn\b|\byes\b.*\bno\b", "y"),
]
_IF_ASKED_AGAIN = ["", "y", "yes", "1", "n", "no", "p", "play", "q", "quit"]
_NAMES = ["Dick", "Jane"]


class _Screen(io.RawIOBase):
    def __init__(self) -> None:
        self.written = bytearray()

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if len(self.written) > OUTPUT_BYTES:
            raise Runaway("printed without end")
        self.written += data
        return len(data)

    def close(self) -> None:
        """Stay open: a student's own wrapper closes us when it is thrown away."""


class Surroundings:
    """Takes over this process's input, output, sleep and randomness, for good."""

    def __init__(self) -> None:
        # Where each habit was first met: (file, line) by the function's name.
        self.habits: dict[str, tuple[str, int]] = {}
        self.questions = 0
        self._screen = _Screen()
        self._stream = self._new_stream()
        self._seed = random.seed
        self._names_given = 0
        self._last_question: tuple[str, int, int] = ("", 0, 0)
        self._repeats = 0
        builtins.input = self._input
        sys.breakpointhook = lambda *_, **__: self._met("breakpoint")
        sys.stdin = io.StringIO("\n" * 10_000)
        sys.argv = ["war.py"]
        time.sleep = self._sleep
        os.system = lambda command: 0  # Students clear the screen this way.
        os._exit = _exit
        _make_all_luck_follow_the_seed()
        self.reset()

    def reset(self, seed: int = 0) -> None:
        self._screen.written.clear()
        if sys.stdout is not self._stream or sys.stderr is not self._stream:
            self._stream = sys.stdout = sys.stderr = self._new_stream()
        self._names_given = self._repeats = 0
        self._seed(seed)

    @property
    def printed_bytes(self) -> int:
        return len(self._screen.written)

    def printed(self) -> str:
        return self._screen.written.decode("utf-8", "replace")

    def _new_stream(self) -> io.TextIOWrapper:
        screen: Any = self._screen
        return io.TextIOWrapper(screen, "utf-8", "replace", "\n", write_through=True)

    def _met(self, habit: str) -> FrameType:
        frame = sys._getframe(2)
        self.habits.setdefault(habit, (frame.f_code.co_filename, frame.f_lineno))
        return frame

    def _sleep(self, seconds: Any, /) -> None:
        self._met("sleep")

    def _input(self, prompt: object = "", /) -> str:
        frame = self._met("input")
        self.questions += 1
        print(prompt)
        asked = str(prompt) or self._screen.written[-200:].decode("utf-8", "replace")
        asked = asked.strip().rpartition("\n")[2].lower()
        # The same question with next to nothing done in between means "try again".
        question, line, steps_left = self._last_question
        again = (question, line) == (asked, frame.f_lineno)
        again = again and 0 <= steps_left - meter.steps_left <= 3
        self._repeats = self._repeats + 1 if again else 0
        self._last_question = (asked, frame.f_lineno, meter.steps_left)
        if re.search(r"\bname|player\s*(\d|one|two)\W*$", asked):
            self._names_given += 1
            return _NAMES[(self._names_given - 1) % len(_NAMES)]
        if self._repeats:
            choices = re.findall(r"""['"(\[](\w+)['")\]]""", asked) + _IF_ASKED_AGAIN
            return choices[(self._repeats - 1) % len(choices)]
        return next((r for pattern, r in _REPLIES if re.search(pattern, asked)), "")


def _exit(status: int) -> NoReturn:
    raise SystemExit(status)


def _make_all_luck_follow_the_seed() -> None:
    """Cover `Random()`, `SystemRandom`, `seed()` and `seed(time.time())` too."""
    shared: random.Random = vars(random)["_inst"]
    real_seed = random.Random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        if a is None or _is_the_time(a):
            a = shared.getrandbits(64)
        real_seed(self, a, version)

    random.Random.seed = seed  # type: ignore[method-assign]
    random.seed = shared.seed
    vars(random)["_urandom"] = shared.randbytes


def _is_the_time(seed: object) -> bool:
    return isinstance(seed, int | float) and any(
        abs(seed - time.time() * scale) < 600 * scale for scale in (1, 1e3, 1e6, 1e9)
    )

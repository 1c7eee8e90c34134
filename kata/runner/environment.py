"""What a student's code finds around it: a quiet screen, a patient user, fixed randomness."""

import builtins
import contextlib
import io
import os
import random
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any, NoReturn, Protocol

from kata.runner import counter
from kata.runner.counter import LimitExceeded
from kata.runner.instrument import ENTER, TURN
from kata.runner.limits import OUTPUT_BYTES

_STDOUT = 1
_ENTER_AGAIN_AND_AGAIN = b"\n" * 10_000
# So that a loop of prompts or of sleeps is stopped as soon as any other.
_OPERATIONS_OF_A_WAIT = 200


class User(Protocol):
    def reply(self, prompt: str, asker: FrameType, operations_since: int) -> str: ...


class _Screen(io.RawIOBase):
    def __init__(self) -> None:
        self.written = bytearray()
        self.characters = 0
        self.on_write: Callable[[int, FrameType], None] | None = None

    def fileno(self) -> int:
        return _STDOUT

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if len(self.written) > OUTPUT_BYTES:
            raise LimitExceeded("output")
        if self.on_write:
            self.on_write(self.characters, sys._getframe(1))
        self.written += data
        self.characters += len(bytes(data).decode("utf-8", "replace"))
        return len(data)

    def close(self) -> None:
        """Stay open: a student's own wrapper closes us when it is thrown away."""


class Environment:
    """Takes over this process's input, output, sleep and randomness."""

    def __init__(
        self,
        new_user: Callable[[], User],
        on_unwanted_call: Callable[[str, FrameType], None],
    ) -> None:
        """`on_unwanted_call` hears of each call of a function that tests do better without."""
        self._new_user = new_user
        self._on_unwanted_call = on_unwanted_call
        self.questions = self._left_at_reply = 0
        self._screen = _Screen()
        self._stream = self._new_stream()
        self._seed = random.seed
        builtins.input = self._input
        self._real_open = open
        vars(builtins)["open"] = vars(io)["open"] = self._open
        _count_threads_apart()
        sys.breakpointhook = lambda *_, **__: self.note_a_call("breakpoint")
        sys.argv = ["war.py"]
        time.sleep = self._sleep
        os.system = lambda command: 0  # Students clear the screen this way.
        subprocess.call = _skipping_clear(subprocess.call, 0)
        subprocess.run = _skipping_clear(
            subprocess.run, subprocess.CompletedProcess("", 0)
        )
        os.get_terminal_size = lambda *_: os.terminal_size((80, 24))
        os._exit = _exit
        _make_all_randomness_follow_the_seed()
        self.reset()

    def reset(self, seed: int = 0) -> None:
        self._screen.written.clear()
        self._screen.characters = 0
        if sys.stdout is not self._stream or sys.stderr is not self._stream:
            self._stream = sys.stdout = sys.stderr = self._new_stream()
            vars(sys).update(__stdout__=self._stream, __stderr__=self._stream)
        sys.stdin = io.TextIOWrapper(io.BytesIO(_ENTER_AGAIN_AND_AGAIN), "utf-8")
        self._user = self._new_user()
        self.questions = 0
        self._seed(seed)

    @property
    def printed_length(self) -> int:
        return self._screen.characters

    @contextlib.contextmanager
    def hearing_prints(
        self, listener: Callable[[int, FrameType], None]
    ) -> Iterator[None]:
        """Tell `listener` where in the output each write begins, and who made it."""
        self._screen.on_write = listener
        try:
            yield
        finally:
            self._screen.on_write = None

    def _open(self, file: Any, mode: str = "r", *given: Any, **named: Any) -> Any:
        """Students reopen their output to change its encoding."""
        if type(file) is int and file in (_STDOUT, 2) and "w" in mode:
            return self._screen if "b" in mode else self._new_stream()
        return self._real_open(file, mode, *given, **named)

    def printed(self) -> str:
        return self._screen.written.decode("utf-8", "replace")

    def _new_stream(self) -> io.TextIOWrapper:
        screen: Any = self._screen
        return io.TextIOWrapper(screen, "utf-8", "replace", "\n", write_through=True)

    def note_a_call(self, function: str) -> FrameType:
        frame = sys._getframe(2)
        self._on_unwanted_call(function, frame)
        return frame

    def _sleep(self, seconds: Any, /) -> None:
        self.note_a_call("sleep")
        counter.charge(_OPERATIONS_OF_A_WAIT)

    def _input(self, prompt: object = "", /) -> str:
        frame = self.note_a_call("input")
        self.questions += 1
        print(prompt)
        asked = str(prompt) or self._screen.written[-200:].decode("utf-8", "replace")
        operations = self._left_at_reply - counter.operations_left
        counter.charge(_OPERATIONS_OF_A_WAIT)
        self._left_at_reply = counter.operations_left
        return self._user.reply(asked.strip().rpartition("\n")[2], frame, operations)


def _skipping_clear(real: Any, done: object) -> Any:
    def call(command: object, *arguments: Any, **named: Any) -> object:
        clears = re.fullmatch(r"\W*(cls|clear)\W*", str(command))
        return done if clears else real(command, *arguments, **named)

    return call


def _count_threads_apart() -> None:
    start = threading.Thread.start
    started: set[threading.Thread] = set()

    def counted_start(thread: threading.Thread) -> None:
        vars(builtins).update(
            {TURN: counter.turn_in_any_thread, ENTER: counter.enter_in_any_thread}
        )
        thread.daemon = True
        counter.current_threads.add(thread)
        # From Python 3.13, one that has ended keeps its stack until it is joined.
        for ended in [other for other in list(started) if not other.is_alive()]:
            started.discard(ended)
            ended.join()
        start(thread)
        started.add(thread)

    threading.Thread.start = counted_start  # type: ignore[method-assign,assignment]


def _exit(status: int) -> NoReturn:
    raise SystemExit(status)


def _make_all_randomness_follow_the_seed() -> None:
    """Cover `Random()`, `SystemRandom`, `os.urandom`, `seed()` and `seed(time.time())` too."""
    shared: random.Random = vars(random)["_inst"]
    real_seed = random.Random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        if a is None or _is_the_time(a):
            a = shared.getrandbits(64)
        real_seed(self, a, version)

    random.Random.seed = seed  # type: ignore[method-assign]
    random.seed = shared.seed
    vars(random)["_urandom"] = vars(os)["urandom"] = shared.randbytes


def _is_the_time(seed: object) -> bool:
    return isinstance(seed, int | float) and any(
        abs(seed - time.time() * scale) < 600 * scale for scale in (1, 1e3, 1e6, 1e9)
    )

"""Single keys from the terminal, and a pager that is steered by them."""

import contextlib
import importlib
import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterator

import click

from kata.common import interrupts
from kata.common.terminal import Row, show

# Returns the key that is waiting, or "" if there is none.
Poll = Callable[[], str]
_BACK = ("b", "\x1b[A", "\x1b[5~", "\x1bOA", "\xe0H", "\xe0I")


@contextlib.contextmanager
def keyboard() -> Iterator[Poll | None]:
    """Yield None where there is no terminal to read."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        yield None
    elif sys.platform == "win32":
        yield _poll_windows
    else:
        with _unbuffered() as poll:
            yield poll


def page(rows: list[Row], next_key: Callable[[], str]) -> str:
    """Show the rows a screen at a time. Returns the key that ended it, "" for none."""
    top = 0
    while True:
        height = max(shutil.get_terminal_size().lines - 2, 5)
        is_last = top + height >= len(rows)
        moves = ["b back"] if top else []
        if not is_last:
            moves.append("Space more")
        click.clear()
        show(
            [*rows[top : top + height], Row("   ".join([*moves, "q close"]), "reverse")]
        )
        key = next_key()
        if key in _BACK:
            top = max(top - height, 0)
        elif is_last or not key or key.isalpha() or key == "\x1b":
            return key
        else:
            top += height


def show_paged(rows: list[Row]) -> None:
    """For a command: page only what does not fit the terminal."""
    with keyboard() as poll:
        if poll is None or len(rows) < shutil.get_terminal_size().lines:
            show(rows)
        else:
            page(rows, lambda: wait_for_a_key(poll, threading.Event()))


def wait_for_a_key(poll: Poll, instead: threading.Event) -> str:
    while not (key := poll()) and not instead.is_set():
        instead.wait(0.03)
        interrupts.check()
    return key


def _poll_windows() -> str:
    console = importlib.import_module("msvcrt")
    key = console.getwch() if console.kbhit() else ""
    return "\xe0" + console.getwch() if key in ("\x00", "\xe0") else key.lower()


@contextlib.contextmanager
def _unbuffered() -> Iterator[Poll]:
    assert sys.platform != "win32"
    import select
    import termios
    import tty

    terminal = sys.stdin.fileno()
    usual = termios.tcgetattr(terminal)

    def is_ours() -> bool:
        with contextlib.suppress(OSError):
            return os.tcgetpgrp(terminal) == os.getpgrp()
        return False

    def poll() -> str:
        if not is_ours():  # In the background, touching the terminal would stop us.
            return ""
        # Also after Ctrl+Z and `fg`.
        if termios.tcgetattr(terminal)[3] & termios.ICANON:
            tty.setcbreak(terminal, termios.TCSANOW)
        if not select.select([terminal], [], [], 0)[0]:
            return ""
        key = os.read(terminal, 1).decode(errors="replace").lower()
        if key == "\x1b" and select.select([terminal], [], [], 0)[0]:
            key += os.read(terminal, 8).decode(errors="replace")
        return key

    try:
        yield poll
    finally:
        if is_ours():
            termios.tcsetattr(terminal, termios.TCSANOW, usual)

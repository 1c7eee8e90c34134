"""Writing to a terminal: plain enough for any code page, and never steered by users' text."""

import contextlib
import io
import json
import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from kata.results import Json
from kata.text import printable, shorten

if TYPE_CHECKING:
    from rich.console import Console

WIDTH = 79
_REDRAW_SECONDS = 0.1


def tolerate_any_code_page() -> None:
    for stream in (sys.__stdout__, sys.__stderr__):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


@cache
def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console  # Slow to import, and not always needed.

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


class Row(NamedTuple):
    """One line of a screen."""

    text: str
    style: str = ""
    # It carries on the row before it.
    is_wrapped: bool = False


def rows_of(text: str, style: str = "", *, indent: int = 0, hang: int = 0) -> list[Row]:
    """Return a paragraph, wrapped. Line breaks in the text are kept."""
    rows = []
    for line in printable(text).expandtabs(4).split("\n"):
        own_indent = len(line) - len(line.lstrip(" "))
        wrapped = textwrap.wrap(
            line,
            WIDTH,
            initial_indent=" " * indent,
            subsequent_indent=" " * (indent + hang + min(own_indent, 20)),
            break_on_hyphens=False,
        )
        rows += [Row(each, style, n > 0) for n, each in enumerate(wrapped or [""])]
    return rows


def verbatim(text: str, style: str = "") -> Row:
    """Return a line of code, which wrapping would spoil, cut to fit."""
    return Row(shorten(printable(text).expandtabs(4), WIDTH), style)


def show(rows: Iterable[Row]) -> None:
    for row in rows:
        say_verbatim(row.text, row.style)


def say(text: str = "", style: str = "", *, indent: int = 0, hang: int = 0) -> None:
    show(rows_of(text, style, indent=indent, hang=hang))


def say_verbatim(text: str, style: str = "") -> None:
    """Print a path or a command whole, so that it can be copied."""
    if style and sys.stdout.isatty():
        console().print(printable(text), style=style, soft_wrap=True)
    else:
        print(printable(text), flush=True)


def say_json(data: Json) -> None:
    print(json.dumps(data, indent=2))


def bar(share: float, width: int) -> str:
    filled = round(share * width)
    return "#" * filled + "-" * (width - filled)


@contextlib.contextmanager
def busy(text: str) -> Iterator[None]:
    """Show a line on a terminal until the work is done."""
    if sys.stdout.isatty():
        print(text, end="\r", flush=True)
    try:
        yield
    finally:
        if sys.stdout.isatty():
            print(" " * len(text), end="\r", flush=True)


@contextlib.contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a function of (done, total). The bar shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    # No refreshing thread: the judge forks, and threads do not survive that well.
    with Progress(
        label,
        BarColumn(),
        MofNCompleteColumn(),
        console=console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as progress:
        task, drawn_at = progress.add_task(label, total=None), 0.0

        def update(done: int, total: int) -> None:
            nonlocal drawn_at
            if time.monotonic() - drawn_at > _REDRAW_SECONDS:
                drawn_at = time.monotonic()
                progress.update(task, completed=done, total=total, refresh=True)

        yield update

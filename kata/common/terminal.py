"""Writing to a terminal: plain enough for any code page, and never steered by users' text."""

import contextlib
import io
import json
import os
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

import click

from kata.common.formats import Json
from kata.common.text import printable, shorten

WIDTH = 79


def tolerate_any_code_page() -> None:
    for stream in (sys.__stdout__, sys.__stderr__):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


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


def whole(text: str) -> list[Row]:
    """Return a line of output over as many rows as this terminal needs for it."""
    width = max(shutil.get_terminal_size().columns, WIDTH + 1)
    line = printable(text).expandtabs(4)
    return [Row(line[at : at + width]) for at in range(0, len(line) or 1, width)]


def show(rows: Iterable[Row]) -> None:
    for row in rows:
        say_verbatim(row.text, row.style)


def say(text: str = "", style: str = "", *, indent: int = 0, hang: int = 0) -> None:
    show(rows_of(text, style, indent=indent, hang=hang))


def say_verbatim(text: str, style: str = "") -> None:
    """Print a path or a command whole, so that it can be copied."""
    looks: Json = {w: True for w in style.split() if w in ("bold", "dim", "reverse")}
    colour = next((word for word in style.split() if word not in looks), None)
    is_plain = (
        not style or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    )
    click.echo(
        printable(text) if is_plain else click.style(printable(text), colour, **looks)
    )


def say_json(data: Mapping[str, object]) -> None:
    print(json.dumps(data, indent=2))


def bar(share: float, width: int) -> str:
    filled = round(share * width)
    return "#" * filled + "-" * (width - filled)


@contextlib.contextmanager
def busy(label: str) -> Iterator[Callable[[int, int], None]]:
    """Show a line on a terminal until the work is done. Yields a function of (done, total)."""

    def draw(line: str) -> None:
        if sys.stderr.isatty():
            print(line.ljust(WIDTH), end="\r", file=sys.stderr, flush=True)

    draw(f"{label}...")
    try:
        yield lambda done, total: draw(
            f"{label} [{bar(done / total, 30)}] {done}/{total}"
        )
    finally:
        draw("")

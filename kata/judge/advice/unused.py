"""Code that does nothing."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from kata.judge.advice.rules import Found, rule
from kata.judge.advice.their_code import TheirCode, owner_of, place_in
from kata.judge.flakes import flaws_in
from kata.judge.syntax import blocks_in, quoted
from kata.war.promised_names import PROMISED_NAMES

_MOVE = "delete dead code"


@rule("unused", _MOVE, worth=34)
def unused_variable(code: TheirCode) -> Iterator[Found]:
    """A reader will look for where it matters, and find nothing."""
    for function in code.program:
        for line, name in flaws_in(function.source, "UnusedVariable"):
            if line in function.lines:
                yield Found(
                    replace(place_in(function.source, line), function=function.name),
                    f"`{name}` is given a value that nothing uses.",
                    "delete it. If its line makes a call that matters, keep the call.",
                    about=name,
                )


@rule("unused", _MOVE, worth=22)
def unused_import(code: TheirCode) -> Iterator[Found]:
    """A reader will look for where it matters, and find nothing."""
    # A stub may need it later, and a test may use it through this file.
    if any(each.is_stub for each in code.outline.program):
        return
    for source in code.submission.code:
        for line, name in flaws_in(source, "UnusedImport"):
            last = name.rpartition(".")[2]
            if last.isidentifier() and not (
                code.mentions[last] or last in PROMISED_NAMES
            ):
                yield Found(
                    place_in(source, line),
                    f"`{name}` is imported, and never used.",
                    "delete that import.",
                    about=name,
                )


@rule("unused", _MOVE, worth=40)
def unused_function(code: TheirCode) -> Iterator[Found]:
    """Code that never runs still has to be read, and may be wrong unnoticed."""
    for function in code.program:
        name = function.node.name
        is_called_by_others = name in PROMISED_NAMES or name.startswith("__")
        if not (
            is_called_by_others or function.node.decorator_list or code.mentions[name]
        ):
            yield Found(
                function.place(),
                f"Nothing calls `{name}`: neither your program nor your tests.",
                "delete it, unless your assignment asks for it.",
                about=name,
            )


@rule("unused", _MOVE, worth=30)
def unused_attribute(code: TheirCode) -> Iterator[Found]:
    """A reader will look for where it matters, and find nothing."""
    for (owner, name), (function, node) in code.attributes.items():
        uses = code.uses_of_attribute(name)
        is_read = any(
            not isinstance(getattr(each, "ctx", None), ast.Store) for each in uses
        )
        # The method that will read it may not be written yet.
        is_unfinished = any(
            d.is_stub and owner_of(d) == owner for d in code.outline.program
        )
        if not (is_read or is_unfinished or name in PROMISED_NAMES):
            yield Found(
                function.place(node),
                f"{quoted(node)} is set, and never read.",
                "delete the lines that set it.",
                about=name,
            )


@rule("unused", _MOVE, worth=36)
def unreachable_line(code: TheirCode) -> Iterator[Found]:
    """A reader takes it that every line can run."""
    for function in code.program:
        for last, never in (p for b in blocks_in(function.body) for p in pairwise(b)):
            if isinstance(last, ast.Return | ast.Raise | ast.Break | ast.Continue):
                yield Found(
                    function.place(never),
                    f"This line never runs, because line {last.lineno} leaves first.",
                    "delete it.",
                )

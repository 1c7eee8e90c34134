"""Turning an exception into facts, while its objects are still alive."""

import ast
import contextlib
import dis
import re
from dataclasses import replace
from types import FrameType, TracebackType

from kata.author import Failed, NeedsReview, show
from kata.judge import private
from kata.judge.facts import Failure, Kind, Owner, Place, Value
from kata.runner import meter
from kata.runner.limits import CHECK_STEPS
from kata.runner.loader import Loader, Span
from kata.submission import Source
from kata.text import shorten

_LONGEST_CHAIN = 20
_KINDS: dict[type[BaseException], Kind] = {
    meter.LimitExceeded: "limit",
    NotImplementedError: "stub",
    SystemExit: "exit",
    MemoryError: "memory",
    ModuleNotFoundError: "missing module",
    ImportError: "missing import",
}


def place_at(source: Source, line: int, function: str = "") -> Place:
    code = source.lines[line - 1] if 0 < line <= len(source.lines) else ""
    return Place(source.name, line, code.strip()[:200], function)


def failure_of(error: BaseException, loader: Loader) -> Failure:
    visited = sorted({name.partition(".")[2] for name in meter.visited})
    meter.allow(CHECK_STEPS)  # Describing it may run the student's __str__.
    if isinstance(error, NeedsReview):
        return Failure("review", story=str(error))
    if isinstance(error, Failed):
        cause = error.__cause__
        failure = failure_of(cause, loader) if cause else Failure("expectation")
        source = loader.source_at(error.at[0]) if error.at else None
        at = place_at(source, *error.at[1:]) if source and error.at else None
        story = str(error).removesuffix(error.advice).strip()
        return replace(
            failure,
            story=story,
            advice=error.advice,
            about=error.about,
            waits_for=[*error.waits_for],
            options=[*error.options],
            at=at,
            visited=visited,
        )
    entries = _entries(error.__traceback__)
    theirs = [
        (source, entry.tb_lineno, entry.tb_frame.f_code.co_qualname)
        for entry in entries
        if (source := loader.source_at(entry.tb_frame.f_code.co_filename))
    ]
    del theirs[_LONGEST_CHAIN // 2 : -_LONGEST_CHAIN // 2]
    failure = Failure(
        next((kind for cls, kind in _KINDS.items() if isinstance(error, cls)), "crash"),
        call=next(
            (
                _as_called(entry.tb_frame)
                for entry in entries
                if loader.is_program(code := entry.tb_frame.f_code)
                and "<" not in code.co_name
            ),
            "",
        ),
        visited=visited,
        error=type(error).__name__,
        chain=[place_at(*frame) for frame in theirs],
    )
    with contextlib.suppress(BaseException):  # It may be theirs, and broken itself.
        failure = replace(failure, message=_tidy(str(error)))
        failure = _with_details(failure, error, loader)
    raised_in = entries[-1].tb_frame.f_code.co_filename if entries else ""
    if isinstance(error, NameError) and raised_in.startswith(private.PREFIX):
        return replace(failure, kind="broken check")
    return failure


def failed_assertion(error: BaseException, loader: Loader) -> Failure:
    failure = replace(failure_of(error, loader), kind="assertion")
    if not isinstance(error, AssertionError) or not failure.chain:
        return failure
    place = failure.chain[-1]
    source = next(s for s in reversed(loader.sources) if s.name == place.file)
    # An assertion of several lines is recorded under its first.
    line = loader.seen[-1][0] if loader.seen else 0
    is_this_one = any(
        s[0] <= place.line <= s[2] or line == place.line for _, s, _ in loader.seen
    )
    latest = {s: value for at, s, value in loader.seen if at == line and is_this_one}
    return replace(
        failure,
        values=[
            Value(_segment(source, span), show(value), type(value).__name__)
            for span, value in latest.items()
        ],
        values_are_one_object=len(set(map(id, latest.values()))) == 1,
        difference=_first_difference(*latest.values()) if len(latest) == 2 else [],
    )


def _with_details(failure: Failure, error: BaseException, loader: Loader) -> Failure:
    match error:
        case SyntaxError() if source := loader.source_at(error.filename or ""):
            chain = [place_at(source, error.lineno or 0)]
            return replace(failure, kind="syntax", message=str(error.msg), chain=chain)
        case meter.LimitExceeded() if source := loader.source_at(error.file):
            return replace(failure, endless_loop=place_at(source, error.line))
        case meter.LimitExceeded():
            return replace(failure, by_the_clock=error.limit == "time")
        case AttributeError(name=str(name)) if error.obj is not None:
            return replace(failure, name=name, owner=_owner(error.obj))
        case ModuleNotFoundError(name=str(name)) | NameError(name=str(name)):
            return replace(failure, name=name)
        case ImportError() if found := re.search(r"import name '(\w+)'", str(error)):
            return replace(
                failure, name=found[1]
            )  # Python 3.11 tells it only this way.
        case LookupError(argname=str(name)):  # type: ignore[misc]
            return replace(failure, kind="missing fixture", name=name)
    return failure


def _owner(thing: object) -> Owner:
    cls = thing if isinstance(thing, type) else type(thing)
    own = [*map(str, getattr(thing, "__dict__", ()))]
    return Owner(
        cls.__name__, cls.__module__ == "builtins", [*map(str, vars(cls))], own
    )


def _tidy(message: str) -> str:
    """Drop what differs from run to run: addresses and the scratch folder."""
    message = re.sub(r" at 0x[0-9a-fA-F]+| \([^()]*[/\\]\w+\.py\)", "", message)
    return shorten(message.strip().split("\n")[0], 300)


def _entries(entry: TracebackType | None) -> list[TracebackType]:
    entries = []
    while entry:
        entries.append(entry)
        entry = entry.tb_next
    return entries


def _as_called(frame: FrameType) -> str:
    """Return a call such as `Deck.deal(27)`. What may have changed since is only named."""
    code = frame.f_code
    stores = (
        i for i in dis.get_instructions(code) if i.opname.startswith("STORE_FAST")
    )
    rebound = " ".join(str(instruction.argval) for instruction in stores)
    arguments = [
        repr(value) if type(value) in (int, str) and name not in rebound else name
        for name in code.co_varnames[1 : code.co_argcount]
        for value in [frame.f_locals.get(name)]
    ]
    return f"{code.co_qualname.removesuffix('.__init__')}({', '.join(arguments)})"


def _first_difference(one: object, other: object) -> list[str]:
    if type(one) is not list or type(other) is not list or len(one + other) < 12:
        return []
    for index, pair in enumerate(zip(one, other, strict=False)):
        if show(pair[0]) != show(pair[1]):
            return [str(index), *map(show, pair)]
    end = min(len(one), len(other))
    rest = [show(side[end]) if side[end:] else "nothing" for side in (one, other)]
    return [str(end), *rest] if len(one) != len(other) else []


def _segment(source: Source, span: Span) -> str:
    node = ast.Pass()
    node.lineno, node.col_offset, node.end_lineno, node.end_col_offset = span
    return shorten(
        " ".join((ast.get_source_segment(source.text, node) or "").split()), 70
    )

"""Turning an exception into facts, while its objects are still alive."""

import contextlib
import dis
import re
import traceback
from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest
from types import FrameType

from kata.author import Failed, NeedsReview, show
from kata.common.text import shorten
from kata.judge import private
from kata.judge.facts import Failure, Kind, Owner, Place, Value
from kata.runner import counter
from kata.runner.limits import CHECK_OPERATIONS
from kata.runner.loader import Loader, Span
from kata.runner.outcome import Outcome
from kata.submission import MAIN_MODULE, Source

_LONGEST_CHAIN = 20
_KINDS: dict[type[BaseException], Kind] = {
    counter.LimitExceeded: "limit",
    NotImplementedError: "stub",
    SystemExit: "exit",
    MemoryError: "memory",
    ModuleNotFoundError: "missing module",
    ImportError: "missing import",
}


def place_at(source: Source, line: int, function: str = "") -> Place:
    code = source.lines[line - 1] if 0 < line <= len(source.lines) else ""
    return Place(source.name, line, code.strip()[:200], function)


def failure_in(outcome: Outcome, loader: Loader, printed: str = "") -> Failure:
    """Describe a run that has only just failed."""
    assert outcome.error
    failure = failure_of(outcome.error, loader)
    if outcome.result == "assertion":
        failure = _with_values(
            replace(failure, kind="assertion"), outcome.error, loader
        )
    tried = f"{failure.owner.class_name}.{failure.name}" if failure.owner else ""
    reached = [*names_of(outcome.reached), tried, failure.miscalled]
    output = "\n".join(printed[-400:].splitlines()[-3:])
    return replace(failure, reached=[*filter(None, reached)], output=output)


def names_of(reached: Iterable[str]) -> list[str]:
    """Return "Deck.get" for "war.Deck.get"."""
    return [name.partition(".")[2] for name in reached if " " not in name]


def failure_of(error: BaseException, loader: Loader) -> Failure:
    counter.allow(CHECK_OPERATIONS)  # Describing it may run the student's __str__.
    if isinstance(error, NeedsReview):
        return Failure("review", story=str(error))
    if isinstance(error, Failed):
        cause = error.__cause__
        failure = failure_of(cause, loader) if cause else Failure("expectation")
        source = loader.source_at(error.at[0]) if error.at else None
        return replace(
            failure,
            story=error.story,
            advice=error.advice,
            about=error.about,
            waits_for=[*error.waits_for],
            at=place_at(source, *error.at[1:]) if source and error.at else None,
        )
    frames = list(traceback.walk_tb(error.__traceback__))
    theirs = [
        (source, line, frame.f_code.co_qualname)
        for frame, line in frames
        if (source := loader.source_at(frame.f_code.co_filename))
    ]
    del theirs[_LONGEST_CHAIN // 2 : -_LONGEST_CHAIN // 2]
    calls = (f for f, _ in frames if "<" not in f.f_code.co_name)
    failure = Failure(
        next((kind for cls, kind in _KINDS.items() if isinstance(error, cls)), "crash"),
        call=next((_as_called(f) for f in calls if loader.is_program(f.f_code)), ""),
        error=type(error).__name__,
        chain=[place_at(*frame) for frame in theirs],
    )
    with contextlib.suppress(BaseException):  # It may be theirs, and broken itself.
        failure = replace(failure, message=_tidy(str(error)))
        failure = _with_details(failure, error, loader)
    raised_in = frames[-1][0].f_code.co_filename if frames else ""
    if isinstance(error, NameError) and raised_in.startswith(private.PREFIX):
        return replace(failure, kind="broken check")
    return failure


def _with_values(failure: Failure, error: BaseException, loader: Loader) -> Failure:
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
        case counter.LimitExceeded() if source := loader.source_at(error.file):
            return replace(failure, endless_loop=place_at(source, error.line))
        case counter.LimitExceeded():
            return replace(failure, by_the_clock=error.limit == "time")
        case AttributeError(name=str(name)) if error.obj is not None:
            return replace(failure, name=name, owner=_owner(error.obj))
        case ModuleNotFoundError(name=str(name)) | NameError(name=str(name)):
            return replace(failure, name=name)
        case ImportError() if found := re.search(r"import name '(\w+)'", str(error)):
            return replace(failure, name=found[1])
        case LookupError(argname=str(name)):  # type: ignore[misc]
            return replace(failure, kind="missing fixture", name=name)
    return failure


def _owner(thing: object) -> Owner:
    cls = thing if isinstance(thing, type) else type(thing)
    names = [str(name) for name in (*vars(cls), *getattr(thing, "__dict__", ()))]
    public = [name for name in names if not name.startswith("__")]
    if getattr(thing, "__name__", "") == MAIN_MODULE:
        return Owner(MAIN_MODULE, False, public)
    return Owner(cls.__name__, cls.__module__ == "builtins", public)


def _tidy(message: str) -> str:
    """Drop what differs from run to run: addresses and the scratch folder."""
    message = re.sub(r" at 0x[0-9a-fA-F]+| \([^()]*[/\\]\w+\.py\)", "", message)
    return shorten(message.strip().split("\n")[0], 300)


def _as_called(frame: FrameType) -> str:
    """Return a call such as `Deck.deal(27)`. What may have changed since is only named."""
    code = frame.f_code
    stores = [i.argval for i in dis.get_instructions(code) if "STORE_FAST" in i.opname]
    first = 1 if "." in code.co_qualname else 0  # A method's first is `self`.
    arguments = []
    for name in code.co_varnames[first : code.co_argcount]:
        value = frame.f_locals.get(name)
        is_as_given = type(value) in (int, str) and name not in str(stores)
        arguments.append(repr(value) if is_as_given else name)
    return f"{code.co_qualname.removesuffix('.__init__')}({', '.join(arguments)})"


def _first_difference(one: object, other: object) -> list[str]:
    """Only for lists that are too long to show."""
    if not (type(one) is type(other) is list and show(one + other).endswith("...")):
        return []
    pairs = zip_longest(map(show, one), map(show, other), fillvalue="nothing")
    return next(([str(i), a, b] for i, (a, b) in enumerate(pairs) if a != b), [])


def _segment(source: Source, span: Span) -> str:
    first, start, last, end = span
    lines = [line.encode() for line in source.lines[first - 1 : last]]
    lines[-1] = lines[-1][:end]
    lines[0] = lines[0][start:]
    return shorten(" ".join(b" ".join(lines).decode(errors="replace").split()), 70)

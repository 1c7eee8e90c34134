"""Turning an exception into facts, while its objects are still alive."""

import ast
import contextlib
import itertools
import linecache
import re
from collections.abc import Mapping
from dataclasses import replace
from types import TracebackType

from kata import course
from kata.author import Failed, NeedsReview, show
from kata.judge.catalog import PRIVATE_PREFIX
from kata.judge.facts import Failure, Kind, Owner, Place, Value
from kata.judge.jobs.stand_ins import REFERENCE_FILE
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
    meter.allow(CHECK_STEPS)  # Describing it may run the student's __str__.
    if isinstance(error, NeedsReview):
        return Failure("review", story=str(error))
    if isinstance(error, Failed):
        cause = error.__cause__
        failure = failure_of(cause, loader) if cause else Failure("expectation")
        return replace(failure, story=str(error))
    entries = _entries(error.__traceback__)
    theirs = [
        (source, entry.tb_lineno, entry.tb_frame.f_code.co_qualname)
        for entry in entries
        if (source := loader.source_at(entry.tb_frame.f_code.co_filename))
    ]
    del theirs[_LONGEST_CHAIN // 2 : -_LONGEST_CHAIN // 2]
    failure = Failure(
        next((kind for cls, kind in _KINDS.items() if isinstance(error, cls)), "crash"),
        call=_call_made_by_a_check(entries),
        error=type(error).__name__,
        chain=[place_at(*frame) for frame in theirs],
    )
    with contextlib.suppress(BaseException):  # It may be theirs, and broken itself.
        failure = replace(failure, message=_tidy(str(error)))
        failure = _with_details(failure, error, loader)
    raised_in = entries[-1].tb_frame.f_code.co_filename if entries else ""
    if isinstance(error, NameError) and raised_in.startswith(PRIVATE_PREFIX):
        return replace(failure, kind="broken check")
    return failure


def failed_assertion(error: BaseException, loader: Loader) -> Failure:
    failure = replace(failure_of(error, loader), kind="assertion")
    if not isinstance(error, AssertionError) or not failure.chain:
        return failure
    place = failure.chain[-1]
    source = next(s for s in reversed(loader.sources) if s.name == place.file)
    latest = {span: value for line, span, value in loader.seen if line == place.line}
    return replace(
        failure,
        values=[
            Value(_segment(source, span), show(value), type(value) is list)
            for span, value in latest.items()
        ],
        values_are_one_object=len(set(map(id, latest.values()))) == 1,
    )


def _with_details(failure: Failure, error: BaseException, loader: Loader) -> Failure:
    match error:
        case SyntaxError() if source := loader.source_at(error.filename or ""):
            chain = [place_at(source, error.lineno or 0)]
            return replace(failure, kind="syntax", message=str(error.msg), chain=chain)
        case meter.LimitExceeded() if source := loader.source_at(error.file):
            return replace(failure, endless_loop=place_at(source, error.line))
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


def _call_made_by_a_check(entries: list[TracebackType]) -> str:
    for entry in reversed(entries):
        code = entry.tb_frame.f_code
        # Only the course's own checks: a private check's source stays private.
        is_ours = code.co_filename.startswith(str(course.WAR))
        if is_ours and code.co_filename != REFERENCE_FILE:
            positions = itertools.islice(code.co_positions(), entry.tb_lasti // 2, None)
            line, last_line, start, end = next(positions)
            text = linecache.getline(code.co_filename, line or 0)[start:end]
            # A call that only passes another one on says nothing to a student.
            if line == last_line and re.fullmatch(r"[\w.]+(\([^*]*\))?", text):
                return _with_values(text, entry.tb_frame.f_locals)
    return ""


def _with_values(call: str, variables: Mapping[str, object]) -> str:
    def value(name: re.Match[str]) -> str:
        found = variables.get(name[0])
        return repr(found) if type(found) in (int, str) else name[0]

    function, bracket, arguments = call.replace("war.", "").partition("(")
    return function + bracket + re.sub(r"\b[a-z_]+\b(?![=(\"])", value, arguments)


def _segment(source: Source, span: Span) -> str:
    node = ast.Pass()
    node.lineno, node.col_offset, node.end_lineno, node.end_col_offset = span
    return shorten(
        " ".join((ast.get_source_segment(source.text, node) or "").split()), 70
    )

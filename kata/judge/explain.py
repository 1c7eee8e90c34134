"""Turning an exception into a finding at the student's own line."""

import ast
import itertools
import linecache
import re
import sys
from collections.abc import Mapping
from dataclasses import replace
from types import TracebackType

from kata import course
from kata.author import show
from kata.judge.catalog import PRIVATE_PREFIX
from kata.judge.causes import likely_cause
from kata.judge.stand_ins import REFERENCE_FILE
from kata.results import Finding
from kata.runner import meter
from kata.runner.limits import CHECK_STEPS
from kata.runner.loader import Loader
from kata.submission import Source
from kata.text import shorten

_SYNTAX_ADVICE = [
    (
        r"Missing parentheses in call",
        "This is Python 2. In Python 3, write print(...).",
    ),
    (
        r"multiple exception types",
        "This is Python 2. In Python 3, write `except E as e`.",
    ),
    (r"invalid character '[\u2018-\u201d]", "Use straight quotes, not curly ones."),
    (r"tabs and spaces", "Indent with spaces only."),
    (r"indent", "Lines of one block start in the same column, and no block is empty."),
    (r"f-string", "This is Python {}.{}.".format(*sys.version_info)),
    (r"", "Look at that line and the one above for a missing colon, bracket or quote."),
]


def explain(error: BaseException, loader: Loader) -> Finding:
    """Say which call failed, how, and probably why. Never shows a frame of ours."""
    meter.allow(CHECK_STEPS)
    entries = _entries(error.__traceback__)
    if isinstance(error, SyntaxError) and (
        source := loader.source_at(error.filename or "")
    ):
        advice = next(say for key, say in _SYNTAX_ADVICE if re.search(key, error.msg))
        if source.text.startswith("{\\rtf"):
            advice = "The file is rich text. Save it as plain text."
        text = f"Python cannot read this line (SyntaxError: {error.msg}). {advice}"
        return source.finding(text, error.lineno or 0)
    theirs = [
        (source, entry)
        for entry in entries
        if (source := loader.source_at(entry.tb_frame.f_code.co_filename))
    ]
    function = theirs[-1][1].tb_frame.f_code.co_qualname if theirs else ""
    who = _call_made_by_a_check(entries) or ("This line" if theirs else "Your code")
    try:
        text = _what_happened(error, who, function, loader)
    except BaseException:  # The exception may be the student's, with a broken __str__.
        text = f"{who} raised {type(error).__name__}."
    if isinstance(error, meter.Runaway) and (source := loader.source_at(error.file)):
        return source.finding(text, error.line)
    if function.endswith("__init__") and len(theirs) > 1 and _is_refusal(error):
        # A value that is refused is usually the caller's mistake.
        caller, entry = theirs[-2]
        text += f" The call came from {caller.name}, line {entry.tb_lineno}."
    if theirs:
        return theirs[-1][0].finding(text, theirs[-1][1].tb_lineno)
    return Finding(text)


def explain_assertion(error: BaseException, loader: Loader) -> Finding:
    """Say what a failed assertion saw."""
    place = explain(error, loader)
    sources = [s for s in loader.every_source() if s.name == place.file]
    latest = {span: value for line, span, value in loader.seen if line == place.line}
    if not isinstance(error, AssertionError) or not sources:
        latest = {}
    facts = [
        f"{code} is {shown}"
        for span, value in latest.items()
        if (code := _segment(sources[0], span)) != (shown := show(value))
    ]
    text = _tidy(str(error)) or "This assertion failed."
    if facts:
        text = f"{text.rstrip('.')}: {', and '.join(facts)}."
    values = list(latest.values())
    if len(values) == 2 and values[0] is values[1] and type(values[0]) is list:
        text += " Both sides are the very same list. Keep a copy with list(...)."
    elif len(values) == 2 and show(values[0]) == show(values[1]) and "==" in place.code:
        text += " They look alike, but are different objects. Compare their str()."
    return replace(place, text=text)


def is_private_mistake(error: BaseException) -> bool:
    """Whether an instructor's own check has a misspelt name in it."""
    file = _entries(error.__traceback__)[-1].tb_frame.f_code.co_filename
    return isinstance(error, NameError) and file.startswith(PRIVATE_PREFIX)


def at_definition(text: str, about: str, loader: Loader) -> Finding:
    """Return a finding at the `def` of "Class.method", or failing that the `class`."""
    class_name, _, method = about.partition(".")
    for source in loader.submission.code:
        start = re.search(rf"^class +{class_name}\b", source.text, re.M)
        if start:
            body = re.split(r"\nclass ", source.text[start.start() :])[0]
            found = re.search(rf"def +{method} *\(", body) if method else None
            position = start.start() + (found.start() if found else 0)
            return source.finding(text, source.text.count("\n", 0, position) + 1)
    return Finding(text)


def _what_happened(
    error: BaseException, who: str, function: str, loader: Loader
) -> str:
    if isinstance(error, meter.Runaway):
        loop = " Something inside this loop must bring its end nearer."
        return f"{who} {error}, so it was stopped." + (loop if error.line else "")
    if isinstance(error, NotImplementedError) and function:
        return f"`{function}` is still a stub. Replace the `raise` with your own code."
    if isinstance(error, SystemExit):
        return f"{who} ended the whole program. A method should return instead."
    if isinstance(error, MemoryError):
        return f"{who} used up too much memory, so it was stopped."
    if isinstance(error, ModuleNotFoundError):
        return (
            f"The module `{error.name}` is neither installed here nor among your files. "
            "Use only what comes with Python, and hand in every file of your own."
        )
    program = "\n".join(source.text for source in loader.submission.code)
    raised = f"{type(error).__name__}: {_tidy(str(error))}".rstrip(":. ")
    return f"{who} raised {raised}. {likely_cause(error, program)}".strip()


def _is_refusal(error: BaseException) -> bool:
    return isinstance(error, ValueError | TypeError | AssertionError)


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
        if code.co_filename.startswith(PRIVATE_PREFIX):
            return "Your code"  # A private check's source stays private.
        is_ours = code.co_filename.startswith(str(course.WAR))
        if is_ours and code.co_filename != REFERENCE_FILE:
            positions = itertools.islice(code.co_positions(), entry.tb_lasti // 2, None)
            line, last_line, start, end = next(positions)
            text = linecache.getline(code.co_filename, line or 0)[start:end]
            # A call that only passes another one on says nothing to a student.
            if line == last_line and re.fullmatch(r"[\w.]+(\([^*]*\))?", text):
                return f"`{_with_values(text, entry.tb_frame.f_locals)}`"
    return ""


def _with_values(call: str, variables: Mapping[str, object]) -> str:
    def value(name: re.Match[str]) -> str:
        found = variables.get(name[0])
        return repr(found) if type(found) in (int, str) else name[0]

    function, bracket, arguments = call.replace("war.", "").partition("(")
    return function + bracket + re.sub(r"\b[a-z_]+\b(?![=(\"])", value, arguments)


def _segment(source: Source, span: tuple[int, int, int, int]) -> str:
    node = ast.Pass()
    node.lineno, node.col_offset, node.end_lineno, node.end_col_offset = span
    return shorten(
        " ".join((ast.get_source_segment(source.text, node) or "").split()), 70
    )

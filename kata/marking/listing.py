"""A student's files, highlighted, with all that was said of each line."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from kata.common.text import printable
from kata.grading.entries.instructor_entries import InstructorEntry
from kata.grading.grade import Grade
from kata.grading.pages.grouping import alike, comments_at
from kata.judge.outline import Outline
from kata.judge.report_types import CheckJson, ReportJson
from kata.submission import Source, Submission

# Highlighting more would keep the marker waiting.
_LONGEST_HIGHLIGHTED = 100_000


@dataclass
class LineNote:
    kind: Literal["failed", "note", "advice", "comment"]
    text: str
    entry: InstructorEntry | None = None
    # The best advice has 0.
    rank: int = 0


class ListedLine(NamedTuple):
    number: int
    html: Markup
    notes: list[LineNote]


class Listing(NamedTuple):
    # What is about no line.
    notes: list[LineNote]
    files: dict[str, list[ListedLine]]


def listing_of(
    grade: Grade, work: Submission, report: ReportJson, abouts: dict[str, str]
) -> Listing:
    """`abouts` has the method of each check, by its id."""
    notes: dict[tuple[str, int], list[LineNote]] = defaultdict(list)
    for file, line, note in _notes(grade, Outline(work), report, abouts):
        notes[file, line].append(note)
    files = {
        source.name: [
            ListedLine(number, html, notes.pop((source.name, number), []))
            for number, html in enumerate(_highlighted(source), start=1)
        ]
        for source in work.saved_sources
    }
    return Listing([note for rest in notes.values() for note in rest], files)


def _notes(
    grade: Grade, outline: Outline, report: ReportJson, abouts: dict[str, str]
) -> Iterator[tuple[str, int, LineNote]]:
    told = [each for each in report["checks"] if each["status"] in ("fail", "review")]
    for first, *others in alike(told if report["ran"] else []):
        more = f" (and {len(others)} more checks)" if others else ""
        text = f"{first['title']}{more} {first['message']}"
        yield *_place_of(first, outline, abouts), LineNote("failed", text)
    for finding in report["findings"]:
        yield finding["file"], finding["line"], LineNote("note", finding["message"])
    for text in report["notes"]:
        if not any(finding["message"] in text for finding in report["findings"]):
            yield "", 0, LineNote("note", text)
    entries = [e for e in grade.student.entered_with_partners if e.comment.text]
    for rank, advice in enumerate(report["advice"]):
        if advice["message"] not in [entry.comment.text for entry in entries]:
            yield (
                advice["file"],
                advice["line"],
                LineNote("advice", advice["message"], rank=rank),
            )
    lines = {source.name: source.lines for source in outline.submission.sources}
    for entry in entries:
        comment = entry.comment
        if comment.line and not comments_at([comment], lines):
            said = f"In an earlier {comment.file}, at `{comment.code}`: {comment.said}"
            yield "", 0, LineNote("comment", said, entry)
        else:
            yield comment.file, comment.line, LineNote("comment", comment.said, entry)


def _place_of(
    check: CheckJson, outline: Outline, abouts: dict[str, str]
) -> tuple[str, int]:
    """Where no line is known to be at fault, it stands beside its method."""
    method = outline.find(abouts.get(check["id"], ""))
    if check["line"] or not method:
        return check["file"], check["line"]
    return method.source.name, method.node.lineno


def _highlighted(source: Source) -> list[Markup]:
    lines = [printable(line) for line in source.text.rstrip().split("\n")]
    text = "\n".join(lines)
    if len(text) <= _LONGEST_HIGHLIGHTED:
        html = highlight(text, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
        return [Markup(line) for line in html.split("\n")[: len(lines)]]
    return [Markup.escape(line) for line in lines]

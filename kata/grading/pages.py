"""The class report and the feedback pages. Everything in them is escaped by default."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from statistics import mean, median

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from kata.grading.grade import Grade
from kata.grading.sheets import number_text
from kata.results import Json
from kata.submission import Submission
from kata.text import printable

_BINS = 10
_MOST_LISTED = 10


@dataclass
class ClassSummary:
    """What the class report needs of each result, so that none has to be kept."""

    grades: list[Grade] = field(default_factory=list)
    failed_checks: Counter[tuple[str, str]] = field(default_factory=Counter)
    missed_bugs: Counter[tuple[str, str]] = field(default_factory=Counter)
    with_tests: int = 0
    left_out: list[tuple[str, str]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def add(self, grade: Grade, report: Json) -> None:
        self.grades.append(grade)
        for check in report["checks"]:
            self.failed_checks[check["subject"], check["title"]] += (
                check["status"] == "fail"
            )
        # Someone with no working tests misses every bug, which says nothing about any.
        if any(bug["caught"] for bug in report["bugs"]):
            self.with_tests += 1
            for bug in report["bugs"]:
                missed = not (bug["caught"] or bug["blocked"])
                self.missed_bugs[bug["subject"], bug["title"]] += missed


def class_page(summary: ClassSummary) -> str:
    grades = summary.grades
    scores, most = [grade.score for grade in grades], grades[0].max_score
    counts = Counter(min(int(score / most * _BINS), _BINS - 1) for score in scores)
    return _template("index.html").render(
        summary=summary,
        most=most,
        mean=mean(scores),
        median=median(scores),
        bins=[(index * most / _BINS, counts[index]) for index in range(_BINS)],
        tallest=max(counts.values()),
        failed=_commonest(summary.failed_checks),
        missed=_commonest(summary.missed_bugs),
        parts=list(grades[0].parts),
    )


def feedback_page(result: Json, submission: Submission) -> str:
    at_line = defaultdict(list)
    failed = [
        check for check in result["checks"] if check["status"] in ("fail", "review")
    ]
    for finding in failed + result["findings"]:
        at_line[finding["file"], finding["line"]].append(finding["message"])
    files = {source.name: source.text for source in reversed(submission.sources)}
    return _template("feedback.html").render(
        result=result,
        files=[
            (name, text.rstrip().split("\n")) for name, text in reversed(files.items())
        ],
        at_line=at_line,
    )


def _commonest(counts: Counter[tuple[str, str]]) -> list[tuple[tuple[str, str], int]]:
    ranked = sorted((+counts).items(), key=lambda item: (-item[1], item[0]))
    return ranked[:_MOST_LISTED]


def _with_code(text: str) -> Markup:
    return Markup(
        re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(printable(text))))
    )


@cache
def _template(name: str) -> Template:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters.update(number=number_text, prose=_with_code)
    return environment.get_template(name)

"""The class report."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean, median

from kata.common.formats import Json
from kata.grading.adjusted_score import Notice
from kata.grading.grade import Grade
from kata.grading.pages import template
from kata.grading.student import Student

_BINS = 10
_MOST_LISTED = 10


@dataclass
class Summary:
    """What the class report needs of each result, so that none has to be kept."""

    # What the scores are for.
    scope: str = ""
    # A question about the whole class is open, so no score is final.
    all_wait: bool = False
    grades: list[Grade] = field(default_factory=list)
    failed_checks: Counter[tuple[str, str]] = field(default_factory=Counter)
    missed_bugs: Counter[tuple[str, str]] = field(default_factory=Counter)
    with_tests: int = 0
    graded_afresh: int = 0
    # What was written, by what it is for.
    files: dict[str, Path] = field(default_factory=dict)
    left_out: list[tuple[str, str]] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    # Two students, what is alike, and the page that shows it.
    copies: list[tuple[Student, Student | str, str, str]] = field(default_factory=list)

    @property
    def to_look_at(self) -> list[Grade]:
        """Those whom the gradebook waits for come first."""
        found = [g for g in self.grades if g.attention and not g.is_settled]
        return sorted(found, key=lambda grade: not grade.is_held_back)

    @property
    def chores(self) -> list[Notice]:
        return [notice for notice in self.notices if notice.is_to_do]

    @property
    def for_information(self) -> list[Notice]:
        return [notice for notice in self.notices if not notice.is_to_do]

    def to_do(self, text: str, listed: list[Student] | None = None) -> None:
        if listed != []:
            self.notices.append(Notice(text, "", True, listed or ()))

    def hold_all(self, question: str) -> None:
        self.all_wait = True
        self.to_do(f"No score is final. {question}")

    def add(self, report: Json) -> None:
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


def class_page(summary: Summary) -> str:
    grades, most = summary.grades, summary.grades[0].max_score
    scores = [grade.score for grade in grades if not grade.is_held_back]
    counts = Counter(min(int(score / most * _BINS), _BINS - 1) for score in scores)
    return template("index.html").render(
        summary=summary,
        open_slugs={grade.student.slug for grade in summary.to_look_at},
        namesakes={
            n for n, count in Counter(g.name for g in grades).items() if count > 1
        },
        most=most,
        final=len(scores),
        mean=mean(scores or [0]),
        median=median(scores or [0]),
        bins=[(index * most / _BINS, counts[index]) for index in range(_BINS)],
        tallest=max(counts.values(), default=1),
        failed=_commonest(summary.failed_checks),
        missed=_commonest(summary.missed_bugs),
        parts=list(grades[0].parts),
        sections=sorted({grade.student.section for grade in grades} - {""}),
    )


def _commonest(counts: Counter[tuple[str, str]]) -> list[tuple[tuple[str, str], int]]:
    ranked = sorted((+counts).items(), key=lambda item: (-item[1], item[0]))
    return ranked[:_MOST_LISTED]

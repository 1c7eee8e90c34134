"""What a run has to tell the instructor, in the terminal and in the class report."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from kata.grading.grade import Grade
from kata.grading.notice import Notice
from kata.grading.pages.grouping import missed_bugs
from kata.grading.student import Student
from kata.judge.report_types import (
    ReportJson,
)


@dataclass
class Summary:
    """It holds only a little of each result, so memory does not grow with a class."""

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

    def to_do(self, text: str) -> None:
        self.notices.append(Notice(text, is_to_do=True))

    def to_do_for(self, students: list[Student], text: str) -> None:
        if students:
            self.notices.append(Notice(text, is_to_do=True, listed=students))

    def tell_of(self, students: list[Student], text: str) -> None:
        if students:
            self.notices.append(Notice(text, listed=students))

    def hold_all(self, question: str) -> None:
        self.all_wait = True
        self.to_do(f"No score is final. {question}")

    def add(self, report: ReportJson) -> None:
        for check in report["checks"]:
            if check["status"] == "fail":
                self.failed_checks[check["subject"], check["title"]] += 1
        # Someone with no working tests misses every bug, which says nothing about any.
        if any(bug["caught"] for bug in report["bugs"]):
            self.with_tests += 1
            for bug in missed_bugs(report):
                self.missed_bugs[bug["subject"], bug["title"]] += 1

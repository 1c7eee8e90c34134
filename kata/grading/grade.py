"""One student's result: the judge's report, after what people have added to it."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from kata import course
from kata.common.files import write_if_missing
from kata.common.formats import Json
from kata.grading.entries.adjusted_score import adjusted_score, adjusted_status
from kata.grading.pages.history import History, history_in
from kata.grading.results.kept_work import RECORD
from kata.grading.sheets import as_text, csv_bytes
from kata.grading.student import Student
from kata.submission import Submission
from kata.submission.names import plain_stem

_FINAL = ("graded", "adjusted")


@dataclass
class Grade:
    student: Student
    score: float
    max_score: float
    # A part that nobody has marked yet has no score.
    parts: dict[str, float | None]
    # "graded", "adjusted", "could not run", "review", "not graded" or "unmarked".
    status: str
    attention: list[str] = field(default_factory=list)
    # The instructor has looked, so the attention is no longer to do.
    is_settled: bool = False
    # The line that Python refused, and rows of adjustments.csv by what they are for.
    refused_line: str = ""
    rows_to_paste: dict[str, str] = field(default_factory=dict)
    # A copy that the instructor has mended, and that Python still refuses.
    to_mend_again: str = ""
    # The side-by-side pages of what looks copied.
    copy_pages: list[str] = field(default_factory=list)
    page: Path = Path()
    history: History | None = None

    @property
    def name(self) -> str:
        return self.student.shown_name

    @property
    def is_late_and_unanswered(self) -> bool:
        """A row that settles another question says nothing of lateness, unless it does."""
        return self.student.late == "yes" and not any(
            each.points
            or each.is_about_lateness
            or (each.settles_a_review and not self.attention)
            for each in self.student.adjustments
        )

    @property
    def is_held_back(self) -> bool:
        """Whether the gradebook has to wait for the instructor."""
        return self.status not in _FINAL


def grade_of(student: Student, report: Json, work: Submission, all_wait: bool) -> Grade:
    """With `all_wait`, a question about the whole class is open."""
    own, most = student.adjustments, report["max_score"]
    doubts = _doubts(student.source, report, work) if report["ran"] else []
    doubts += student.source.to_accept
    status = "graded"
    if work.refused or report["held_back"]:
        status = "not graded"
    elif report["unusable"] or not report["ran"]:
        status = "could not run"
    elif doubts or report["refused_line"] or report["needs_review"]:
        status = "review"
    attention = doubts + report["attention"] + student.doubts
    is_settled = any(each.settles_a_review for each in own)
    if is_settled:
        attention = [f"Adjusted since: {reason}" for reason in attention]
    if any((each.score or 0) > most for each in own):
        student.questions.append("Their score is above the maximum. Use points.")
    status = adjusted_status(status, own)
    has_work = not student.source.is_absent or any(each.file for each in own)
    needs_marks = has_work and all(each.score is None for each in own)
    if student.questions:
        status = "review"
    elif status in _FINAL and needs_marks and report["unmarked"]:
        status = "unmarked"
    elif status in _FINAL and all_wait:
        status = "review"
    parts = {name: part["score"] for name, part in report["parts"].items()}
    return Grade(
        student,
        adjusted_score(report["score"], own),
        most,
        parts | dict.fromkeys(report["unmarked"]),
        status,
        student.questions + attention,
        is_settled and not student.questions,
        history=None if student.partner else history_in(work.history),
    )


def offer_rows(grade: Grade, report: Json, work: Submission, out: Path) -> None:
    """Give a grade the rows that would settle it, and a copy to mend if Python refused."""
    student, place = grade.student, report["refused_line"] or {}
    is_open = not (grade.is_settled or grade.status == "unmarked")
    if not is_open or student.questions or student.partner:
        return
    grade.refused_line = place.get("code", "")
    rows = {}
    for source in work.sources:
        if source.name == place.get("file") and work.hashes == student.handed_in:
            # Named after the file's content, so that a resubmission gets a new copy.
            folder = f"mended/{student.slug}-{work.hashes[source.name][:6]}"
            copy = f"{folder}/{plain_stem(source.name)[:60]}.py"
            write_if_missing(out / copy, source.text)
            said = f"Line {place['line']} was mended"
            rows[f"Mend {copy}, and add"] = ["", "", copy, said]
    for path in filter(None, (each.file for each in student.adjustments)):
        if place and plain_stem(path.name) == plain_stem(place["file"]):
            grade.to_mend_again = Path(os.path.relpath(path, out)).as_posix()
            return
    rows["To accept the score, add"] = ["0", "", "", ""]
    for purpose, cells in rows.items():
        row = csv_bytes([[as_text(student.called), *cells]], "utf-8")
        grade.rows_to_paste[purpose] = row.decode().strip()


def earned_in(report: Json) -> float:
    return round(sum(item["points"] for item in report["checks"] + report["bugs"]), 2)


def _doubts(source: Student, report: Json, work: Submission) -> list[str]:
    """Return why work that ran may have lost its marks to a slip."""
    if not (earned := earned_in(report)):
        return ["It earns nothing from any check or bug."]
    lacking = []
    if len(work.hashes) < len(source.fullest):
        lacking = [name for name in source.fullest if name not in work.hashes]
    elif source.is_resubmission and report["bugs"] and not work.tests:
        lacking = [course.TEST_FILE]
    if lacking:
        return [f"This looks like a resubmission, and lacks {', '.join(lacking)}."]
    if earned < source.past.earned_before:
        return [
            f"These files earn {earned:g}, and those that they replaced earned "
            f"{source.past.earned_before:g}. The download does not say which are newer. To "
            f"go back, delete {RECORD.format(source.slug)} and grade the other download."
        ]
    return []

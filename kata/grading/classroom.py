"""Grading a class: from the download to everything in the results folder."""

import io
import json
import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from kata.errors import KataError
from kata.grading import adjustments, pages
from kata.grading.batch import Batch, Job
from kata.grading.folder import ResultsFolder
from kata.grading.grade import Adjustment, Grade, adjusted_score, adjusted_status
from kata.grading.gradebook import Gradebook
from kata.grading.intake import Handin, take_in
from kata.grading.sheets import Sheet, as_text, number_text
from kata.judge.report import try_private_checks
from kata.results import Json
from kata.rubric import Rubric
from kata.storage import write_whole
from kata.text import plain_words

_MOST_UNUSED_NAMED = 10


@dataclass(frozen=True)
class Outcome:
    summary: pages.ClassSummary
    graded_afresh: int
    # What was written, by what it is for.
    files: dict[str, Path]


def grade_class(
    source: Path,
    out: Path,
    rubric: Rubric,
    *,
    gradebook: Gradebook | None,
    figures: bool,
    workers: int,
    progress: Callable[[int, int], None],
) -> Outcome:
    if out == source or out.is_file():
        raise KataError(f"--out needs a folder of its own, and {out} is not one.")
    doubts = try_private_checks(rubric)
    intake = take_in(source, ignoring=out)
    handins = intake.handins
    changes, remarks = adjustments.read_adjustments(
        out / adjustments.FILE_NAME, handins
    )
    folder = ResultsFolder(out)
    summary = pages.ClassSummary(left_out=intake.left_out, remarks=doubts + remarks)
    slugs = _slugs(handins)
    feedback: dict[str, Path] = {}

    def record(job: Job, report: Json) -> None:
        handin, own = handins[job.index], changes.get(job.index, [])
        grade = _grade(handin, slugs[job.index], report, own, job.submission.refused)
        page = _write_feedback(folder, grade, report, own, job)
        if handin.feedback_name:
            feedback[handin.feedback_name] = page
        summary.add(grade, report)
        if unused := job.submission.unused:
            named = ", ".join(unused[:_MOST_UNUSED_NAMED])
            more = ", ..." if len(unused) > _MOST_UNUSED_NAMED else ""
            summary.left_out.append(
                (f"{grade}: {named}{more}", "Not part of the code or the tests.")
            )
        progress(len(summary.grades), len(handins))

    batch = Batch(handins, changes, rubric, figures, folder)
    fresh = batch.run(min(workers, len(handins)), record)
    order = {slug: index for index, slug in enumerate(slugs)}
    summary.grades.sort(key=lambda grade: order[grade.slug])
    summary.left_out.sort()
    return Outcome(
        summary, fresh, _write_class_files(folder, summary, gradebook, feedback)
    )


def _write_class_files(
    folder: ResultsFolder,
    summary: pages.ClassSummary,
    gradebook: Gradebook | None,
    feedback: dict[str, Path],
) -> dict[str, Path]:
    files = {"Grades": folder.write("grades.csv", _grades_csv(summary.grades))}
    if gradebook:
        filled, remarks = gradebook.filled(summary.grades)
        summary.remarks += remarks
        name = f"gradebook{gradebook.path.suffix}"
        name = f"filled-{name}" if folder.root / name == gradebook.path else name
        files["Gradebook to import"] = folder.write(name, filled)
    if feedback:
        files["Feedback to upload"] = folder.write("feedback.zip", _zipped(feedback))
    files["Adjustments"] = folder.root / adjustments.FILE_NAME
    if not files["Adjustments"].exists():
        write_whole(files["Adjustments"], adjustments.EMPTY)
    files["Report"] = folder.write("index.html", pages.class_page(summary))
    summary.remarks += folder.remarks
    return files


def _grade(
    handin: Handin, slug: str, report: Json, own: list[Adjustment], refused: bool
) -> Grade:
    status = "graded" if report["ran"] else "could not run"
    if refused or report["held_back"]:
        status = "not graded"
    elif any(check["status"] == "review" for check in report["checks"]):
        status = "review"
    status = adjusted_status(status, own)
    score = adjusted_score(report["score"], own)
    attention = report["attention"] + handin.doubts
    if status == "adjusted":
        attention = [f"Adjusted since: {reason}" for reason in attention]
    if score > report["max_score"]:
        attention.append(
            "The score is above the maximum, which Moodle skips in silence."
        )
    parts = {name: part["score"] for name, part in report["parts"].items()}
    return Grade(
        handin.name,
        handin.id,
        handin.late,
        slug,
        score,
        report["max_score"],
        parts,
        status,
        attention,
    )


def _write_feedback(
    folder: ResultsFolder, grade: Grade, report: Json, own: list[Adjustment], job: Job
) -> Path:
    result = report | {
        "student": grade.name,
        "id": grade.id,
        "status": grade.status,
        "score": grade.score,
        "score_before_adjustments": report["score"],
        "adjustments": [str(change) for change in own],
    }
    del result["attention"]  # For the instructor alone.
    folder.write(f"feedback/{grade.slug}/result.json", json.dumps(result, indent=1))
    name = f"feedback/{grade.slug}/feedback.html"
    folder.write(name, pages.feedback_page(result, job.submission))
    return folder.root / name  # With the instructor's own edits, if there are any.


def _grades_csv(grades: list[Grade]) -> bytes:
    rows = [
        [
            "student",
            "id",
            "score",
            "max_score",
            "late",
            *grades[0].parts,
            "status",
            "attention",
        ]
    ]
    for grade in grades:
        numbers = map(number_text, (grade.score, grade.max_score))
        parts = map(number_text, grade.parts.values())
        who = map(as_text, (grade.name, grade.id))
        attention = as_text(" ".join(grade.attention))
        rows.append([*who, *numbers, grade.late, *parts, grade.status, attention])
    return Sheet(rows).to_bytes()


def _zipped(feedback: dict[str, Path]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, page in sorted(feedback.items()):
            archive.writestr(
                zipfile.ZipInfo(name), page.read_bytes(), zipfile.ZIP_DEFLATED
            )
    return packed.getvalue()


def _slugs(handins: list[Handin]) -> list[str]:
    """Return a folder name for each student that any file system accepts."""
    slugs: dict[str, None] = {}
    for handin in handins:
        who = handin.name if handin.id in handin.name else f"{handin.name} {handin.id}"
        slug = base = "-".join(plain_words(who))[:60] or "student"
        number = 1
        while slug in slugs or re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", slug):
            number += 1
            slug = f"{base}-{number}"
        slugs[slug] = None
    return list(slugs)

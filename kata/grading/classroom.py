"""Grading a class: from the download to everything in the results folder."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from kata import course
from kata.errors import KataError
from kata.grading import adjustments, uploads
from kata.grading.batch import Batch, Job
from kata.grading.class_page import ClassSummary, class_page
from kata.grading.feedback_page import feedback_page
from kata.grading.folder import ResultsFolder
from kata.grading.grade import Grade, Remark, adjusted_score, adjusted_status
from kata.grading.gradebook import Gradebook
from kata.grading.handin import Directory, Handin
from kata.grading.intake import take_in
from kata.grading.resubmissions import still_standing
from kata.grading.sheets import as_text, csv_bytes, number_text
from kata.judge.report import try_private_checks
from kata.results import Json
from kata.rubric import Rubric
from kata.storage import write_whole
from kata.submission import Submission
from kata.text import plain_words, shorten


@dataclass(frozen=True)
class Outcome:
    summary: ClassSummary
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
    doubts = [Remark(doubt) for doubt in try_private_checks(rubric)]
    intake = take_in(
        source, out, {p.own_id for p in gradebook.people} if gradebook else ()
    )
    summary = ClassSummary(left_out=intake.left_out, remarks=doubts + intake.remarks)
    folder = ResultsFolder(out)
    with folder.locked():
        handins = _students(intake.handins, gradebook, folder, summary)
        grades: dict[Handin, Grade] = {}
        pages: dict[Handin, Path] = {}

        def record(job: Job, report: Json) -> None:
            handin = handins[job.index]
            grade = grades[handin] = _grade(handin, report, job.submission.refused)
            pages[handin] = _write_feedback(
                folder, handin, grade, report, job.submission
            )
            summary.add(report)
            if not handin.partner and (unused := _unused(job.submission)):
                summary.left_out.append(
                    (f"{grade}: {unused}", "Not part of the code or the tests.")
                )
            progress(len(grades), len(handins))

        fresh = Batch(handins, rubric, figures, folder).run(
            min(workers, len(handins)), record
        )
        summary.grades = [grades[handin] for handin in handins]
        summary.left_out.sort()
        files = _write_class_files(folder, summary, gradebook, grades, pages)
    return Outcome(summary, fresh, files)


def _students(
    handins: list[Handin],
    gradebook: Gradebook | None,
    folder: ResultsFolder,
    summary: ClassSummary,
) -> list[Handin]:
    """Return everyone who gets a result, with what the instructor's files say of them."""

    def by_name(handin: Handin) -> tuple[str, ...]:
        return handin.name.casefold(), handin.id, handin.section

    absent = gradebook.enrol(handins) if gradebook else []
    everyone = sorted(handins, key=by_name) + absent
    _give_slugs(everyone)
    rows = adjustments.read_adjustments(
        folder.root / adjustments.FILE_NAME, Directory(everyone)
    )
    adjustments.attach(still_standing(rows, folder), everyone)
    named = {each for row in rows for each in (row.owner, row.partner)}
    handins = handins + [handin for handin in absent if handin in named]
    summary.remarks += adjustments.unowned(rows)
    summary.remarks += gradebook.unmatched(handins) if gradebook else []
    return sorted(handins, key=by_name)


def _write_class_files(
    folder: ResultsFolder,
    summary: ClassSummary,
    gradebook: Gradebook | None,
    grades: dict[Handin, Grade],
    pages: dict[Handin, Path],
) -> dict[str, Path]:
    files = {"Grades": folder.write("grades.csv", _grades_csv(summary.grades))}
    if gradebook:
        # A member's own result comes after their team's.
        ordered = sorted(grades, key=lambda handin: handin.is_absent)
        filled, remarks = gradebook.filled(
            {row: grades[h] for h in ordered for row in h.rows}
        )
        summary.remarks += remarks
        name = f"gradebook{gradebook.path.suffix}"
        name = f"filled-{name}" if folder.root / name == gradebook.path else name
        files["Gradebook to import"] = folder.write(name, filled)
    if any(handin.uploads for handin in pages):
        packed, remarks = uploads.feedback_zip(pages)
        summary.remarks += remarks
        files["Feedback to upload"] = folder.write("feedback.zip", packed)
    files["Adjustments"] = folder.root / adjustments.FILE_NAME
    if not files["Adjustments"].exists():
        write_whole(files["Adjustments"], adjustments.EMPTY)
    folder.place_for("index.html")
    folder.set_aside_the_outdated(sparing=gradebook.path if gradebook else None)
    summary.remarks += sorted(set(folder.remarks))
    files["Report"] = folder.write("index.html", class_page(summary))
    return files


def _grade(handin: Handin, report: Json, refused: bool) -> Grade:
    status = "graded" if report["ran"] else "could not run"
    if refused or report["held_back"]:
        status = "not graded"
    elif any(check["status"] == "review" for check in report["checks"]):
        status = "review"
    own, most = handin.adjustments, report["max_score"]
    attention = report["attention"] + handin.doubts
    is_settled = any(each.settles_a_review for each in own)
    if is_settled:
        attention = [f"Adjusted since: {reason}" for reason in attention]
    if any((each.score or 0) > most for each in own):
        attention.insert(
            0, "The score is above the maximum. If you mean that, use points."
        )
        is_settled = False
    return Grade(
        handin.name,
        handin.id,
        handin.late,
        handin.slug,
        adjusted_score(report["score"], own),
        most,
        {name: part["score"] for name, part in report["parts"].items()},
        "review" if handin.questions else adjusted_status(status, own),
        handin.questions + attention,
        handin.section,
        is_settled and not handin.questions,
    )


def _write_feedback(
    folder: ResultsFolder, handin: Handin, grade: Grade, report: Json, work: Submission
) -> Path:
    """Return the page that the student should get."""
    handed_in = {} if handin.is_absent else report["files"]
    result = report | {
        "student": grade.name,
        "id": grade.id,
        "status": grade.status,
        "score": grade.score,
        "score_before_adjustments": report["score"],
        "adjustments": [str(change) for change in handin.adjustments],
        "handed_in": handed_in if handin.handed_in is None else handin.handed_in,
    }
    del result["attention"]  # For the instructor alone.
    folder.write(f"feedback/{grade.slug}/result.json", json.dumps(result, indent=1))
    name = f"feedback/{grade.slug}/feedback.html"
    ours = folder.write(name, feedback_page(result, grade, handin.adjustments, work))
    theirs = folder.root / name
    if ours != theirs and uploads.shows_another_score(theirs, grade):
        said = (
            f"has an old score on the page that you edited, {name}. The score is now "
        )
        said += f"{number_text(grade.score)}, so {ours.name} is the one to send."
        folder.remarks.append(Remark(said, str(grade), is_to_do=True))
        return ours
    return theirs


def _unused(submission: Submission) -> str:
    names = {PurePosixPath(path).name for path in submission.unused}
    ours = {*course.WORKSPACE_FILES, course.TEST_FILE}
    ours |= (
        {"README.md", course.START_SCRIPT} if course.HANDOUT_FILE in names else set()
    )
    unused = [
        path for path in submission.unused if PurePosixPath(path).name not in ours
    ]
    return shorten(", ".join(unused), 400)


def _grades_csv(grades: list[Grade]) -> bytes:
    start = ["student", "id", "score", "max_score", "late"]
    rows = [[*start, *map(as_text, grades[0].parts), "status", "attention"]]
    for grade in grades:
        numbers = map(number_text, (grade.score, grade.max_score))
        parts = map(number_text, grade.parts.values())
        who = map(as_text, (grade.name, grade.id))
        attention = as_text(" ".join(grade.attention))
        rows.append([*who, *numbers, grade.late, *parts, grade.status, attention])
    return csv_bytes(rows)


def _give_slugs(handins: list[Handin]) -> None:
    """Give each student a folder name that any file system accepts."""
    taken = set()
    for handin in handins:
        who = handin.name if handin.id in handin.name else f"{handin.name} {handin.id}"
        slug = base = "-".join(plain_words(who))[:60] or "student"
        number = 1
        while slug in taken or re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", slug):
            number += 1
            slug = f"{base}-{number}"
        taken.add(slug)
        handin.slug = slug

"""Grading a class: from the download to everything in the results folder."""

import re
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from kata import course
from kata.errors import KataError
from kata.grading import adjustments, marks, uploads
from kata.grading.batch import Batch, Job
from kata.grading.class_page import ClassSummary, class_page
from kata.grading.copies_page import flag_copies, write_sources, write_what_was_given
from kata.grading.folder import ResultsFolder
from kata.grading.grade import Grade, Remark
from kata.grading.gradebook import Gradebook
from kata.grading.handin import Directory, Handin
from kata.grading.intake import take_in
from kata.grading.resubmissions import still_standing
from kata.grading.result import grade_of, write_feedback
from kata.grading.sheets import as_text, csv_bytes, number_text
from kata.judge.rehearsal import rehearse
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
    doubts = [Remark(doubt) for doubt in rehearse(rubric)]
    intake = take_in(
        source, out, {p.own_id for p in gradebook.people} if gradebook else ()
    )
    summary = ClassSummary(left_out=intake.left_out, remarks=doubts + intake.remarks)
    folder = ResultsFolder(out)
    with folder.locked():
        handins = _students(intake.handins, gradebook, rubric, folder, summary)
        grades: dict[Handin, Grade] = {}
        pages: dict[Handin, Path] = {}
        shapes: dict[Handin, dict[str, Sequence[int]]] = {}

        def record(job: Job, report: Json) -> None:
            handin, work = handins[job.index], job.submission
            report = marks.with_marks(report, handin.marks, rubric)
            own_shapes = report.pop("shapes", None)
            grades[handin] = grade_of(handin, report, work.refused)
            pages[handin] = write_feedback(folder, handin, grades[handin], report, work)
            if own_shapes and not handin.partner:
                summary.add(report)
                shapes[handin] = {
                    kind: array("I", each) for kind, each in own_shapes.items()
                }
                write_sources(f"students/{handin.slug}", work, folder)
                if unused := _unused(work, rubric):
                    why = "Not part of the code or the tests."
                    summary.left_out.append((f"{handin}: {unused}", why))
            progress(len(grades), len(handins))

        batch = Batch(handins, rubric, figures, folder)
        fresh = batch.run(min(workers, len(handins)), record)
        summary.grades = [grades[handin] for handin in handins]
        summary.left_out.sort()
        summary.remarks += _unmarked(summary.grades, rubric)
        one_a_team = {h.team or h: h for h in handins if h in shapes}.values()
        summary.copies = flag_copies(
            {h: shapes[h] for h in one_a_team}, grades, rubric, folder
        )
        write_what_was_given(rubric, folder)
        files = _write_class_files(folder, summary, gradebook, grades, pages)
        if rubric.by_hand:
            files["Marks by hand"] = out / marks.FILE_NAME
            if not files["Marks by hand"].exists():
                write_whole(files["Marks by hand"], marks.blank_sheet(handins, rubric))
    return Outcome(summary, fresh, files)


def _students(
    handins: list[Handin],
    gradebook: Gradebook | None,
    rubric: Rubric,
    folder: ResultsFolder,
    summary: ClassSummary,
) -> list[Handin]:
    """Return everyone who gets a result, with what the instructor's files say of them."""

    def by_name(handin: Handin) -> tuple[str, ...]:
        return handin.name.casefold(), handin.id, handin.section

    absent = gradebook.enrol(handins) if gradebook else []
    everyone = sorted(handins, key=by_name) + absent
    _give_slugs(everyone)
    directory = Directory(everyone)
    rows = adjustments.read_adjustments(folder.root / adjustments.FILE_NAME, directory)
    summary.remarks += marks.read_marks(folder.root, directory, rubric)
    adjustments.attach(still_standing(rows, folder, rubric.total), everyone)
    named = {each for row in rows for each in (row.owner, row.partner)}
    handins = handins + [
        handin
        for handin in absent
        if handin in named or handin.marks or handin.questions
    ]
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
        summary.remarks += [
            Remark(f'The grades are in the column "{gradebook.heading}".'),
            *remarks,
        ]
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


def _unmarked(grades: list[Grade], rubric: Rubric) -> list[Remark]:
    if not (names := [str(grade) for grade in grades if grade.status == "unmarked"]):
        return []
    parts = ", ".join(
        f"{part} (0 to {most:g})" for part, most in rubric.by_hand.items()
    )
    count = "1 student is" if len(names) == 1 else f"{len(names)} students are"
    said = f"{count} not marked yet, and kept out of the gradebook. Enter {parts} in "
    return [Remark(f"{said}{marks.FILE_NAME} for: {', '.join(names)}.", is_to_do=True)]


def _unused(submission: Submission, rubric: Rubric) -> str:
    names = {PurePosixPath(path).name for path in submission.unused}
    ours = {
        *course.WORKSPACE_FILES,
        course.TEST_FILE,
        *(page.name for page in rubric.pages),
    }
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

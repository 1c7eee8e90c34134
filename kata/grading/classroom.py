"""Grading a class: from the download to everything in the results folder."""

import contextlib
import re
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from kata import course
from kata.errors import KataError
from kata.grading import adjustments, marks, uploads
from kata.grading.batch import grade_all
from kata.grading.class_page import Summary, class_page
from kata.grading.copies_page import flag_copies, write_sources, write_what_was_given
from kata.grading.entered import attach
from kata.grading.feedback_page import write_feedback
from kata.grading.filling import filled
from kata.grading.folder import ResultsFolder
from kata.grading.grade import Remark
from kata.grading.gradebook import Gradebook
from kata.grading.gradebook_formats import read_gradebook
from kata.grading.handin import Directory, Handin
from kata.grading.intake import take_in
from kata.grading.pins import still_standing
from kata.grading.result import Grade, grade_of, offer_rows
from kata.grading.run import Run
from kata.grading.sheets import as_text, csv_bytes, number_text
from kata.judge.rehearsal import rehearse
from kata.results import Json
from kata.rubric import Rubric
from kata.storage import write_whole
from kata.submission import Submission
from kata.text import plain_words, shorten


@dataclass(frozen=True)
class Request:
    source: Path
    folder: ResultsFolder
    run: Run
    last_rubric: Rubric | None = None
    gradebook: Path | None = None
    replace: bool = False
    confirm: Sequence[str] = ()
    workers: int = 1


def grade_class(
    request: Request, summary: Summary, progress: Callable[[int, int], None]
) -> None:
    folder, run, rubric = request.folder, request.run, request.run.rubric
    if folder.root == request.source or folder.root.is_file():
        raise KataError(f"--out needs a folder of its own, which {folder.root} is not.")
    book = read_gradebook(request.gradebook, run.column) if request.gradebook else None
    summary.remarks += [Remark(doubt) for doubt in rehearse(rubric)]
    known_ids = {person.own_id for person in book.people} if book else ()
    handins = take_in(request.source, folder.root, known_ids, summary)
    with folder.locked():
        handins = _students(handins, book, request, summary)
        grades: dict[Handin, Grade] = {}
        shapes: dict[Handin, dict[str, Sequence[int]]] = {}

        def record(handin: Handin, work: Submission, report: Json) -> None:
            report = marks.with_marks(report, handin.marks, rubric)
            own_shapes = report.pop("shapes", None)
            grade = grades[handin] = grade_of(handin, report, work)
            offer_rows(grade, report, work, folder.root)
            grade.page = write_feedback(folder, grade, report, work)
            if own_shapes and not handin.partner:
                summary.add(report)
                shapes[handin] = {k: array("I", each) for k, each in own_shapes.items()}
                write_sources(f"students/{handin.slug}", work, folder)
                if unused := _unused(work, rubric):
                    why = "Not part of the code or the tests."
                    summary.left_out.append((f"{handin}: {unused}", why))
            progress(len(grades), len(handins))

        summary.graded_afresh = grade_all(handins, run, folder, request.workers, record)
        summary.grades = [grades[handin] for handin in handins]
        summary.left_out.sort()
        _remind(summary, rubric)
        in_order = {handin: shapes[handin] for handin in handins if handin in shapes}
        summary.copies = flag_copies(in_order, summary.grades, rubric, folder)
        write_what_was_given(rubric, folder)
        _write_class_files(request, summary, book)


def _students(
    handins: list[Handin], book: Gradebook | None, request: Request, summary: Summary
) -> list[Handin]:
    """Return everyone who gets a result, with what the instructor's files say of them."""

    def by_name(handin: Handin) -> tuple[str, ...]:
        return handin.name.casefold(), handin.id, handin.section

    folder, rubric = request.folder, request.run.rubric
    absent = book.enrol(handins) if book else []
    everyone = sorted(handins, key=by_name) + absent
    directory = Directory(everyone)
    _name(everyone, directory)
    for handin in everyone:
        with contextlib.suppress(KataError):  # It may have been edited by hand.
            folder.read_record(f"feedback/{handin.slug}/result.json", handin.remember)
    singly = {directory.find(who, "--confirm") for who in {*request.confirm} - {"all"}}
    if None in singly:
        raise KataError("--confirm needs a student's id or name, or the word all.")
    entries = adjustments.read_adjustments(folder.root, directory)
    for path in marks.mark_files(folder.root):
        if rubric.by_hand:
            entries += marks.read_marks(path, directory, rubric)
        else:
            summary.to_do(f"{path.name} was not read: the rubric has no [by_hand].")
    # A replacement hides the new files, so its student has to be named.
    confirmed = {
        e
        for e in entries
        if e.owner in singly or ("all" in request.confirm and not e.is_a_replacement)
    }
    standing = still_standing(entries, folder, (request.last_rubric, rubric), confirmed)
    request.run.keep(folder)
    for place, student in {(e.place, e.student): 0 for e in entries if not e.owner}:
        fits = "several students" if directory.all_called(student) else "nobody"
        summary.to_do(f'{place}: "{student}" fits {fits} in the download or the sheet.')
    # Someone with no files of their own gets a result only if a person entered something.
    named = {each for entry in entries if entry.owner for each in entry.owner.chain}
    handins += [each for each in absent if each in named or each.questions]
    attach(standing, everyone)
    summary.remarks += book.unmatched(handins) if book else []
    return sorted(handins, key=by_name)


def _write_class_files(
    request: Request, summary: Summary, book: Gradebook | None
) -> None:
    folder, files, rubric = request.folder, summary.files, request.run.rubric
    files["Grades"] = folder.write("grades.csv", _grades_csv(summary.grades))
    if book and request.gradebook:
        # A member's own result comes after their team's.
        ordered = sorted(summary.grades, key=lambda grade: grade.handin.is_absent)
        by_row = {row: grade for grade in ordered for row in grade.handin.rows}
        data, remarks = filled(book, by_row, request.run, request.replace)
        request.run.keep(folder)
        summary.remarks += remarks
        name = f"gradebook{request.gradebook.suffix}"
        name = f"filled-{name}" if folder.root / name == request.gradebook else name
        files["Gradebook to import"] = folder.write(name, data)
    if any(grade.handin.uploads for grade in summary.grades):
        packed, remarks = uploads.feedback_zip(summary.grades)
        summary.remarks += remarks
        files["Feedback to upload"] = folder.write("feedback.zip", packed)
    theirs = [("Adjustments", adjustments.FILE_NAME, adjustments.EMPTY)]
    if rubric.by_hand:
        blank = marks.blank_sheet([grade.handin for grade in summary.grades], rubric)
        theirs.append(("Marks by hand", marks.FILE_NAME, blank))
    for what, name, blank in theirs:
        files[what] = folder.root / name
        if not files[what].exists():
            write_whole(files[what], blank)
    folder.place_for("index.html")
    folder.set_aside_the_outdated(sparing=request.gradebook)
    summary.remarks += sorted(set(folder.remarks), key=str)
    files["Report"] = folder.write("index.html", class_page(summary))


def _remind(summary: Summary, rubric: Rubric) -> None:
    parts = ", ".join(f"{p} (0 to {most:g})" for p, most in rubric.by_hand.items())
    said = f"Not marked yet, so not in the gradebook. Enter {parts} in marks.csv for:"
    summary.to_do(said, [g.handin for g in summary.grades if g.status == "unmarked"])
    late = [grade.handin for grade in summary.grades if grade.handin.late == "yes"]
    late = [h for h in late if all(a.points is a.score is None for a in h.adjustments)]
    summary.to_do("Late, with no adjustment:", late)


def _unused(work: Submission, rubric: Rubric) -> str:
    names = {path: PurePosixPath(path).name for path in work.unused}
    ours = {*course.WORKSPACE_FILES, course.TEST_FILE, *(p.name for p in rubric.pages)}
    if course.HANDOUT_FILE in names.values():
        ours |= {"README.md", course.START_SCRIPT}
    return shorten(", ".join(path for path in names if names[path] not in ours), 400)


def _grades_csv(grades: list[Grade]) -> bytes:
    start = ["student", "id", "score", "max_score", "late"]
    rows = [[*start, *map(as_text, grades[0].parts), "status", "attention"]]
    for grade in grades:
        who = map(as_text, (grade.handin.name, grade.handin.id))
        score = map(number_text, (grade.score, grade.max_score))
        parts = map(number_text, grade.parts.values())
        attention = as_text(" ".join(grade.attention))
        rows.append([*who, *score, grade.handin.late, *parts, grade.status, attention])
    return csv_bytes(rows)


def _name(handins: list[Handin], directory: Directory) -> None:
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
        is_unique = directory.all_called(handin.id) == [handin]
        handin.slug, handin.called = slug, handin.id if is_unique else handin.name

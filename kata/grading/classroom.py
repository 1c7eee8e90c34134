"""Grading a class: from the download to everything in the results folder."""

import re
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from kata import course
from kata.common.errors import KataError
from kata.common.files import write_whole
from kata.common.formats import Json
from kata.common.text import plain_words, shorten
from kata.course.rubric import Rubric
from kata.grading import adjustments, downloads, kept_work, marks, uploads
from kata.grading.adjusted_score import EXCUSED, Adjustment, Notice
from kata.grading.batch import grade_all
from kata.grading.class_page import Summary, class_page
from kata.grading.copies_page import flag_copies, write_sources, write_what_was_given
from kata.grading.entry_files import entry_files
from kata.grading.feedback_page import write_feedback
from kata.grading.folder import ResultsFolder
from kata.grading.grade import Grade, earned_in, grade_of, offer_rows
from kata.grading.gradebook import Gradebook
from kata.grading.gradebook_import import filled
from kata.grading.instructor_entries import InstructorEntry, attach
from kata.grading.intake import take_in
from kata.grading.run import GradingRun
from kata.grading.sheets import as_text, csv_bytes, number_text
from kata.grading.stale_entries import Confirmed, still_standing
from kata.grading.step_fit import doubt_about_the_steps
from kata.grading.student import Directory, Past, Student
from kata.judge.rubric_trial import try_on_the_solution
from kata.submission import Submission

# What `--confirm` takes beside students.
_WORDS = ("all", "steps", "download", "column")


@dataclass(frozen=True)
class Request:
    source: Path
    folder: ResultsFolder
    run: GradingRun
    last_rubric: Rubric | None = None
    book: Gradebook | None = None
    gradebook: Path | None = None
    replace: bool = False
    confirm: Sequence[str] = ()
    workers: int = 1


def grade_class(
    request: Request, summary: Summary, progress: Callable[[int, int], None]
) -> None:
    folder, run, book = request.folder, request.run, request.book
    rubric = run.rubric
    summary.notices += [Notice(doubt) for doubt in try_on_the_solution(rubric)]
    known_ids = {person.own_id for person in book.people} if book else ()
    download = take_in(request.source, folder.root, known_ids, summary)
    with folder.locked():
        kept = kept_work.kept_in(folder)
        if "download" not in request.confirm:
            downloads.insist_on_few_changes(download, kept)
        students = downloads.added_up(download, kept, book, run, summary)
        downloaded = {student: kept_work.as_downloaded(student) for student in students}
        _ask_about_the_steps(students, request, summary)
        students = _students(students, kept, request, summary)
        grades: dict[Student, Grade] = {}
        fingerprints: dict[Student, dict[str, Sequence[int]]] = {}

        def record(student: Student, work: Submission, report: Json) -> None:
            report = marks.with_marks(report, student.marks, rubric)
            own_fingerprints = report.pop("shapes", None)
            grade = grades[student] = grade_of(student, report, work, summary.all_wait)
            if student in downloaded:
                kept_work.keep(
                    student, downloaded[student], _past(grade, report), folder
                )
            offer_rows(grade, report, work, folder.root)
            grade.page = write_feedback(folder, grade, report, work)
            if own_fingerprints and not student.partner:
                summary.add(report)
                fingerprints[student] = {
                    k: array("I", each) for k, each in own_fingerprints.items()
                }
                write_sources(f"students/{student.slug}", work, folder)
                if unused := _unused(work, rubric):
                    why = "Not part of the code or the tests."
                    summary.left_out.append((f"{student}: {unused}", why))
            progress(len(grades), len(students))

        summary.graded_afresh = grade_all(
            students, run, folder, request.workers, record
        )
        summary.grades = [grades[student] for student in students]
        summary.left_out.sort()
        in_order = {
            student: fingerprints[student]
            for student in students
            if student in fingerprints
        }
        summary.copies = flag_copies(in_order, summary.grades, rubric, folder)
        _remind(summary, rubric)
        write_what_was_given(rubric, folder)
        _write_class_files(request, summary, book)


def _ask_about_the_steps(
    students: list[Student], request: Request, summary: Summary
) -> None:
    run = request.run
    run.steps_are_confirmed |= "steps" in request.confirm
    doubt = ""
    if not run.steps_are_confirmed:
        doubt = doubt_about_the_steps(students, run.rubric)
        is_new = request.last_rubric is None or run.steps_are_doubted
        if is_new and (milestone := run.rubric.milestone) and not doubt:
            doubt = downloads.doubt_about_the_milestone(
                students, milestone, request.folder
            )
    run.steps_are_doubted = bool(doubt)
    if doubt:
        summary.hold_all(doubt)


def _students(
    students: list[Student], kept: list[Student], request: Request, summary: Summary
) -> list[Student]:
    """Return everyone who gets a result, with what the instructor's files say of them."""

    def by_name(student: Student) -> tuple[str, ...]:
        return student.shown_name.casefold(), student.id, student.section

    folder, book = request.folder, request.book
    absent = book.enrol(students) if book else []
    everyone = sorted(students, key=by_name) + absent
    directory = Directory(everyone)
    _name(everyone, directory)
    pasts = {each.slug: each.past for each in kept}
    for student in absent:
        student.past = pasts.get(student.slug, student.past)
    confirmed = _confirmed(request.confirm, directory)
    entries = _entries(directory, request, summary)
    rubrics = request.last_rubric, request.run.rubric
    standing = still_standing(entries, everyone, folder, rubrics, confirmed)
    request.run.keep(folder)
    # Someone with no files of their own gets a result only if a person entered something.
    named = {each for entry in entries if entry.owner for each in entry.owner.chain}
    students += [each for each in absent if each in named or each.questions]
    attach(standing, everyone)
    summary.notices += book.unmatched(students) if book else []
    return sorted(students, key=by_name)


def _confirmed(answers: Sequence[str], directory: Directory) -> Confirmed:
    students = []
    for who in answers:
        if who not in _WORDS:
            if not (written := directory.find(who, "--confirm")):
                raise KataError(
                    f"--confirm needs a student's id or name, or one of {', '.join(_WORDS)}."
                )
            students.append(written)
    return Confirmed(students, "all" in answers)


def _entries(
    directory: Directory, request: Request, summary: Summary
) -> list[InstructorEntry]:
    """Return all that people have entered, and ask about what cannot be used."""
    root, rubric, book = request.folder.root, request.run.rubric, request.book
    scales = adjustments.Scales(rubric.total, (book and book.maximum) or rubric.total)
    entries = adjustments.read_adjustments(
        entry_files(root, "adjust"), directory, scales
    )
    for path in entry_files(root, "mark"):
        if path == request.gradebook:
            continue
        if rubric.by_hand:
            entries += marks.read_marks(path, directory, rubric)
        else:
            summary.hold_all(
                f"{path.name} holds marks, but the rubric has no [by_hand]. "
                "Add that, or move the file."
            )
    unowned = {(each.place, each.written): each for each in entries if not each.owner}
    for (place, written), entry in unowned.items():
        fits = "several students" if directory.all_called(written) else "nobody"
        said = (
            f'{place}: "{written}" fits {fits}. Put the name right, or delete the row.'
        )
        # With a sheet we know everyone, so a penalty that fits nobody is somebody's.
        if book and isinstance(entry.value, Adjustment):
            summary.hold_all(said)
        else:
            summary.to_do(said)
    for entry in entries:
        said = f"{entry.place}: {entry.question}"
        if entry.owner and entry.question and said not in entry.owner.questions:
            entry.owner.questions.append(said)
    return entries


def _past(grade: Grade, report: Json) -> Past:
    """Return what the next run will know of this one."""
    student, earned = grade.student, earned_in(report)
    before = student.past.earned_before
    return Past(
        student.handed_in,
        student.fullest,
        student.past.replaced,
        earned,
        before if earned < before else 0,
        grade.score / grade.max_score,
    )


def _write_class_files(
    request: Request, summary: Summary, book: Gradebook | None
) -> None:
    folder, files, rubric = request.folder, summary.files, request.run.rubric
    files["Grades"] = folder.write("grades.csv", _grades_csv(summary.grades, rubric))
    if files["Grades"].name != "grades.csv":
        summary.to_do(
            "No grade is read from grades.csv. Change one in adjustments.csv."
        )
    if book and request.gradebook:
        # A member's own result comes after their team's.
        ordered = sorted(summary.grades, key=lambda grade: grade.student.is_absent)
        by_row = {row: grade for grade in ordered for row in grade.student.rows}
        is_confirmed = "column" in request.confirm
        data, notices = filled(book, by_row, request.run, request.replace, is_confirmed)
        request.run.keep(folder)
        summary.notices += notices
        name = f"gradebook{request.gradebook.suffix}"
        name = f"filled-{name}" if folder.root / name == request.gradebook else name
        path = files["Gradebook to import"] = folder.write(name, data)
        if path.name != name:
            summary.to_do(f"Import {path.name}, as {name} is from an earlier run.")
    if any(grade.student.uploads for grade in summary.grades):
        packed, notices = uploads.feedback_zip(summary.grades)
        summary.notices += notices
        files["Feedback to upload"] = folder.write("feedback.zip", packed)
    theirs = [("Adjustments", adjustments.FILE_NAME, adjustments.EMPTY)]
    if rubric.by_hand:
        blank = marks.blank_sheet([grade.student for grade in summary.grades], rubric)
        theirs.append(("Marks by hand", marks.FILE_NAME, blank))
    for what, name, blank in theirs:
        files[what] = folder.root / name
        if not files[what].exists():
            write_whole(files[what], blank)
    folder.place_for("index.html")
    folder.set_aside_the_outdated(sparing=request.gradebook)
    summary.notices += sorted(set(folder.notices), key=str)
    files["Report"] = folder.write("index.html", class_page(summary))


def _remind(summary: Summary, rubric: Rubric) -> None:
    parts = ", ".join(f"{p} (0 to {most:g})" for p, most in rubric.by_hand.items())
    said = f"Not marked yet, so not in the gradebook. Enter {parts} in marks.csv for:"
    summary.to_do(said, [g.student for g in summary.grades if g.status == "unmarked"])
    late = [grade.student for grade in summary.grades if grade.is_late_and_unanswered]
    said = f'Late, with no adjustment. Give points, or 0 with the reason "{EXCUSED}":'
    summary.to_do(said, late)


def _unused(work: Submission, rubric: Rubric) -> str:
    names = {path: PurePosixPath(path).name for path in work.unused}
    ours = {*course.WORKSPACE_FILES, course.TEST_FILE, *(p.name for p in rubric.pages)}
    if course.HANDOUT_FILE in names.values():
        ours |= {"README.md", course.START_SCRIPT}
    return shorten(", ".join(path for path in names if names[path] not in ours), 400)


def _grades_csv(grades: list[Grade], rubric: Rubric) -> bytes:
    start = ["student", "id", "score", "max_score", "late"]
    rows = [[*start, *map(as_text, grades[0].parts), "status", "attention", "steps"]]
    for grade in grades:
        who = map(as_text, (grade.name, grade.student.id))
        score = map(number_text, (grade.score, grade.max_score))
        parts = map(number_text, grade.parts.values())
        end = [grade.status, as_text(" ".join(grade.attention)), rubric.scope]
        rows.append([*who, *score, grade.student.late, *parts, *end])
    return csv_bytes(rows)


def _name(students: list[Student], directory: Directory) -> None:
    """Give each new student a folder name that any file system accepts."""
    taken = {student.slug for student in students}
    for student in students:
        is_unique = directory.all_called(student.id) == [student]
        student.called = student.id if is_unique else student.name
        if student.slug:
            continue
        name = student.shown_name
        who = name if student.id in name else f"{name} {student.id}"
        slug = base = "-".join(plain_words(who))[:60] or "student"
        number = 1
        while slug in taken or re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", slug):
            number += 1
            slug = f"{base}-{number}"
        taken.add(slug)
        student.slug = slug

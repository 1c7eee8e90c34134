"""Grading a class: from the download to everything in the results folder."""

from array import array
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath
from typing import cast

from kata import course
from kata.common.formats import Json
from kata.common.text import shorten
from kata.course.rubric import Rubric
from kata.grading.batch import grade_all
from kata.grading.copies.copies_page import (
    flag_copies,
    write_sources,
    write_what_was_given,
)
from kata.grading.entries import marks
from kata.grading.entries.adjusted_score import EXCUSED
from kata.grading.grade import Grade, earned_in, grade_of, offer_rows
from kata.grading.intake import downloads
from kata.grading.intake.sorting import take_in
from kata.grading.notice import Notice
from kata.grading.pages.feedback_page import write_feedback
from kata.grading.request import GradeRequest
from kata.grading.results import kept_work
from kata.grading.results.class_files import write_class_files
from kata.grading.roll import class_roll
from kata.grading.step_fit import doubt_about_the_steps
from kata.grading.student import Student
from kata.grading.summary import Summary
from kata.judge.report_types import ReportJson
from kata.judge.rubric_trial import try_on_the_solution
from kata.submission import Submission


def grade_class(
    request: GradeRequest, summary: Summary, progress: Callable[[int, int], None]
) -> None:
    folder, run, book = request.folder, request.run, request.book
    summary.notices += map(Notice, try_on_the_solution(run.rubric))
    known_ids = {person.own_id for person in book.people} if book else ()
    download = take_in(request.source, folder.root, known_ids, summary)
    with folder.locked():
        kept = kept_work.kept_in(folder)
        if "download" not in request.confirm:
            downloads.insist_on_few_changes(download, kept)
        students = downloads.added_up(download, kept, book, run, summary)
        downloaded = {student: kept_work.as_downloaded(student) for student in students}
        _ask_about_the_steps(students, request, summary)
        students = class_roll(students, kept, request, summary)
        _grade(students, downloaded, request, summary, progress)
        _remind(summary, run.rubric)
        write_what_was_given(run.rubric, folder)
        write_class_files(request, summary)


def _grade(
    students: list[Student],
    downloaded: dict[Student, Json],
    request: GradeRequest,
    summary: Summary,
    progress: Callable[[int, int], None],
) -> None:
    """Write each student's own files as their result comes, and then look for copies."""
    folder, rubric = request.folder, request.run.rubric
    grades: dict[Student, Grade] = {}
    fingerprints: dict[Student, dict[str, Sequence[int]]] = {}

    def record(student: Student, work: Submission, report: Json) -> None:
        report = marks.with_marks(report, student.marks, rubric)
        own = report.pop("fingerprints", None)
        grade = grades[student] = grade_of(student, report, work, summary.all_wait)
        if student in downloaded:
            kept_work.keep(student, downloaded[student], earned_in(report), folder)
        offer_rows(grade, report, work, folder.root)
        grade.page = write_feedback(folder, grade, report, work)
        if own and not student.partner:
            summary.add(cast(ReportJson, report))
            fingerprints[student] = {kind: array("I", own[kind]) for kind in own}
            write_sources(student, work, folder)
            if unused := _unused(work, rubric):
                why = "Not part of the code or the tests."
                summary.left_out.append((f"{student}: {unused}", why))
        progress(len(grades), len(students))

    summary.graded_afresh = grade_all(
        students, request.run, folder, request.workers, record
    )
    summary.grades = [grades[student] for student in students]
    summary.left_out.sort()
    summary.copies = flag_copies(fingerprints, summary.grades, rubric, folder)


def _ask_about_the_steps(
    students: list[Student], request: GradeRequest, summary: Summary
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


def _remind(summary: Summary, rubric: Rubric) -> None:
    parts = [f"{part} (0 to {most:g})" for part, most in rubric.by_hand.items()]
    summary.to_do_for(
        [grade.student for grade in summary.grades if grade.status == "unmarked"],
        f"Not marked yet, so not in the gradebook. Enter {', '.join(parts)} in marks.csv for:",
    )
    summary.to_do_for(
        [grade.student for grade in summary.grades if grade.is_late_and_unanswered],
        f'Late, with no adjustment. Give points, or 0 with the reason "{EXCUSED}":',
    )


def _unused(work: Submission, rubric: Rubric) -> str:
    names = {path: PurePosixPath(path).name for path in work.unused}
    ours = {*course.WORKSPACE_FILES, course.TEST_FILE, *(p.name for p in rubric.pages)}
    if course.HANDOUT_FILE in names.values():
        ours |= {"README.md", course.START_SCRIPT}
    return shorten(", ".join(path for path in names if names[path] not in ours), 400)

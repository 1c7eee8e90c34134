"""Grading a class: from the download to everything in the results folder."""

from collections.abc import Mapping

from kata.common.formats import Json
from kata.common.workers import Progress, no_progress
from kata.grading import class_questions
from kata.grading.batch import Judged, judge_all, origin_of_this_run
from kata.grading.copies.copies_page import flag_copies, write_sources
from kata.grading.grade import grade_of
from kata.grading.gradebook.column import Column, former_of
from kata.grading.intake import downloads
from kata.grading.intake.roster import identify
from kata.grading.intake.sorting import take_in
from kata.grading.notice import Notice
from kata.grading.pages.feedback_page import write_feedback
from kata.grading.questions import Answer, Question
from kata.grading.request import GradeRequest
from kata.grading.results import kept_work, migrations
from kata.grading.results.class_files import write_class_files, write_the_import
from kata.grading.results.shown import CLASS, Origin, Shown, keep_shown, last_shown
from kata.grading.roll import Roll, class_roll
from kata.grading.student import Student
from kata.grading.summary import Summary
from kata.judge.rubric_trial import try_on_the_solution


def grade_class(request: GradeRequest, summary: Summary, progress: Progress) -> None:
    folder, run = request.folder, request.run
    summary.notices += map(Notice, try_on_the_solution(run.rubric))
    download = _download(request, summary)
    with folder.locked():
        to_import = _work_out_the_grades(download, request, summary, progress)
        # Before anything is shown or can be imported.
        run.has_graded = True
        run.keep(folder)
        _remember_what_was_asked(request, summary)
        if to_import is not None:
            write_the_import(to_import, request, summary)
        for grade in summary.grades:
            grade.page = write_feedback(grade, run.rubric, folder)
        write_sources(summary.grades, run.rubric, folder)
        write_class_files(request, summary)


def preview_class(request: GradeRequest, summary: Summary, progress: Progress) -> None:
    """Fill the summary as `grade_class` would. In a read-only folder this changes nothing."""
    _work_out_the_grades(_download(request, summary), request, summary, progress)


def record_the_questions(request: GradeRequest) -> None:
    """Remember what is asked and what `--confirm` answers, but make no page and no import."""
    summary = Summary()
    with request.folder.locked():
        preview_class(request, summary, no_progress)
        _remember_what_was_asked(request, summary)


def _download(request: GradeRequest, summary: Summary) -> list[Student]:
    run, book, download = request.run, request.book, []
    if book and book.sheet.doubt:
        summary.to_do(f"The gradebook {book.sheet.doubt}")
    if request.source:
        known_ids = {person.own_id for person in book.people} if book else ()
        told = Summary()
        download = take_in(request.source, request.folder.root, known_ids, told)
        run.left_out, run.chores = told.left_out, [q.text for q in told.questions]
    summary.left_out += run.left_out
    for text in run.chores:
        summary.to_do(text)
    return download


def _work_out_the_grades(
    download: list[Student], request: GradeRequest, summary: Summary, progress: Progress
) -> bytes | None:
    """Return the import, if there is a gradebook."""
    folder, run = request.folder, request.run
    shown = last_shown(folder) or migrations.shown_in(folder, request.last_rubric)
    kept = kept_work.kept_in(folder)
    students = _with_earlier_work(download, kept, request, summary)
    downloaded = {each: kept_work.as_downloaded(each) for each in students}
    roll = class_roll(students, shown, bool(kept or shown), request, summary)
    if not folder.is_read_only:
        _keep_the_work(downloaded, shown, request)
    origin = origin_of_this_run(run)
    judged = judge_all(roll.students, run, origin, folder, request.workers, progress)
    column = Column.of(request, origin)
    _ask_about_the_class(judged, shown.get(CLASS, Shown()), request, summary)
    _decide(roll, judged, column, origin, request, summary)
    folder.start_afresh_if_lost(request.own_files)
    summary.copies = flag_copies(summary.everyone, run.rubric, folder)
    return column.make_the_import(summary) if column else None


def _with_earlier_work(
    download: list[Student],
    kept: list[Student],
    request: GradeRequest,
    summary: Summary,
) -> list[Student]:
    run, book = request.run, request.book
    kept_work.read_the_files(download, kept)
    digest = downloads.digest_of_the(download)
    if run.roster:
        identify(download + kept, run.roster)
    elif book:
        book.doubt_logins(download + kept)
    pairs = downloads.same_students(download, kept, book)
    if "download" not in request.confirm:
        downloads.insist_on_one_class(download, kept, pairs, book)
    students = downloads.added_up(download, kept, pairs, digest in run.downloads)
    if request.source and digest not in run.downloads:
        run.downloads.append(digest)
    summary.tell_of(
        [student for student in download if student.passed_over],
        "An earlier run had newer files than this download's, and those still count. To "
        "grade others, name one of their zips in handed-in under `file`. That is for:",
    )
    return students


def _keep_the_work(
    downloaded: Mapping[Student, Json], shown: dict[str, Shown], request: GradeRequest
) -> None:
    """The run may be stopped from here on, and loses nothing."""
    if not request.last_rubric:
        request.run.keep(request.folder)
    keep_shown(shown, request.folder)
    for student, record in downloaded.items():
        kept_work.keep(student, record, request.folder)


def _ask_about_the_class(
    judged: Mapping[Student, Judged],
    shown: Shown,
    request: GradeRequest,
    summary: Summary,
) -> None:
    run = request.run
    is_new = not run.has_graded or run.steps_are_doubted
    new_folder = request.folder if is_new else None
    summary.questions += class_questions.about_the_steps(judged, run.rubric, new_folder)
    summary.questions += class_questions.about_private_checks(judged, run.rubric)
    summary.questions += class_questions.about_copied_adjustments(
        run.rubric, request.folder
    )
    flags = [f"--confirm {word}" for word in request.confirm]
    flags += ["--replace"] if request.replace else []
    summary.answers = [
        Answer(flag, ["class", "sheet"]) for flag in flags
    ] + shown.answers
    run.steps_are_doubted = any(
        question.about == class_questions.ABOUT_THE_STEPS
        for question in summary.open_questions
    )


def _decide(
    roll: Roll,
    judged: Mapping[Student, Judged],
    column: Column | None,
    origin: Origin,
    request: GradeRequest,
    summary: Summary,
) -> None:
    run = request.run
    for_all = [each for each in summary.open_questions if each.holds_the_grade]
    left_alone: list[Student] = []
    for student in roll.students:
        shown = roll.seen.shown.get(student.slug, Shown())
        if column:
            column.recognise(student, shown)
            if column.is_nobodys_to_fill(student):
                left_alone += [student] if column.has_a_grade(student) else []
                continue
        former = former_of(student, shown, column, run)
        flags = roll.flags_for(student, request)
        grade = grade_of(student, judged[student], shown, former, flags, run, origin)
        grade.questions += for_all
        summary.everyone.append(grade)
        if grade.judged.unused and not student.partner:
            why = "Not part of the code or the tests."
            summary.left_out.append((f"{student}: {grade.judged.unused}", why))
    summary.left_out.sort()
    summary.tell_of(left_alone, "No submission, and the sheet's grade stays:")
    if column:
        _ask_about_rows(column, summary)


def _ask_about_rows(column: Column, summary: Summary) -> None:
    book, grades = column.book, summary.everyone
    placed = {g.student.source for g in grades if g.student.row is not None}
    strangers = [g for g in grades if g.student.source not in placed]
    are_folders = any(grade.student.school_ids == [] for grade in strangers)
    fits_anyone = book.claimed or any(not each.is_absent for each in placed)
    if len(strangers) > 1 and not (fits_anyone or are_folders):
        text = "No row of the sheet fits anyone. Is it this assignment's, and this class's?"
        summary.questions.append(Question("sheet", text))
        summary.everyone = [grade for grade in grades if grade.student.has_a_result]
        return
    for grade in strangers:
        text = f"{book.why_no_row(grade.student)} Give its owner a `same_as`."
        grade.ask(Question("chore", text, {"drop": None}))


def _remember_what_was_asked(request: GradeRequest, summary: Summary) -> None:
    shown = {CLASS: Shown(answers=_to_store(summary.answers, summary.questions))}
    for grade in summary.everyone:
        shown[grade.student.slug] = Shown(
            grade.origin,
            grade.student.source.latest.version,
            grade.former.origin if grade.former else None,
            [question.key for question in grade.open_questions],
            _to_store(grade.answers, grade.own_questions),
        )
    keep_shown(shown, request.folder)


def _to_store(answers: list[Answer], questions: list[Question]) -> list[Answer]:
    flags = [each for each in answers if each.word.startswith("--confirm")]
    stored = {
        repr(kept): kept for each in flags if (kept := each.only_to(questions)).to
    }
    return list(stored.values())

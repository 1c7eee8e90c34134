"""Who gets a result, and what the instructor's files say of each of them."""

import re
from collections.abc import Sequence

from kata.common.errors import KataError
from kata.common.text import plain_words
from kata.grading.entries import adjustments, marks
from kata.grading.entries.adjusted_score import Adjustment
from kata.grading.entries.entry_files import entry_files
from kata.grading.entries.instructor_entries import InstructorEntry, attach
from kata.grading.entries.stale_entries import Confirmed, still_standing
from kata.grading.request import GradeRequest
from kata.grading.results import migrations
from kata.grading.student import Directory, Student
from kata.grading.summary import Summary

# What `--confirm` takes beside students.
_WORDS = ("all", "steps", "download", "column")
# Windows refuses a folder of such a name.
_RESERVED = r"con|prn|aux|nul|(com|lpt)\d"


def class_roll(
    students: list[Student],
    kept: list[Student],
    request: GradeRequest,
    summary: Summary,
) -> list[Student]:
    """`students` have work to grade. `kept` had a result at the last run."""
    folder, book, run = request.folder, request.book, request.run
    absent = book.enrol(students) if book else []
    everyone = sorted(students, key=_by_name) + absent
    directory = Directory(everyone)
    _give_names(everyone, directory)
    pasts = {each.slug: each.past for each in kept}
    for student in absent:
        student.past = pasts.get(student.slug, student.past)
    confirmed = _confirmed(request.confirm, directory)
    entries = _entries(directory, request, summary)
    standing = still_standing(
        entries, everyone, folder, request.last_rubric, run.rubric, confirmed
    )
    if book:
        run.cells |= migrations.unrecorded_cells(folder, book, everyone)
    run.keep(folder)
    # Someone with no files of their own gets a result only if a person entered something.
    named = {each for entry in entries if entry.owner for each in entry.owner.chain}
    students = students + [each for each in absent if each in named or each.questions]
    attach(standing, everyone)
    if book:
        summary.notices += book.unmatched(students)
    return sorted(students, key=_by_name)


def _by_name(student: Student) -> tuple[str, ...]:
    return student.shown_name.casefold(), student.id, student.section


def _give_names(students: list[Student], directory: Directory) -> None:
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
        while slug in taken or re.fullmatch(_RESERVED, slug):
            number += 1
            slug = f"{base}-{number}"
        taken.add(slug)
        student.slug = slug


def _confirmed(answers: Sequence[str], directory: Directory) -> Confirmed:
    found = [directory.find(who, "--confirm") for who in answers if who not in _WORDS]
    if None in found:
        raise KataError(
            f"--confirm needs a student's id or name, or one of {', '.join(_WORDS)}."
        )
    return Confirmed(list(filter(None, found)), "all" in answers)


def _entries(
    directory: Directory, request: GradeRequest, summary: Summary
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
    # One row of marks makes several entries.
    unowned = {each.place: each for each in entries if not each.owner}
    for place, entry in unowned.items():
        fits = "several students" if directory.all_called(entry.written) else "nobody"
        said = f'{place}: "{entry.written}" fits {fits}. Put the name right, or delete the row.'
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

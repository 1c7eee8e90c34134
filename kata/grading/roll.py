"""Who gets a result, and what the instructor's files say of each of them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from kata.common.errors import KataError
from kata.common.formats import record_from
from kata.common.text import plain_words
from kata.grading.entries import adjustments, marks
from kata.grading.entries.adjusted_score import Adjustment
from kata.grading.entries.comments import with_comments
from kata.grading.entries.entry_files import entry_files
from kata.grading.entries.entry_record import Confirmed, EntryRecord, LastSeen, recall
from kata.grading.entries.instructor_entries import Edit, InstructorEntry
from kata.grading.notice import Notice
from kata.grading.questions import Answer, Question
from kata.grading.request import GradeRequest
from kata.grading.results import migrations
from kata.grading.results.folder import ENTRY_RECORD
from kata.grading.results.shown import Shown
from kata.grading.sheets import read_sheet
from kata.grading.student import Directory, Student
from kata.grading.summary import Summary

# What `--confirm` takes beside students.
_WORDS = ("all", "steps", "rubric", "download", "column", "export", "adjustments")
# Windows refuses a folder of such a name.
_RESERVED = r"con|prn|aux|nul|(com|lpt)\d"


@dataclass
class Roll:
    # With those who are only in the gradebook, and without those who were dropped.
    students: list[Student]
    seen: LastSeen
    confirmed: Confirmed

    def flags_for(self, student: Student, request: GradeRequest) -> list[Answer]:
        """Return what the command line has answered about them, now and before."""
        words = [f"--confirm {w}" for w in ("all", "download") if w in request.confirm]
        if self.confirmed.names(student):
            words += ["--confirm", "--confirm all"]
        answers = [Answer(word, self.seen.questions[student.source]) for word in words]
        if request.replace:
            answers.append(Answer("--replace", ["typed"]))
        return answers + self.seen.shown.get(student.slug, Shown()).answers


def class_roll(
    students: list[Student],
    shown: Mapping[str, Shown],
    has_run_before: bool,
    request: GradeRequest,
    summary: Summary,
) -> Roll:
    folder, book, rubric = request.folder, request.book, request.run.rubric
    absent = book.enrol(students) if book else []
    everyone = sorted(students, key=_by_name) + absent
    directory = Directory(everyone)
    _give_names(everyone, directory)
    confirmed = _confirmed(request.confirm, directory)
    sheets = entry_files(folder.root, "adjust")
    entries = _entries(sheets, directory, request, summary)
    last_rubric = request.last_rubric or rubric
    before = folder.read_record(
        ENTRY_RECORD,
        lambda record: (
            migrations.entry_record(folder, record, entries, last_rubric, shown)
            or record_from(EntryRecord, record["record"])
        ),
    ) or migrations.unrecorded_entries(folder, entries, last_rubric, shown)
    questions: dict[Student, list[str]] = {each.source: [] for each in everyone}
    for student in everyone:
        questions[student.source] += shown.get(student.slug, Shown()).questions
    seen = LastSeen(shown, last_rubric, questions, has_run_before and not before)
    names = sorted({adjustments.FILE_NAME, *(path.name for path in sheets)})
    present = [name for name in names if (folder.root / name).exists() or not before]
    now = recall(
        entries, present, before or EntryRecord(), everyone, seen, confirmed, rubric
    )
    folder.write_record(ENTRY_RECORD, {"record": now})
    dropped = summary.dropped = list(filter(_is_dropped, everyone))
    summary.tell_of(dropped, "Dropped, so left out of the results and the import:")
    staying = [student for student in everyone if student not in dropped]
    return Roll(sorted(staying, key=_by_name), seen, confirmed)


def _is_dropped(student: Student) -> bool:
    return any(e.counts and not e.stale and "drop" in e.words for e in student.entered)


def _by_name(student: Student) -> tuple[str, ...]:
    return student.shown_name.casefold(), student.id, student.section


def _give_names(students: list[Student], directory: Directory) -> None:
    """Give each new student a folder name that any file system accepts."""
    taken = {student.slug for student in students}
    for student in students:
        is_unique = directory.all_called(student.id) == [student]
        student.called = student.id if is_unique else student.name
        if student.slug and directory.all_called(student.called) != [student]:
            student.called = f"feedback/{student.slug}"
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
    sheets: list[Path], directory: Directory, request: GradeRequest, summary: Summary
) -> list[InstructorEntry]:
    """Return all that people have entered, and ask about what cannot be used."""
    root, run = request.folder.root, request.run
    scales = adjustments.Scales(run.rubric.total, run.maximum or run.rubric.total)
    entries = adjustments.read_adjustments(sheets, directory, scales)
    for path in entry_files(root, "mark"):
        if path == request.gradebook:
            continue
        if run.rubric.by_hand:
            entries += marks.read_marks(path, directory, run.rubric)
        else:
            text = (
                f"{path.name} holds marks, but the rubric has no [by_hand]. "
                "Add that, or move the file."
            )
            summary.questions.append(Question("class", text))
    entries = with_comments(entries, root, directory, run.rubric)
    bonuses = [e for e in entries if (e.adjustment.points or 0) > 0 and not e.unclear]
    if listed := [f"{e.owner} {e}" for e in bonuses if e.owner]:
        summary.notices.append(
            Notice("These points are added, not taken off:", listed=listed)
        )
    summary.questions += _about_strangers(entries, directory, bool(request.book))
    for name in dict.fromkeys(entry.file for entry in entries if entry.row):
        if doubt := read_sheet(root / name).doubt:
            summary.to_do(f"{name} {doubt}")
    return entries


def _about_strangers(
    entries: list[InstructorEntry], directory: Directory, has_a_gradebook: bool
) -> Iterator[Question]:
    # One row of marks makes several entries.
    unowned = {each.place: each for each in entries if not each.owner}
    for place, entry in unowned.items():
        fits = "several students" if directory.all_called(entry.written) else "nobody"
        text = f'{place}: "{entry.written}" fits {fits}. Put the name right, or delete the row.'
        row = [each for each in entries if each.place == place and not each.owner]
        edits = {"deleting the row": Edit(row)}
        # With a gradebook we know everyone, so a penalty that fits nobody is somebody's.
        if has_a_gradebook and isinstance(entry.value, Adjustment):
            if entry.value.decision != "drop":
                yield Question("class", text, edits=edits)
        else:
            yield Question("chore", text, edits=edits)

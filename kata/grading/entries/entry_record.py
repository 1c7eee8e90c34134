"""Remembering what each entry was made for.

An entry is about the files, the steps, the scale and the questions that its author had
in front of them: those of the last run.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from kata.course.rubric import Rubric
from kata.grading.entries.adjusted_score import Adjustment
from kata.grading.entries.instructor_entries import InstructorEntry
from kata.grading.results.shown import Shown
from kata.grading.student import Student

# These answer the questions that were open, and say nothing of later files.
_ONLY_ANSWERS = (Adjustment(decision="accept"), Adjustment(decision="keep"))


@dataclass(eq=False)
class Remembered:
    # Either may change: the spelling by an edit, the slug when work arrives.
    student: str
    written: str
    part: str
    # A comment is known by its key, so that an edit leaves it what it was; or by its text.
    value: Adjustment | float | str
    reason: str
    # The versions of their files, and of their partner's. None if that is not known.
    files: list[str] | None = None
    last_step: int = 0
    scale: float = 0
    # What a row meant that was entered before there were decisions.
    words: list[str] = field(default_factory=list)
    open_then: list[str] = field(default_factory=list)
    # For `keep`: the version that was the latest, and the one that counts in its place.
    instead_of: str = ""
    goes_back_to: str = ""
    sheets: list[str] = field(default_factory=list)
    # The instructor was asked to choose between this row's sheet and another.
    is_disputed: bool = False
    is_gone: bool = False


@dataclass
class EntryRecord:
    entries: list[Remembered] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Confirmed:
    """Whom `--confirm` names."""

    students: Collection[Student]
    is_all: bool

    def names(self, student: Student) -> bool:
        return any(each in self.students for each in student.chain)

    def covers(self, entry: InstructorEntry) -> bool:
        if entry.owner in self.students:
            return True
        return self.is_all and not needs_its_name(entry)


@dataclass(frozen=True)
class LastSeen:
    """What the author of a new entry has seen. Before the first run, that is nothing."""

    shown: Mapping[str, Shown]
    rubric: Rubric
    # The keys of the open questions of all who share one student's work.
    questions: Mapping[Student, list[str]]
    # There were earlier runs, but no record of their entries is left.
    is_lost: bool


def needs_its_name(entry: InstructorEntry) -> bool:
    """Whether it could hide new files, so that `--confirm all` is not enough."""
    change = entry.adjustment
    is_absent = bool(entry.owner and entry.owner.source.is_absent)
    return bool(change.file) or change.decision == "drop" or is_absent


def as_remembered(entry: InstructorEntry) -> Remembered:
    """Leave out what may change while the entry stays the same."""
    change, comment = entry.adjustment, entry.comment
    value: Adjustment | float | str = comment.key or comment.text or entry.mark
    if isinstance(entry.value, Adjustment):
        file = change.file and Path(*change.file.parts[-2:])
        value = replace(
            change, reason="", file=file, same_as=change.same_as and "another"
        )
    student = entry.owner.slug if entry.owner else ""
    return Remembered(student, entry.written, entry.part, value, change.reason)


def recall(
    entries: list[InstructorEntry],
    sheets: list[str],
    before: EntryRecord,
    everyone: list[Student],
    seen: LastSeen,
    confirmed: Confirmed,
    rubric: Rubric,
) -> EntryRecord:
    """Give each student their entries, with what is remembered of them. Return the new record."""
    records = _matched(entries, before.entries)
    for entry, record in records.items():
        if not entry.owner:  # It may count again at the next run.
            continue
        record.student, record.written = entry.owner.slug, entry.written
        is_new = not record.last_step
        if is_new and seen.is_lost:
            record.last_step = rubric.last_step
        elif is_new or confirmed.covers(entry):
            _enter(record, entry, entry.owner, seen, rubric)
        _go_back(entry.owner, record)
    for entry, record in records.items():
        # An earlier kata has used it, so what it meant is known.
        if record.words and entry.unclear and not entry.unclear.is_about_the_scale:
            entry.unclear = None
            if entry.adjustment.points == 0:
                entry.value = replace(entry.adjustment, decision=record.words[0])
        entry.words = record.words or entry.adjustment.words
        entry.open_then = record.open_then
        entry.stale = _why_stale(entry, record, rubric) if entry.owner else ""
    in_use = _compare_sheets(records, sheets, before.sheets)
    gone = _gone(before.entries, in_use, sheets)
    by_slug = {student.slug: student for student in everyone}
    for record in gone:
        assert isinstance(record.value, Adjustment)
        owner = by_slug.get(record.student)
        row = InstructorEntry(
            record.sheets[0], 0, "", owner, record.value, is_gone=True
        )
        entries = [*entries, row]
    for entry in entries:
        if entry.owner:
            entry.owner.entered.append(entry)
    return EntryRecord([each for each in in_use if each.last_step] + gone, sheets)


def _matched(
    entries: list[InstructorEntry], stored: list[Remembered]
) -> dict[InstructorEntry, Remembered]:
    """A second row of a sheet is a second entry. The same row in another sheet is not."""
    alike: dict[object, list[Remembered]] = defaultdict(list)
    for record in stored:
        alike[record.part, record.value].append(record)
    records: dict[InstructorEntry, Remembered] = {}
    taken: set[tuple[Remembered, str]] = set()
    rows = {entry: as_remembered(entry) for entry in entries}
    # An edit of the reason leaves an entry what it was.
    for needs_the_reason in (True, False):
        for entry, new in rows.items():
            if entry in records:
                continue
            known = [
                old
                for old in alike[new.part, new.value]
                if old.written == new.written
                or (new.student and old.student == new.student)
                if (old, entry.file) not in taken
                if old.reason == new.reason or not needs_the_reason
            ]
            if not (known or needs_the_reason):
                known = [new]
                alike[new.part, new.value].append(new)
            if known:
                records[entry] = known[0]
                taken.add((known[0], entry.file))
    for entry, record in records.items():
        record.reason = rows[entry].reason
    return {entry: records[entry] for entry in entries}


def _enter(
    record: Remembered,
    entry: InstructorEntry,
    owner: Student,
    seen: LastSeen,
    rubric: Rubric,
) -> None:
    """Note what a new entry is about. One that is confirmed answers no more than it did."""
    if record.files is None:
        shown = seen.shown.get(owner.slug, Shown())
        record.open_then = seen.questions[owner.source]
        if entry.adjustment.decision == "keep" and shown.former and shown.former.files:
            record.instead_of, record.goes_back_to = shown.latest, shown.former.files[0]
    record.files = []
    for student in entry.about:
        files = seen.shown.get(student.slug, Shown()).grade.files
        version = files[0] if files else ""
        # A latecomer can be marked on arrival, but a zero for no work is not about theirs.
        is_past = version or (seen.shown and entry.adjustment.overrides)
        record.files.append(version if is_past else student.work.version)
    record.last_step = seen.rubric.last_step
    record.scale = entry.scale(seen.rubric) or entry.scale(rubric)


def _go_back(student: Student, record: Remembered) -> None:
    if record.instead_of == student.latest.version:
        student.kept = student.attempt_with(record.goes_back_to) or student.kept


def _why_stale(entry: InstructorEntry, record: Remembered, rubric: Rubric) -> str:
    if record.files is None:
        return "The record is lost of what was entered for which files."
    if record.value in _ONLY_ANSWERS:
        return ""
    now = [student.work.version for student in entry.about]
    if entry.adjustment.decision in ("late", "excuse") and not any(record.files):
        record.files = now  # An extension is given before the work comes.
    since = "since this was entered."
    if record.last_step != rubric.last_step:
        return f"The last step has changed from {record.last_step} {since}"
    if any(old != new for old, new in zip(record.files, now, strict=False)):
        return f"Their files have {'changed' if any(now) else 'gone'} {since}"
    if (scale := entry.scale(rubric)) not in (0, record.scale):
        change = f"from {record.scale:g} to {scale:g}"
        return f"The scale has changed {change} {since} It is not rescaled."
    return ""


def _compare_sheets(
    records: dict[InstructorEntry, Remembered], sheets: list[str], earlier: list[str]
) -> list[Remembered]:
    """Note which rows are copies, and which were deleted from one sheet only."""
    rows: dict[Remembered, list[InstructorEntry]] = defaultdict(list)
    sheets_of: dict[str, set[str]] = defaultdict(set)
    for entry, record in records.items():
        entry.is_a_copy = bool(rows[record]) and not (entry.unclear or entry.deducted)
        rows[record].append(entry)
        if isinstance(entry.value, Adjustment):
            sheets_of[record.student].add(entry.file)
    for record, own in rows.items():
        now = [entry.file for entry in own]
        left = [name for name in record.sheets if name in sheets and name not in now]
        was_moved = all(name in earlier and name not in record.sheets for name in now)
        if isinstance(record.value, Adjustment) and not (was_moved or record.is_gone):
            own[0].deleted_from = left
        record.sheets = now + own[0].deleted_from
        record.is_disputed = len(sheets_of[record.student] | set(record.sheets)) > 1
        record.is_gone = False
    return list(rows)


def _gone(
    stored: list[Remembered], in_use: list[Remembered], sheets: list[str]
) -> list[Remembered]:
    """A person deletes a row. When a whole sheet's rows go at once, that may be a slip."""
    still_named = {(name, each.student) for each in in_use for name in each.sheets}
    by_sheet: dict[str, list[Remembered]] = defaultdict(list)
    for record in stored:
        if (
            isinstance(record.value, Adjustment)
            and record.sheets
            and not record.is_gone
        ):
            by_sheet[record.sheets[0]].append(record)
    for name, records in by_sheet.items():
        students = {record.student for record in records}
        is_emptied = not any((name, student) in still_named for student in students)
        if name not in sheets or (is_emptied and len(students) > 1):
            for record in set(records) - set(in_use):
                record.is_gone = not record.is_disputed
    return [record for record in stored if record.is_gone]

"""Noticing that an adjustment, a mark or a comment was entered for other work.

An entry is about the files, the steps and the scale that its author had in front of them.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import asdict, dataclass, field, replace
from shlex import quote

from kata.common.formats import record_from
from kata.common.text import digest_of
from kata.course.rubric import Rubric
from kata.grading.entries.adjusted_score import Adjustment
from kata.grading.entries.instructor_entries import InstructorEntry
from kata.grading.results import migrations
from kata.grading.results.folder import ResultsFolder
from kata.grading.student import Student

_RECORD = ".kata/adjusted.json"
# Stands for the files of an entry whose record was lost.
_UNKNOWN = [["unknown"]]


@dataclass
class _EnteredFor:
    # The hashes of the student's files, and of their partner's.
    files: list[list[str]]
    last_step: int
    total: float


@dataclass
class _Record:
    # By the entry's key, and then by student.
    rows: dict[str, dict[str, _EnteredFor]] = field(default_factory=dict)
    # The adjustments that were read, by file and then by student.
    read: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    # Those that have gone since, and were not confirmed as gone, by student.
    gone: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Confirmed:
    """The answer that `--confirm` gives."""

    students: Collection[Student]
    is_all: bool

    def covers(self, entry: InstructorEntry) -> bool:
        if entry.owner in self.students:
            return True
        # A replacement hides new files, and 0 points on files that are gone make a 0.
        return self.is_all and not (entry.is_a_replacement or entry.is_about_nothing)


def still_standing(
    entries: list[InstructorEntry],
    everyone: list[Student],
    folder: ResultsFolder,
    last_rubric: Rubric | None,
    rubric: Rubric,
    confirmed: Confirmed,
) -> list[InstructorEntry]:
    """Return the entries that still count, and ask about the others."""
    last_step = (last_rubric or rubric).last_step
    stored = folder.read_record(
        _RECORD, lambda r: record_from(_Record, migrations.todays_entries(r, last_step))
    )
    is_lost = not (stored or migrations.kept_no_record_of_entries(folder))
    before, now = stored or _Record(), _Record(read=_adjustments_by_file(entries))
    standing, doubted = [], defaultdict(list)
    for entry in entries:
        key = _key_of(entry)
        known = before.rows.get(key, {})
        if not entry.owner or entry.question:  # It may count again at the next run.
            now.rows[key] = known | now.rows.get(key, {})
            continue
        # Either may change: the spelling by an edit, the slug when work arrives.
        names = [entry.owner.slug, f"as {entry.written}"]
        then = _entered_for(entry, last_rubric, rubric)
        if is_lost:
            then.files = _UNKNOWN
        elif not confirmed.covers(entry):
            then = known.get(names[0]) or known.get(names[1]) or then
        now.rows.setdefault(key, {}).update(dict.fromkeys(names, then))
        if why := _change(then, _entered_for(entry, None, rubric)):
            doubted[entry.owner, why].append(f"{entry} ({entry.place})")
        else:
            standing.append(entry)
    for (student, why), listed in doubted.items():
        student.questions.append(
            f"{why}: {'; '.join(listed)}. "
            f"Change or delete it, or keep it with `--confirm {quote(student.called)}`."
        )
    gone = _gone(before, now, folder)
    for student in everyone:
        is_answered = confirmed.is_all or student in confirmed.students
        if gone[student.slug] and not is_answered:
            now.gone[student.slug] = gone[student.slug]
            student.questions.append(
                f'The file that held "{" ".join(gone[student.slug])}" is gone, or was saved '
                f"over. Enter that again, or drop it with `--confirm {quote(student.called)}`."
            )
    folder.write_record(_RECORD, asdict(now))
    return standing


def _key_of(entry: InstructorEntry) -> str:
    """It is part of the stored format, so it must outlast any change of wording."""
    said = str(entry)
    if isinstance(change := entry.value, Adjustment):
        said = str(replace(change, same_as=change.same_as and "a partner"))
        no_change = "+0%" if change.is_percent else "+0 points"
        said = said.replace("Accepted as it is", no_change)
    return digest_of(said.encode(errors="replace"))


def _entered_for(
    entry: InstructorEntry, last_rubric: Rubric | None, rubric: Rubric
) -> _EnteredFor:
    """A new entry is about what its author has seen: the last run, if there was one."""
    files = []
    for student in entry.about:
        # A latecomer can be marked on arrival, but a zero for no work is not about theirs.
        is_past = last_rubric and (student.past.files or entry.overrides)
        hashes = student.past.files if is_past else student.handed_in
        files.append(sorted(hashes.values()))
    seen = last_rubric or rubric
    return _EnteredFor(files, seen.last_step, entry.scale(seen) or entry.scale(rubric))


def _change(then: _EnteredFor, now: _EnteredFor) -> str:
    since = "since this was entered"
    if then.files == _UNKNOWN:
        return "The record is lost of which files this was entered for"
    if then.last_step != now.last_step:
        return f"The last step has changed from {then.last_step} {since}"
    if any(old != new for old, new in zip(then.files, now.files, strict=False)):
        return f"Their files have {'changed' if any(now.files) else 'gone'} {since}"
    if now.total not in (0, then.total):
        return f"The scale has changed from {then.total:g} to {now.total:g} {since}"
    return ""


def _adjustments_by_file(
    entries: list[InstructorEntry],
) -> dict[str, dict[str, list[str]]]:
    found: dict[str, dict[str, list[str]]] = {}
    for entry in entries:
        if entry.owner and isinstance(entry.value, Adjustment):
            own = found.setdefault(entry.file, {}).setdefault(entry.owner.slug, [])
            own.append(str(replace(entry.value, reason="")))
    return found


def _gone(before: _Record, now: _Record, folder: ResultsFolder) -> dict[str, list[str]]:
    """A person deletes a row. When a whole file's rows go at once, that may be a slip."""
    gone = defaultdict(list, before.gone)
    for name, students in before.read.items():
        still_there = students.keys() & now.read.get(name, {})
        is_saved_over = len(students) > 1 and not still_there
        if is_saved_over or not (folder.root / name).exists():
            for slug, rows in students.items():
                gone[slug] += rows
    for students in now.read.values():
        for slug, rows in students.items():
            gone[slug] = [row for row in gone[slug] if row not in rows]
    return gone

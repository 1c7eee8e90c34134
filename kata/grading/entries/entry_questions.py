"""Questions about what was entered: it is unclear, contradicts itself, or is for other files."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain

from kata.grading.entries.adjusted_score import Adjustment
from kata.grading.entries.entry_record import needs_its_name
from kata.grading.entries.instructor_entries import (
    Edit,
    Entered,
    InstructorEntry,
    entered_for,
)
from kata.grading.questions import Question
from kata.grading.student import Student

STALE = "for other files"
Entries = list[InstructorEntry]


def about_the_entries(
    student: Student, score_with: Callable[[Entered], float]
) -> Iterator[Question]:
    """A partner's entries count for this student too, so they are asked about as well."""

    def score_after(edit: Edit) -> float | None:
        changes = [each.adjustment for each in [*edit.without, *edit.more]]
        if any(change.file or change.same_as for change in changes):
            return None  # Other files would have to be graded.
        return score_with(entered_for(student, *edit))

    entries = student.entered_with_partners
    counted = [entry for entry in entries if entry.counts]
    for question in chain(
        _unclear(entries),
        _stale(counted),
        _contradictions(student, counted),
        _deleted_in_one_sheet(counted),
        _shared_replacements(counted),
        *(_sheets_that_differ(each.entered) for each in student.chain),
    ):
        scores = {word: score_after(edit) for word, edit in question.edits.items()}
        yield replace(question, answers={**question.answers, **scores})


def _unclear(entries: Entries) -> Iterator[Question]:
    # One row of marks makes several entries.
    unclear = {f"{e.place}: {e.unclear.text}": e for e in entries if e.unclear}
    for text, entry in unclear.items():
        assert entry.unclear
        edits = {
            f"writing {written}": Edit([entry], [replace(entry, value=value)])
            for written, value in entry.unclear.readings.items()
        }
        yield Question("entry", text, edits=edits)
    if gone := [entry for entry in entries if entry.is_gone]:
        yield Question(
            "entry",
            f"{gone[0].file} is gone, or was saved over.",
            about=_facts(gone),
            detail=f"It held {'; '.join(map(str, gone))}.",
            edits={"entering it again": Edit(more=gone), "--confirm all": Edit()},
        )


def _stale(entries: Entries) -> Iterator[Question]:
    """`--confirm` enters these again, for what the last run showed."""
    by_cause = defaultdict(list)
    for entry in entries:
        if entry.stale:
            by_cause[entry.stale].append(entry)
    for cause, stale in by_cause.items():
        confirm = "--confirm" if any(map(needs_its_name, stale)) else "--confirm all"
        edits = {confirm: Edit()}
        if rows := [entry for entry in stale if isinstance(entry.value, Adjustment)]:
            edits["deleting the adjustment"] = Edit(rows)
        listed = "; ".join(f"{entry} ({entry.place})" for entry in stale)
        detail = f"Is it still meant? {listed}."
        yield Question("entry", cause, about=STALE, detail=detail, edits=edits)


def _contradictions(student: Student, entries: Entries) -> Iterator[Question]:
    has_a_score = any(
        e.adjustment.score is not None for e in student.entered if e.counts
    )
    by_matter: dict[object, Entries] = defaultdict(list)
    for entry in entries:
        for matter in _matters_of(entry, has_a_score):
            by_matter[matter].append(entry)
    conflicts = [
        tuple(rows)
        for rows in by_matter.values()
        if len({_stand_of(row) for row in rows}) > 1
    ]
    for rows in dict.fromkeys(conflicts):
        listed = " and ".join(f"{row} in {row.place}" for row in rows)
        edits = {
            f"leaving only {_told_apart(row)}": Edit(
                [e for e in rows if e.place != row.place]
            )
            for row in rows
        }
        yield Question("entry", f"Only one of these can count: {listed}.", edits=edits)


def _told_apart(entry: InstructorEntry) -> str:
    return f"{entry} of {entry.file}" if entry.part else entry.place


def _matters_of(entry: InstructorEntry, has_a_score: bool) -> Iterator[object]:
    """Yield each thing that it settles. Partners share their marks, points and lateness."""
    change = entry.adjustment
    if entry.part and not has_a_score:
        yield "mark", entry.part
    if entry.comment.deduction and not (entry.comment.part or has_a_score):
        yield "deductions"
    if change.points:
        yield "points", change.points, change.is_percent
    if {"late", "excuse"} & set(entry.words):
        yield "lateness"
    if change.score is not None:
        yield "score", entry.owner
    if change.same_as:
        yield "partner", entry.owner
    if change.file:
        yield "file", entry.owner, change.file.name
    if change.decision in ("accept", "keep"):
        for key in entry.open_then:
            if key.startswith("changed"):
                yield key, entry.owner


def _stand_of(entry: InstructorEntry) -> object:
    """Two entries that say the same agree, unless they are points, which would add up."""
    if entry.adjustment.points:
        return entry
    if isinstance(entry.value, Adjustment):
        return replace(entry.value, reason="", points=None), *entry.words
    # Two markers' deductions may come to the same, but the student would be shown both.
    return entry.file if entry.deducted or entry.comment.deduction else entry.value


def _deleted_in_one_sheet(entries: Entries) -> Iterator[Question]:
    for entry in entries:
        if entry.deleted_from:
            yield Question(
                "entry",
                f"{entry} was deleted from {' and '.join(entry.deleted_from)}, but "
                f"{entry.place} has it.",
                about=_facts([entry]),
                edits={
                    f"deleting it from {entry.file}": Edit([entry]),
                    "--confirm": Edit(),
                },
            )


def _shared_replacements(entries: Entries) -> Iterator[Question]:
    """One student's mended file may have been saved over another's."""
    for entry in entries:
        if (path := entry.adjustment.file) and entry.sharing_the_file > 1:
            name = "/".join(path.parts[-2:])
            yield Question(
                "entry",
                f"{name} is named for {entry.sharing_the_file} students, who would all "
                "be graded on it.",
                {"a file for each": None},
                about=name,
                edits={"--confirm all": Edit()},
            )


def _sheets_that_differ(entries: Entries) -> Iterator[Question]:
    """One may be a copy of the other, with a correction."""
    rows = [e for e in entries if isinstance(e.value, Adjustment) and not e.is_gone]
    sheets = {
        row.file: [each for each in rows if each.file == row.file] for row in rows
    }
    contents = {frozenset(each.value for each in own) for own in sheets.values()}
    if len(contents) > 1:
        edits = {
            f"leaving only the rows of {name}": Edit(rows, own)
            for name, own in sheets.items()
        }
        edits["--confirm"] = Edit()
        listed = "; ".join(f"{row} in {row.place}" for row in rows)
        text = f"{' and '.join(sheets)} differ about this student: {listed}."
        yield Question("entry", text, about=_facts(rows), edits=edits)


def _facts(entries: Entries) -> str:
    """Return what they say, as plain values."""
    changes = [(entry.file, entry.adjustment) for entry in entries]
    facts = [(name, c.decision, c.points, c.score, bool(c.file)) for name, c in changes]
    return ascii(facts)

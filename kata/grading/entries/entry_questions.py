"""Questions about what was entered: it is unclear, contradicts itself, or is for other files."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from kata.grading.entries.adjusted_score import Adjustment
from kata.grading.entries.entry_record import needs_its_name
from kata.grading.entries.instructor_entries import (
    Entered,
    InstructorEntry,
    entered_for,
)
from kata.grading.questions import Question
from kata.grading.student import Student

STALE = "for other files"
Entries = list[InstructorEntry]
# The score with some entries left out, and others added.
ScoreIf = Callable[
    [Collection[InstructorEntry], Collection[InstructorEntry]], float | None
]


def about_the_entries(
    student: Student, score_with: Callable[[Entered], float]
) -> Iterator[Question]:
    """A partner's entries count for this student too, so they are asked about as well."""

    def score_if(
        without: Collection[InstructorEntry], more: Collection[InstructorEntry]
    ) -> float | None:
        changes = [each.adjustment for each in [*without, *more]]
        if any(change.file or change.same_as for change in changes):
            return None  # Other files would have to be graded.
        return score_with(entered_for(student, without, more))

    entries = [entry for each in student.chain for entry in each.entered]
    counted = [entry for entry in entries if entry.counts]
    yield from _unclear(entries, score_if)
    yield from _stale(counted, score_if)
    yield from _contradictions(student, counted, score_if)
    yield from _deleted_in_one_sheet(counted, score_if)
    yield from _shared_replacements(counted, score_if)
    for each in student.chain:
        yield from _sheets_that_differ(each.entered, score_if)


def _unclear(entries: Entries, score_if: ScoreIf) -> Iterator[Question]:
    # One row of marks makes several entries.
    unclear = {f"{e.place}: {e.unclear.text}": e for e in entries if e.unclear}
    for text, entry in unclear.items():
        assert entry.unclear
        answers = {
            f"writing {written}": score_if([], [replace(entry, value=value)])
            for written, value in entry.unclear.readings.items()
        }
        yield Question("entry", text, answers)
    if gone := [entry for entry in entries if entry.is_gone]:
        yield Question(
            "entry",
            f"{gone[0].file} is gone, or was saved over.",
            {
                "entering it again": score_if([], gone),
                "--confirm all": score_if([], []),
            },
            about=_facts(gone),
            detail=f"It held {'; '.join(map(str, gone))}.",
        )


def _stale(entries: Entries, score_if: ScoreIf) -> Iterator[Question]:
    """`--confirm` enters these again, for what the last run showed."""
    by_cause = defaultdict(list)
    for entry in entries:
        if entry.stale:
            by_cause[entry.stale].append(entry)
    for cause, stale in by_cause.items():
        confirm = "--confirm" if any(map(needs_its_name, stale)) else "--confirm all"
        answers = {confirm: score_if([], [])}
        if rows := [entry for entry in stale if isinstance(entry.value, Adjustment)]:
            answers["deleting the adjustment"] = score_if(rows, [])
        listed = "; ".join(f"{entry} ({entry.place})" for entry in stale)
        yield Question(
            "entry", cause, answers, STALE, detail=f"Is it still meant? {listed}."
        )


def _contradictions(
    student: Student, entries: Entries, score_if: ScoreIf
) -> Iterator[Question]:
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
        answers = {
            f"leaving only {row.place}": score_if(set(rows) - {row}, []) for row in rows
        }
        yield Question("entry", f"Only one of these can count: {listed}.", answers)


def _matters_of(entry: InstructorEntry, has_a_score: bool) -> Iterator[object]:
    """Yield each thing that it settles. Partners share their marks, points and lateness."""
    change = entry.adjustment
    if entry.part and not has_a_score:
        yield "mark", entry.part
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
    return entry.value


def _deleted_in_one_sheet(entries: Entries, score_if: ScoreIf) -> Iterator[Question]:
    for entry in entries:
        if entry.deleted_from:
            yield Question(
                "entry",
                f"{entry} was deleted from {' and '.join(entry.deleted_from)}, but "
                f"{entry.place} has it.",
                {
                    f"deleting it from {entry.file}": score_if([entry], []),
                    "--confirm": score_if([], []),
                },
                about=_facts([entry]),
            )


def _shared_replacements(entries: Entries, score_if: ScoreIf) -> Iterator[Question]:
    """One student's mended file may have been saved over another's."""
    for entry in entries:
        if (path := entry.adjustment.file) and entry.sharing_the_file > 1:
            name = "/".join(path.parts[-2:])
            yield Question(
                "entry",
                f"{name} is named for {entry.sharing_the_file} students, who would all "
                "be graded on it.",
                {"a file for each": None, "--confirm all": score_if([], [])},
                about=name,
            )


def _sheets_that_differ(entries: Entries, score_if: ScoreIf) -> Iterator[Question]:
    """One may be a copy of the other, with a correction."""
    rows = [e for e in entries if isinstance(e.value, Adjustment) and not e.is_gone]
    sheets = {
        row.file: [each for each in rows if each.file == row.file] for row in rows
    }
    contents = {frozenset(each.value for each in own) for own in sheets.values()}
    if len(contents) > 1:
        answers = {
            f"leaving only the rows of {name}": score_if(rows, own)
            for name, own in sheets.items()
        }
        answers["--confirm"] = score_if([], [])
        listed = "; ".join(f"{row} in {row.place}" for row in rows)
        text = f"{' and '.join(sheets)} differ about this student: {listed}."
        yield Question("entry", text, answers, about=_facts(rows))


def _facts(entries: Entries) -> str:
    """Return what they say, as plain values."""
    changes = [(entry.file, entry.adjustment) for entry in entries]
    facts = [(name, c.decision, c.points, c.score, bool(c.file)) for name, c in changes]
    return ascii(facts)

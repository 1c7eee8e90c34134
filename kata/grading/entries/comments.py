"""Markers' comments. `kata mark` keeps them in a file for each marker."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from kata.common.errors import KataError
from kata.common.files import read_at_most
from kata.common.formats import DAMAGE, FORMAT, record_from
from kata.course.rubric import Rubric
from kata.grading.entries import marks
from kata.grading.entries.instructor_entries import Comment, InstructorEntry, Unclear
from kata.grading.results.folder import made_by_a_newer_kata
from kata.grading.sheets import MAX_BYTES
from kata.grading.student import Directory

FILE_NAME = "comments.json"


@dataclass
class Wording:
    """What a comment says. Any number of students may have it."""

    text: str
    deduction: float = 0
    # The part by hand that the deduction comes off. With none, it comes off the score.
    part: str = ""
    # It is offered for other students too.
    is_saved: bool = False
    # Saved ones are offered in this order, so that a new one moves nobody's keys.
    saved_at: float = 0


@dataclass
class GivenComment:
    student: str
    id: str
    # The key of its wording, which may be in another marker's file.
    wording: str
    # The line that it is about, if any.
    file: str = ""
    line: int = 0
    code: str = ""


@dataclass
class OverruledMark:
    """One of two marks that differ, which this marker has ruled against."""

    student: str
    id: str
    sheet: str
    part: str
    mark: float


@dataclass
class CommentFile:
    marker: str
    milestone: str
    wordings: dict[str, Wording] = field(default_factory=dict)
    given: dict[str, GivenComment] = field(default_factory=dict)
    overruled: list[OverruledMark] = field(default_factory=list)
    # The part of the class that they mark.
    share: str = ""
    # Keys count up, so that none is used twice.
    last_key: int = 0

    def new_key(self) -> str:
        self.last_key += 1
        return f"{self.marker}:{self.last_key}"

    def take_back(self, key: str) -> None:
        wording = self.given.pop(key).wording
        if wording in self.wordings and not self.wordings[wording].is_saved:
            del self.wordings[wording]

    def __bytes__(self) -> bytes:
        return json.dumps({"format": FORMAT} | asdict(self), indent=1).encode()


def named_for(marker: str, name: str) -> str:
    """Return "marks-sam.csv" for Sam's "marks.csv"."""
    return name.replace(".", f"-{marker}.") if marker else name


def comment_files(folder: Path) -> dict[str, CommentFile]:
    """Return them by name."""
    found: dict[str, CommentFile] = {}
    for path in sorted(folder.glob("comments*.json")):
        file = read_comment_file(path)
        for name in (name for name in found if found[name].marker == file.marker):
            raise KataError(
                f"{name} and {path.name} are the same marker's. Keep the newer one, "
                f"as {named_for(file.marker, FILE_NAME)}, and move the other."
            )
        found[path.name] = file
    return found


def read_comment_file(path: Path) -> CommentFile:
    try:
        record = json.loads(read_at_most(path, MAX_BYTES))
        if record["format"] > FORMAT:
            raise made_by_a_newer_kata(path)
        return record_from(CommentFile, record)
    except DAMAGE:
        raise KataError(f"{path} is damaged. Restore it, or move it.") from None


def with_comments(
    entries: list[InstructorEntry], folder: Path, directory: Directory, rubric: Rubric
) -> list[InstructorEntry]:
    """Return the entries, with the comments added and their deductions taken off the marks."""
    files = comment_files(folder)
    wordings = {key: w for file in files.values() for key, w in file.wordings.items()}
    for name, file in files.items():
        own = list(_comments_in(name, file, wordings, directory, rubric))
        entries = _deducted(
            own, named_for(file.marker, marks.FILE_NAME), entries, rubric
        )
        entries += own
    for ruling in (ruling for file in files.values() for ruling in file.overruled):
        entries = _without(ruling, entries, directory)
    return entries


def _comments_in(
    name: str,
    file: CommentFile,
    wordings: dict[str, Wording],
    directory: Directory,
    rubric: Rubric,
) -> Iterator[InstructorEntry]:
    for key, given in file.given.items():
        says, doubt = wordings.get(given.wording, Wording("")), ""
        if given.wording not in wordings:
            author = given.wording.partition(":")[0]
            doubt = f"it uses a saved comment that is not in {named_for(author, FILE_NAME)}."
        elif file.milestone != rubric.milestone:
            doubt = f"it is for the milestone {file.milestone}. Move the file."
        elif says.deduction and says.part not in (rubric.by_hand or [""]):
            doubt = "the rubric's parts by hand have changed. Edit the comment."
        comment = Comment(
            says.text,
            says.deduction,
            says.part,
            given.file,
            given.line,
            given.code,
            key,
        )
        owner = directory.best_fit(given.id, given.student)
        entry = InstructorEntry(name, 0, given.id or given.student, owner, comment)
        entry.marker = file.marker
        entry.unclear = Unclear(doubt, {}) if doubt else None
        yield entry


def _deducted(
    comments: list[InstructorEntry],
    sheet: str,
    entries: list[InstructorEntry],
    rubric: Rubric,
) -> list[InstructorEntry]:
    """A marker's mark is the one that they typed, or else the full one, less their deductions."""
    typed = {(e.owner, e.part): e for e in entries if e.file == sheet and e.part}
    added = []
    for entry in comments:
        part, deduction = entry.comment.part, entry.comment.deduction
        if entry.unclear or not (entry.owner and part and deduction):
            continue
        if (entry.owner, part) not in typed:
            full = replace(entry, file=sheet, value=rubric.by_hand[part], part=part)
            added.append(typed.setdefault((entry.owner, part), full))
        mark = typed[entry.owner, part]
        mark.deducted += deduction
        mark.value = max(round(mark.mark - deduction, 2), 0)
    return entries + added


def _without(
    ruling: OverruledMark, entries: list[InstructorEntry], directory: Directory
) -> list[InstructorEntry]:
    """The comments that made up that mark are still shown, and cost nothing."""
    owner = directory.best_fit(ruling.id, ruling.student)
    ruled = owner, ruling.sheet, ruling.part, ruling.mark
    kept = [e for e in entries if (e.owner, e.file, e.part, e.value) != ruled]
    if len(kept) < len(entries):
        for entry in kept:
            sheet = named_for(entry.marker, marks.FILE_NAME)
            if (entry.owner, sheet, entry.comment.part) == ruled[:3]:
                entry.value = replace(entry.comment, deduction=0)
    return kept

"""What a person enters is about the files, steps and scale that they had in front of them."""

import hashlib
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path
from shlex import quote

from kata.common.formats import Json
from kata.course.rubric import Rubric
from kata.grading.adjusted_score import Adjustment
from kata.grading.folder import ResultsFolder
from kata.grading.instructor_entries import InstructorEntry
from kata.grading.student import Student

_RECORD = ".kata/adjusted.json"
# Stands for the files of an entry whose record was lost.
_UNKNOWN = [["unknown"]]


@dataclass
class _Record:
    # What each entry is about, by the entry's key and then by student.
    rows: Json = field(default_factory=dict)
    # The adjustments that were read, by file and then by student.
    read: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    # Those that have gone since, and were not confirmed as gone, by student.
    gone: dict[str, list[str]] = field(default_factory=dict)
    is_lost: bool = False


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
    rubrics: tuple[Rubric | None, Rubric],
    confirmed: Confirmed,
) -> list[InstructorEntry]:
    """Take the last run's rubric and this one's. Ask about each entry that is left out."""
    before = folder.read_record(_RECORD, _checked) or _no_record(folder)
    now = _Record(defaultdict(dict), _adjustments_by_file(entries))
    seen, rubric = rubrics
    standing, doubted = [], defaultdict(list)
    for entry in entries:
        key = hashlib.sha256(entry.key.encode(errors="replace")).hexdigest()[:32]
        known = before.rows.get(key, {})
        if not entry.owner or entry.question:  # It may count again at the next run.
            now.rows[key] = known | now.rows[key]
            continue
        # Either may change: the spelling by an edit, the slug when work arrives.
        names = [entry.owner.slug, f"as {entry.written}"]
        pin = _pin(entry, seen, rubric)
        if before.is_lost:
            pin["files"] = _UNKNOWN
        elif not confirmed.covers(entry):
            pin |= next(filter(None, map(known.get, names)), {})
        now.rows[key].update(dict.fromkeys(names, pin))
        if why := _change(pin, _pin(entry, None, rubric)):
            doubted[entry.owner, why].append(f"{entry} ({entry.place})")
        else:
            standing.append(entry)
    for (student, why), listed in doubted.items():
        student.questions.append(
            f"{why}: {'; '.join(listed)}. "
            f"Change or delete it, or keep it with `--confirm {quote(student.called)}`."
        )
    gone = _gone(before, now, folder.root)
    for student in everyone:
        is_answered = confirmed.is_all or student in confirmed.students
        if gone[student.slug] and not is_answered:
            now.gone[student.slug] = gone[student.slug]
            student.questions.append(
                f'The file that held "{" ".join(gone[student.slug])}" is gone, or was saved '
                f"over. Enter that again, or drop it with `--confirm {quote(student.called)}`."
            )
    folder.write_record(_RECORD, {"rows": now.rows, "read": now.read, "gone": now.gone})
    return standing


def _pin(entry: InstructorEntry, seen: Rubric | None, rubric: Rubric) -> Json:
    """A new entry is about what its author has seen: the last run, if there was one."""
    files = []
    for student in entry.about:
        last = student.past.files
        # A latecomer can be marked on arrival, but a zero for no work is not about theirs.
        is_past = seen and (last or entry.overrides)
        files.append(sorted((last if is_past else student.handed_in).values()))
    scale = entry.scale(seen or rubric) or entry.scale(rubric)
    return {"files": files, "last_step": (seen or rubric).last_step, "total": scale}


def _change(then: Json, now: Json) -> str:
    since = "since this was entered"
    if then["files"] == _UNKNOWN:
        return "The record is lost of which files this was entered for"
    if then["last_step"] != now["last_step"]:
        return f"The last step has changed from {then['last_step']} {since}"
    if any(old != new for old, new in zip(then["files"], now["files"], strict=False)):
        return f"Their files have {'changed' if any(now['files']) else 'gone'} {since}"
    if now["total"] not in (0, then["total"]):
        return (
            f"The scale has changed from {then['total']:g} to {now['total']:g} {since}"
        )
    return ""


def _adjustments_by_file(
    entries: list[InstructorEntry],
) -> dict[str, dict[str, list[str]]]:
    found: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for entry in entries:
        if entry.owner and isinstance(entry.value, Adjustment):
            found[entry.file][entry.owner.slug].append(
                str(replace(entry.value, reason=""))
            )
    return dict(found)


def _gone(before: _Record, now: _Record, root: Path) -> dict[str, list[str]]:
    """A person deletes a row. When a whole file's rows go at once, that may be a slip."""
    gone = defaultdict(list, before.gone)
    for name, students in before.read.items():
        is_saved_over = len(students) > 1 and not students.keys() & now.read.get(
            name, {}
        )
        if is_saved_over or not (root / name).exists():
            for slug, rows in students.items():
                gone[slug] += rows
    for students in now.read.values():
        for slug, rows in students.items():
            gone[slug] = [row for row in gone[slug] if row not in rows]
    return gone


def _no_record(folder: ResultsFolder) -> _Record:
    """Only the first release, whose results have no comments, kept none."""
    is_lost = folder.read_record("feedback/*/result.json", lambda r: "comments" in r)
    return _Record(is_lost=bool(is_lost))


def _checked(record: Json) -> _Record:
    """What has the wrong type fails here, and so is called damage."""
    for pin in (pin for pins in record["rows"].values() for pin in pins.values()):
        pin.update(files=list(pin["files"]), total=float(pin["total"]))
    read = {name: _lists(each) for name, each in record.get("read", {}).items()}
    return _Record(record["rows"], read, _lists(record.get("gone", {})))


def _lists(table: Json) -> dict[str, list[str]]:
    return {key: [*map(str, texts)] for key, texts in table.items()}

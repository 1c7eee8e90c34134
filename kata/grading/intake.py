"""Sorting a download into one handin a student, and a list of what is left over."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path, PurePosixPath

from kata import course
from kata.errors import KataError
from kata.grading.platforms import Label, label_of, receipt_says
from kata.submission import MAIN_MODULE
from kata.submission.choose import own_work
from kata.submission.entries import MEGABYTE, Entry, Refused, entries_in, opened
from kata.submission.names import is_python, plain_stem
from kata.text import decode

_MOST_WRAPPERS = 5
_OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".tgz", ".gz")
_NOBODYS = "It is in no student's folder, and its name does not say whose it is."
Labelled = list[tuple[Label, Entry]]


@dataclass
class Handin:
    name: str
    id: str = ""
    late: str = ""
    feedback_name: str = ""
    entries: list[Entry] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


@dataclass
class Intake:
    handins: list[Handin] = field(default_factory=list)
    # Files that are not graded: (path, reason).
    left_out: list[tuple[str, str]] = field(default_factory=list)


def take_in(path: Path, ignoring: Path) -> Intake:
    """`ignoring` is the results folder, which may lie inside the input."""
    try:
        entries = entries_in(path, whole_class=True)
    except Refused as refusal:
        raise KataError(f"Cannot open the submissions: {refusal}.") from None
    intake = Intake()
    if ignoring.is_relative_to(path):
        results = PurePosixPath(ignoring.relative_to(path).as_posix())
        entries = [entry for entry in entries if results not in entry.path.parents]
    name, entries = _unwrapped(path.stem, _without_strays(entries, intake))
    labelled: Labelled = []
    others = []
    for entry in entries:
        if label := _label(entry):
            labelled.append((label, entry))
        else:
            others.append(entry)
    _add_from_platforms(intake, labelled)
    if not labelled and _is_one_students(others):
        intake.handins.append(Handin(name, entries=others))
    else:
        _add_sorted_by_hand(intake, others)
    if not intake.handins:
        raise KataError(
            f"No submission was found in {path}. It should be a platform's download, "
            "or hold a folder or a zip for each student."
        )
    intake.handins.sort(key=lambda handin: (handin.name.casefold(), handin.id))
    return intake


def _without_strays(entries: list[Entry], intake: Intake) -> list[Entry]:
    graded, adjusted = (
        {entry.path.parent for entry in entries if entry.path.match(f"*/{name}")}
        for name in ("grades.csv", "adjustments.csv")
    )
    results = graded & adjusted
    intake.left_out += [
        (str(folder), "It holds earlier results.") for folder in results
    ]
    kept = []
    for entry in entries:
        # A path that leaves further down has an owner, who alone is refused for it.
        if entry.at(entry.path.parts[0], "anything").leaves_folder:
            intake.left_out.append(
                (str(entry.path), "Its path leads out of the folder.")
            )
        elif results.isdisjoint(entry.path.parents):
            kept.append(entry)
    return kept


def _label(entry: Entry) -> Label | None:
    return label_of(entry.path.parts[0], is_folder=len(entry.path.parts) > 1)


def _is_one_students(entries: list[Entry]) -> bool:
    """Whether the code lies loose here, with no other student's beside it."""
    holders = _holders_of_work(entries)
    return bool(holders) and all(map(is_python, holders))


def _holders_of_work(entries: list[Entry]) -> set[str]:
    """Return the files and folders at the top that are, or hold, somebody's main file."""
    return {
        entry.path.parts[0]
        for entry in own_work([entry for entry in entries if not entry.is_clutter])
        if (entry.is_zip and entry.path.parts != (course.SUBMISSION_ZIP,))
        or (is_python(entry.path.name) and plain_stem(entry.path.name) == MAIN_MODULE)
        or _label(entry)
    }


def _unwrapped(name: str, entries: list[Entry]) -> tuple[str, list[Entry]]:
    """Go down through folders and zips that merely enclose the whole class."""
    entries = [entry for entry in entries if not _is_top_clutter(entry)]
    tops = {entry.path.parts[0] for entry in entries}
    if len(tops) != 1 or _label(entries[0]) or name.count("/") > _MOST_WRAPPERS:
        return name, entries
    try:
        is_zip = entries[0].is_zip and len(entries[0].path.parts) == 1
        inner = (
            opened(entries[0]) if is_zip else [e.at(*e.path.parts[1:]) for e in entries]
        )
    except Refused:
        return name, entries
    if not all(entry.path.parts and not entry.leaves_folder for entry in inner[:1]):
        return name, entries
    deeper = _unwrapped(f"{name}/{tops.pop()}", inner)
    holders = _holders_of_work(deeper[1])
    is_class = len(holders) > 1 and not _is_one_students(deeper[1])
    return deeper if is_class or any(map(_label, deeper[1])) else (name, entries)


def _is_top_clutter(entry: Entry) -> bool:
    top, *below = entry.path.parts
    return entry.at(top, "anything").is_clutter if below else entry.is_clutter


def _add_from_platforms(intake: Intake, labelled: Labelled) -> None:
    by_student: dict[tuple[str, str, str], Labelled] = defaultdict(list)
    for label, entry in labelled:
        by_student[label.platform, label.name, label.id].append((label, entry))
    title = _shared_start([key[2] for key in by_student if key[0] == "Blackboard"], "_")
    for files in by_student.values():
        files.sort(key=lambda file: file[0].attempt, reverse=True)
        latest = files[0][0]
        if latest.platform == "Blackboard":
            latest = _identified(latest, files, title)
        handin = Handin(latest.name, latest.id, latest.late, latest.feedback_name)
        taken: set[str] = set()
        for label, entry in files:
            inside = entry.at(*filter(None, [label.file, *entry.path.parts[1:]]))
            kinds = _kinds_in(inside) if len(files) > 1 else set()
            # Blackboard's attempts are whole; Canvas keeps each upload of each file.
            is_old = label.attempt != latest.attempt and (
                label.platform == "Blackboard" or kinds <= taken
            )
            if is_old and not kinds <= taken:
                handin.doubts.append(f"Only an earlier attempt has {label.file}.")
            taken |= kinds
            if is_old:
                intake.left_out.append((str(entry.path), "A later attempt counts."))
            elif inside.path.parts:
                handin.entries.append(_as_first_named(inside, label))
        intake.handins.append(handin)


def _kinds_in(entry: Entry) -> set[str]:
    """Return what an upload supplies, whatever number or zip it came with."""
    try:
        inner = opened(entry) if entry.is_zip else []
    except Refused:
        inner = []
    paths = [e.path for e in inner if is_python(e.path.name) and not e.is_clutter]
    return {
        plain_stem(p.stem) + p.suffix.lower() for p in paths or [entry.path] if p.name
    }


def _as_first_named(entry: Entry, label: Label) -> Entry:
    """Undo the `-1` that Canvas adds to a second upload: it is not the student's doing."""
    if label.platform != "Canvas":
        return entry
    return entry.at(re.sub(r"-(\d{1,2}|[0-9a-f-]{36})(?=\.\w+$)", "", entry.path.name))


def _identified(label: Label, files: Labelled, title: str) -> Label:
    for other, entry in files:
        if not other.file and entry.size < MEGABYTE:
            try:
                said = receipt_says(decode(entry.read()))
            except Refused:
                continue
            if said and label.id.endswith(said[1]):
                return replace(label, name=said[0], id=said[1])
    username = label.id.removeprefix(title) if title else label.id.rpartition("_")[2]
    return replace(label, name=username, id=username)


def _add_sorted_by_hand(intake: Intake, entries: list[Entry]) -> None:
    by_name: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        top = entry.path.parts[0]
        if len(entry.path.parts) > 1:
            by_name[top].append(entry.at(*entry.path.parts[1:]))
        elif entry.is_zip:
            by_name[entry.path.stem].append(entry)
        elif entry.is_link:
            intake.left_out.append((top, "It is a link, and links are not followed."))
        elif top.lower().endswith(_OTHER_ARCHIVES):
            intake.left_out.append(
                (top, "Only zips are opened. Unpack it into a folder.")
            )
        else:
            intake.left_out.append((top, _NOBODYS))
    assignment = _shared_start(list(by_name), "-")
    for name, own in by_name.items():
        login = name.removeprefix(assignment) if assignment else ""
        is_clone = any(entry.path.parts[0] == ".git" for entry in own)
        intake.handins.append(
            Handin(login if login and is_clone else name, login, entries=own)
        )


def _shared_start(names: list[str], separator: str) -> str:
    if len(set(names)) < 2:
        return ""
    shared = takewhile(
        lambda pair: pair[0] == pair[1], zip(min(names), max(names), strict=False)
    )
    start, found, _ = "".join(letter for letter, _ in shared).rpartition(separator)
    return start + found

"""From a platform's files to students: which of each one's uploads count."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from kata.common.text import decode
from kata.grading.intake.platforms import Label, receipt_says
from kata.grading.student import Attempt, Student
from kata.submission.entries import MEGABYTE, Entry, Refused, opened
from kata.submission.names import is_python, plain_stem


class Upload(NamedTuple):
    label: Label
    entry: Entry
    section: str


def students_of(
    uploads: list[Upload], left_out: list[tuple[str, str]]
) -> list[Student]:
    by_student = defaultdict(list)
    for upload in sorted(uploads, key=lambda upload: upload.label.order, reverse=True):
        label = upload.label
        by_student[label.platform, label.id or label.name].append(upload)
    title = shared_start([id for where, id in by_student if where == "Blackboard"], "_")
    return [_student(own, title, left_out) for own in by_student.values()]


def shared_start(names: list[str], separator: str) -> str:
    starts = accumulate(w + separator for w in min(names, default="").split(separator))
    shared = [start for start in starts if all(n.startswith(start) for n in names)]
    return shared[-1] if shared and len(set(names)) > 1 else ""


def _student(
    uploads: list[Upload], title: str, left_out: list[tuple[str, str]]
) -> Student:
    """The latest upload comes first."""
    # On Blackboard a comment alone makes an attempt, which has only a receipt.
    latest, _, section = next((u for u in uploads if u.label.file), uploads[0])
    platform = latest.platform
    if platform == "Blackboard":
        latest = _identified(latest, uploads, title)
    attempt = Attempt(late=latest.late, order=latest.order)
    taken: set[str] = set()
    for label, entry, _ in uploads:
        inside = entry.at(*filter(None, [label.file, *entry.path.parts[1:]]))
        if not inside.path.parts:
            continue
        if platform == "Canvas":  # Its download holds only the current attempt.
            inside = _as_first_named(inside)
            attempt.is_resubmission |= inside.path.name != label.file
            kinds = {str(inside.path)}
        else:
            kinds = _kinds_in(inside) if uploads[1:] else set()
        is_earlier = label.order != latest.order
        is_replaced = kinds <= taken
        taken |= kinds
        # Blackboard's attempts are whole. Elsewhere a forgotten file may follow the rest.
        if is_earlier and (is_replaced or platform == "Blackboard"):
            left_out.append((str(entry.path), "A later upload counts."))
        else:
            attempt.entries.append(inside)
            if label.upload:
                attempt.uploads.append(label.upload)
        if is_earlier and platform == "Canvas":
            twice = f"{inside.path} was attached twice; the later one was graded."
            if is_replaced:
                attempt.notes.append(twice)
        elif is_earlier and not is_replaced and any(map(is_python, kinds)):
            attempt.is_resubmission = True
            did = "was not" if platform == "Blackboard" else "was"
            attempt.notes.append(
                f"Only an earlier attempt has {inside.path}. It {did} used."
            )
    return Student(latest.name, latest.id, platform, section, attempts=[attempt])


def contents(entry: Entry) -> list[Entry]:
    """Return what is in an archive that can be opened."""
    try:
        return opened(entry) if entry.is_archive else []
    except Refused:
        return []


def _kinds_in(entry: Entry) -> set[str]:
    """Return what an upload supplies, whatever number or zip it came with."""
    inner = [each.path for each in contents(entry) if not each.is_clutter]
    paths = [path for path in inner if is_python(path.name)]
    return {plain_stem(p.stem) + p.suffix.lower() for p in paths or [entry.path]}


def _as_first_named(entry: Entry) -> Entry:
    """Undo the `-1` that Canvas adds to a second upload: it is not the student's doing."""
    return entry.at(re.sub(r"-(\d{1,2}|[0-9a-f-]{36})(?=\.\w+$)", "", entry.path.name))


def _identified(label: Label, uploads: list[Upload], title: str) -> Label:
    for other, entry, _ in uploads:
        if not other.file and entry.size < MEGABYTE:
            try:
                said = receipt_says(decode(entry.read()))
            except Refused:
                continue
            if said and label.id.endswith(said[1]):
                return replace(label, name=said[0], id=said[1])
    username = label.id.removeprefix(title) if title else label.id.rpartition("_")[2]
    return replace(label, name=username, id=username)

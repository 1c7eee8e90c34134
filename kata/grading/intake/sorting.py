"""Sorting a download into each student's files, and a list of what is left over."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from itertools import chain
from pathlib import Path, PurePosixPath

from kata import course
from kata.common.errors import KataError
from kata.grading.intake import platforms
from kata.grading.intake.attempts import Upload, contents, shared_start, students_of
from kata.grading.intake.gradescope_export import (
    METADATA_FILE,
    Exported,
    submissions_in,
)
from kata.grading.student import Attempt, Student
from kata.grading.summary import Summary
from kata.submission import MAIN_MODULE
from kata.submission.choose import own_work
from kata.submission.entries import Entry, Refused, entries_in
from kata.submission.names import (
    ARCHIVE_SUFFIX,
    is_closed_archive,
    is_python,
    plain_stem,
)

_MOST_WRAPPERS = 5
_NOBODYS = "It is in no student's folder, and its name does not say whose it is."
# What a student, but no instructor, calls a folder with a program in it.
_A_VERSION = re.compile(
    r"(?<![a-z])(old|new|final|backup|copy|draft|v|version|try|attempt|part|step|src|hw|war)"
    r"[\W\d_]*(\.zip)?$",
    re.I,
)


def take_in(
    path: Path, out: Path, known_ids: Collection[str], summary: Summary
) -> list[Student]:
    """The results folder `out` may lie inside the input, but not inside anybody's work."""
    try:
        entries = entries_in(path, whole_class=True)
    except Refused as refusal:
        raise KataError(f"Cannot open the submissions: {refusal}.") from None
    entries = _without_strays(entries, path, out, summary.left_out)
    name, entries = _unwrapped(_stem(path.name), entries)
    sections = _sections(entries)
    labels = platforms.labels_of(set(map(_top, chain(*sections.values()))), known_ids)
    uploads, everyone = [], list[Student]()
    for section, inside in sections.items():
        own = [Upload(labels[_top(e)], e, section) for e in inside if _top(e) in labels]
        others = [entry for entry in inside if _top(entry) not in labels]
        uploads += own
        if not (own or sections.keys() - {""}) and _is_one_students(others):
            found = {"": [Student(name, folder=name, attempts=[Attempt(others)])]}
        else:
            found = _sorted_by_hand(summary, others, is_download=bool(own))
        for folder, students in found.items():
            home = path.joinpath(*name.split("/")[1:], section, folder)
            if not out.is_relative_to(home):
                everyone += [replace(each, section=section) for each in students]
            elif _holders_of_work(students[0].work.entries):
                raise KataError(
                    f"--out must not be inside the folder of {students[0]}."
                )
    everyone += students_of(uploads, summary.left_out)
    if not everyone:
        raise KataError(
            f"No submission was found in {path}. It should be a platform's download, "
            "or hold a folder or a zip for each student."
        )
    return everyone


def _without_strays(
    entries: list[Entry], path: Path, out: Path, left_out: list[tuple[str, str]]
) -> list[Entry]:
    results = {e.path.parent for e in entries if e.path.match("*/grades.csv")}
    results &= {e.path.parent for e in entries if e.path.match("*/adjustments.csv")}
    if out.is_relative_to(path):
        ours = PurePosixPath(out.relative_to(path).as_posix())
        code = [e for e in entries if ours in e.path.parents and is_python(e.path.name)]
        used = [*out.glob("adjustments.csv"), *out.glob(".kata/written.txt")]
        if used or not code:
            results.add(ours)
    others = [folder for folder in results if path / folder != out]
    left_out += [(str(folder), "It holds earlier results.") for folder in others]
    kept = []
    for entry in entries:
        # A path that leaves further down has an owner, who alone is refused for it.
        if entry.at(entry.path.parts[0], "anything").leaves_folder:
            left_out.append((str(entry.path), "Its path leads out of the folder."))
        elif results.isdisjoint(entry.path.parents):
            kept.append(entry)
    return kept


def _stem(name: str) -> str:
    return ARCHIVE_SUFFIX.sub("", name)


def _top(entry: Entry) -> platforms.Top:
    return entry.path.parts[0], len(entry.path.parts) > 1


def _is_from_a_platform(entry: Entry) -> bool:
    is_metadata = str(entry.path) == METADATA_FILE
    return is_metadata or platforms.is_labelled(_top(entry))


def _is_a_class(entries: list[Entry]) -> bool:
    is_several = len(_holders_of_work(entries)) > 1 and not _is_one_students(entries)
    return is_several or any(map(_is_from_a_platform, entries))


def _is_one_students(entries: list[Entry]) -> bool:
    """Whether the code lies loose here, with no other student's beside it."""
    holders = _holders_of_work(entries)
    return bool(holders) and all(map(is_python, holders))


def _holders_of_work(entries: list[Entry]) -> set[str]:
    """Return the files and folders at the top that are, or hold, somebody's main file."""
    return {
        entry.path.parts[0]
        for entry in own_work([entry for entry in entries if not entry.is_clutter])
        if (entry.is_archive and entry.path.parts != (course.SUBMISSION_ZIP,))
        or (is_python(entry.path.name) and plain_stem(entry.path.name) == MAIN_MODULE)
        or _is_from_a_platform(entry)
    }


def _unwrapped(name: str, entries: list[Entry]) -> tuple[str, list[Entry]]:
    """Go down through folders and zips that merely enclose the whole class."""
    entries = [entry for entry in entries if not _is_top_clutter(entry)]
    tops = {entry.path.parts[0] for entry in entries}
    is_too_deep = name.count("/") > _MOST_WRAPPERS
    if len(tops) != 1 or _is_from_a_platform(entries[0]) or is_too_deep:
        return name, entries
    deeper = _unwrapped(f"{name}/{tops.pop()}", _inside(entries))
    return deeper if _is_a_class(deeper[1]) else (name, entries)


def _inside(entries: list[Entry]) -> list[Entry]:
    """Return what is in one folder or zip, given all the entries under its name."""
    inner = [entry.at(*entry.path.parts[1:]) for entry in entries]
    if not inner[0].path.parts:
        inner = contents(entries[0])
    is_sound = all(entry.path.parts and not entry.leaves_folder for entry in inner[:1])
    return inner if is_sound else []


def _sections(entries: list[Entry]) -> dict[str, list[Entry]]:
    """Return the entries by section, if most folders at the top hold a class each."""
    tops = defaultdict(list)
    for entry in entries:
        tops[entry.path.parts[0]].append(entry)
    inside, classes = {}, []
    for top, own in tops.items():
        if _is_from_a_platform(own[0]):
            return {"": entries}
        _, inner = _unwrapped(top, _inside(own))
        names = _holders_of_work(inner)
        if _is_a_class(inner) or (names and not _is_one_students(inner)):
            inside[top] = inner
            is_people = len(names) > 1 and not any(map(_A_VERSION.search, names))
            if is_people or any(map(_is_from_a_platform, inner)):
                classes.append(frozenset(names))
    # Students who all have the same two folders are not sections.
    is_repeated = len(set(classes)) < len(classes)
    if is_repeated or not classes or 2 * len(classes) < len(_holders_of_work(entries)):
        return {"": entries}
    rest = [entry for entry in entries if entry.path.parts[0] not in inside]
    return {"": rest} | {_stem(top): own for top, own in inside.items()}


def _is_top_clutter(entry: Entry) -> bool:
    top, *below = entry.path.parts
    return entry.at(top, "anything").is_clutter if below else entry.is_clutter


def _sorted_by_hand(
    summary: Summary, entries: list[Entry], is_download: bool
) -> dict[str, list[Student]]:
    """Return the students of each folder or zip."""
    by_name: dict[str, list[Entry]] = defaultdict(list)
    exported = {}
    for entry in entries:
        top = entry.path.parts[0]
        if len(entry.path.parts) > 1:
            by_name[top].append(entry.at(*entry.path.parts[1:]))
        elif entry.is_archive:
            by_name[_stem(top)].append(entry)
        elif top == METADATA_FILE:
            exported = submissions_in(entry.read())
        elif not (is_download and top == "index.html"):  # Brightspace adds that.
            _leave_out(summary, entry)
    assignment, found = shared_start(list(by_name), "-"), {}
    for name, own in by_name.items():
        login = name.removeprefix(assignment) if assignment else ""
        is_clone = any(entry.path.parts[0] == ".git" for entry in own)
        student = Student(login if login and is_clone else name, login, folder=name)
        student.attempts.append(Attempt(own))
        about = exported.get(name, Exported([], ()))
        found[name] = [
            Student(
                person.name or name,
                person.sid or person.email,
                platform="Gradescope",
                aliases=[person.email],
                team=name,
                attempts=[Attempt(own, order=about.order)],
            )
            for person in about.submitters
        ] or [student]
    return _on_their_latest_only(found)


def _on_their_latest_only(found: dict[str, list[Student]]) -> dict[str, list[Student]]:
    """Someone who joins a team on Gradescope may have a submission of their own too."""
    submitters = [s for own in found.values() for s in own if s.team and s.id]
    latest: dict[str, Student] = {}
    for student in sorted(submitters, key=lambda each: each.latest.order, reverse=True):
        kept = latest.setdefault(student.id, student)
        if kept is not student:
            found[student.team].remove(student)
            said = f"They are on {student.team} too. {kept.team} was graded."
            kept.latest.notes.append(said)
    return {folder: students for folder, students in found.items() if students}


def _leave_out(summary: Summary, entry: Entry) -> None:
    name, why = entry.path.name, _NOBODYS
    if entry.is_link:
        why = "It is a link, and links are not followed."
    elif is_closed_archive(name):
        why = "It is neither a zip nor a tar. Unpack it into a folder."
    summary.left_out.append((name, why))
    if why != _NOBODYS or is_python(name):
        summary.to_do(f"{name} may be somebody's work, but was not graded.")

"""The copy of everything that was handed in, which a results folder keeps for good."""

import contextlib
from copy import copy
from itertools import count
from pathlib import PurePosixPath

from kata.common.files import write_whole, zipped
from kata.common.formats import Json, record_from
from kata.common.text import digest_of
from kata.grading.results import migrations
from kata.grading.results.folder import KEPT_WORK, ResultsFolder
from kata.grading.student import Attempt, Student
from kata.submission import choose_files
from kata.submission.choose import MAX_SOURCE_BYTES, own_work
from kata.submission.entries import Entry, Refused, with_archives_opened
from kata.submission.names import is_python

# What a download says of a student. The sheet and the instructor add to it at each run.
_OF_A_STUDENT = ("name", "id", "platform", "section", "team", "folder", "aliases")
_OF_AN_ATTEMPT = (
    *("late", "order", "uploads", "notes", "is_resubmission"),
    *("digest", "hashes", "refusal"),
)


def read_the_files(download: list[Student], kept: list[Student]) -> None:
    """Give each attempt its digest and hashes. Files that are known need no sorting again."""
    known = {each.digest: each for student in kept for each in student.attempts}
    for attempt in (student.latest for student in download):
        attempt.digest = digest_of_files(attempt.entries)
        if before := known.get(attempt.digest):
            attempt.hashes, attempt.refusal = before.hashes, before.refusal
        else:
            work = choose_files(attempt.entries)
            attempt.hashes = work.hashes
            attempt.refusal = work.problem if work.refused else ""


def digest_of_files(entries: list[Entry]) -> str:
    try:
        own = own_work(with_archives_opened(entries))
    except Refused as refusal:
        own, said = entries, str(refusal)
    else:
        said = ""
    files = [(str(each.path), each.size, digest_of(_content(each))) for each in own]
    return digest_of(ascii((files, said)).encode())


def as_downloaded(student: Student) -> Json:
    return {key: copy(getattr(student, key)) for key in _OF_A_STUDENT}


def keep(student: Student, downloaded: Json, folder: ResultsFolder) -> None:
    home = (folder.root / KEPT_WORK.replace("*", student.slug)).parent
    attempts = []
    for attempt in student.attempts:
        is_copied = attempt.copy and attempt.copy.exists()
        if attempt.entries and not (is_copied or attempt.refusal):
            paths = (home / f"{number}.zip" for number in count(1))
            attempt.copy = attempt.copy or next(p for p in paths if not p.exists())
            write_whole(attempt.copy, _packed(attempt.entries))
        stored = {key: getattr(attempt, key) for key in _OF_AN_ATTEMPT}
        attempts.append(stored | {"copy": attempt.copy and attempt.copy.name})
    record = {"student": downloaded, "attempts": attempts}
    folder.write_record(KEPT_WORK.replace("*", student.slug), record)
    migrations.remove_old_copy(student, folder)


def kept_in(folder: ResultsFolder) -> list[Student]:
    """Return everyone who has handed in. One whose files were not kept counts as absent."""
    everyone = folder.read_records(KEPT_WORK, _from_record)
    for slug, student in everyone.items():
        for attempt in student.attempts:
            home = (folder.root / KEPT_WORK.replace("*", slug)).parent
            attempt.copy = attempt.copy and home / attempt.copy.name
    for slug, student in migrations.students_in(folder, besides=everyone).items():
        everyone[slug] = student
        for attempt in student.attempts:
            attempt.digest = digest_of_files(attempt.entries)
    for slug, student in everyone.items():
        student.slug = slug
    return [everyone[slug] for slug in sorted(everyone)]


def _from_record(record: Json) -> Student:
    stored = {key: record["student"][key] for key in _OF_A_STUDENT}
    attempts = [
        record_from(Attempt, {key: each[key] for key in ("copy", *_OF_AN_ATTEMPT)})
        for each in record["attempts"]
    ]
    if not all(isinstance(text, str) for key in stored for text in stored[key]):
        raise TypeError
    return Student(**stored, attempts=attempts)


def _packed(entries: list[Entry]) -> bytes:
    """A large file is kept by name only. No grade reads one."""
    files: dict[PurePosixPath, bytes] = {}
    for entry in own_work(with_archives_opened(entries)):
        content = _content(entry)
        if not (
            is_python(entry.path.name) and (entry.is_link or entry.size > len(content))
        ):
            files[entry.path] = content
    return zipped((str(path), content) for path, content in files.items())


def _content(entry: Entry) -> bytes:
    with contextlib.suppress(Refused):
        if entry.size <= MAX_SOURCE_BYTES and not entry.is_link:
            return entry.read()
    return b""

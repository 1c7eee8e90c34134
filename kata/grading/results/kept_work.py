"""The copy of each student's files that a results folder keeps from run to run."""

import base64
from copy import copy
from dataclasses import asdict, replace

from kata.common.formats import Json, record_from
from kata.grading.results.folder import ResultsFolder
from kata.grading.results.migrations import todays_result
from kata.grading.student import Past, Student
from kata.submission import choose_files
from kata.submission.choose import MAX_SOURCE_BYTES, own_work
from kata.submission.entries import Entry, entry_of, with_archives_opened
from kata.submission.model import Submission
from kata.submission.names import is_python

RECORD = "feedback/{}/handed-in.json"
# What a download says of a student. The sheet and the instructor add to it at each run.
_DOWNLOADED = (
    *("name", "id", "late", "platform", "section", "team", "folder"),
    *("uploads", "doubts", "aliases", "order", "is_resubmission"),
)


def as_downloaded(student: Student) -> Json:
    return {key: copy(getattr(student, key)) for key in _DOWNLOADED}


def keep(
    student: Student, downloaded: Json, earned: float, folder: ResultsFolder
) -> None:
    """`earned` is what the checks and bugs gave at this run."""
    past = replace(
        student.past, files=student.handed_in, fullest=student.fullest, earned=earned
    )
    if earned >= past.earned_before:
        past.earned_before = 0
    work = choose_files(student.entries)
    files = {} if work.refused else _contents(student.entries, work)
    record = {
        "student": downloaded,
        "files": {
            path: base64.b64encode(data).decode() for path, data in files.items()
        },
        "refusal": work.problem if work.refused else student.refusal,
        "past": asdict(past),
    }
    folder.write_record(RECORD.format(student.slug), record)


def kept_in(folder: ResultsFolder) -> list[Student]:
    """Return everyone with a result. One whose files were not kept counts as absent."""
    everyone = folder.readable_results(_from_result)
    everyone |= folder.read_records(RECORD.format("*"), _from_record)
    for slug, student in everyone.items():
        student.slug = slug
    return [everyone[slug] for slug in sorted(everyone)]


def _contents(entries: list[Entry], work: Submission) -> dict[str, bytes]:
    contents = {}
    for entry in own_work(with_archives_opened(entries)):
        path = str(entry.path)
        if entry.is_history:
            contents[path] = work.history
        elif not is_python(entry.path.name):
            # Of a file that no grade reads, the name is enough.
            contents[path] = work.originals.get(path, b"")
        elif entry.size <= MAX_SOURCE_BYTES and not entry.is_link:
            contents[path] = entry.read()
    return contents


def _from_record(record: Json) -> Student:
    stored = {key: record["student"][key] for key in _DOWNLOADED}
    stored |= {"past": record["past"], "refusal": record["refusal"]}
    student = record_from(Student, stored)
    for path, text in record["files"].items():
        student.entries.append(entry_of(path, base64.b64decode(text)))
    return student


def _from_result(result: Json) -> Student:
    result = todays_result(result)
    past = Past(dict(result["handed_in"]), list(result["fullest"]))
    return Student(str(result["student"]), str(result["id"]), is_absent=True, past=past)

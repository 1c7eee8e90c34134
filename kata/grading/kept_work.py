"""The copy of each student's files that a results folder keeps from run to run."""

import base64
import contextlib
from dataclasses import asdict, replace
from functools import partial
from pathlib import PurePosixPath

from kata.common.errors import KataError
from kata.common.formats import Json
from kata.grading.folder import ResultsFolder
from kata.grading.student import Past, Student
from kata.submission import choose_files
from kata.submission.choose import MAX_SOURCE_BYTES, own_work
from kata.submission.entries import Entry, with_archives_opened
from kata.submission.names import is_python

RECORD = "feedback/{}/handed-in.json"
# What a download says of a student. The sheet and the instructor add to it at each run.
_TEXTS = ("name", "id", "late", "platform", "section", "team", "folder")
_LISTS = ("uploads", "doubts", "aliases", "order")


def as_downloaded(student: Student) -> Json:
    texts = {key: getattr(student, key) for key in _TEXTS}
    lists = {key: list(getattr(student, key)) for key in _LISTS}
    return texts | lists | {"is_resubmission": student.is_resubmission}


def keep(student: Student, downloaded: Json, past: Past, folder: ResultsFolder) -> None:
    work = choose_files(student.entries)
    files = {}
    if not work.refused:
        for entry in own_work(with_archives_opened(student.entries)):
            # Of a file that no grade reads, the name is enough.
            data = work.originals.get(str(entry.path), b"")
            if is_python(entry.path.name):
                if entry.is_link or entry.size > MAX_SOURCE_BYTES:
                    continue
                data = entry.read()
            elif entry.is_history:
                data = work.history
            files[str(entry.path)] = base64.b64encode(data).decode()
    record = {
        "student": downloaded,
        "files": files,
        "refusal": work.problem if work.refused else student.refusal,
        "past": asdict(past),
    }
    folder.write_record(RECORD.format(student.slug), record)


def kept_in(folder: ResultsFolder) -> list[Student]:
    """Return everyone with a result. One whose files were not kept counts as absent."""
    results: dict[str, Student] = {}
    for path in folder.root.glob("feedback/*/result.json"):
        slug = path.parent.name
        with contextlib.suppress(KataError):  # It may have been edited by hand.
            results |= folder.read_records(f"feedback/{slug}/result.json", _from_result)
    kept = folder.read_records(RECORD.format("*"), _from_record)
    everyone = results | kept
    for slug, student in everyone.items():
        student.slug = slug
    return [everyone[slug] for slug in sorted(everyone)]


def _from_record(record: Json) -> Student:
    """What has the wrong type fails here, and so is called damage."""
    written, past = record["student"], Past(**record["past"])
    student = Student(written["name"], is_resubmission=written["is_resubmission"])
    for key in _TEXTS:
        setattr(student, key, "" + written[key])
    for key in _LISTS:
        setattr(student, key, list(written[key]))
    student.order = tuple(student.order)
    student.refusal = record["refusal"]
    student.past = replace(past, files=dict(past.files), replaced=list(past.replaced))
    for path, text in record["files"].items():
        data = base64.b64decode(text)
        student.entries.append(
            Entry(PurePosixPath(path), len(data), partial(bytes, data))
        )
    return student


def _from_result(result: Json) -> Student:
    # The first releases recorded less.
    files = dict(result["handed_in" if "handed_in" in result else "files"])
    past = Past(files, list(result.get("fullest", files)))
    past.share = result["score"] / result["max_score"]
    return Student(str(result["student"]), str(result["id"]), is_absent=True, past=past)

"""Finding and decoding the files that a student handed in."""

from pathlib import Path

from kata import course
from kata.submission.choose import choose_files
from kata.submission.entries import entries_in, file_entry
from kata.submission.model import MAIN_MODULE, Source, Submission
from kata.submission.names import is_python

__all__ = [
    "MAIN_MODULE",
    "Source",
    "Submission",
    "choose_files",
    "model_answer",
    "read_submission",
]


def read_submission(path: Path) -> Submission:
    """Return the work in a folder, in a zip, or beside a single Python file."""
    if path.is_file() and is_python(path.name):
        beside = entries_in(path.parent, recursive=False)
        return choose_files([e for e in beside if not e.is_archive], pinned=[path.name])
    entries = entries_in(path)
    if path.is_file():  # Held to the same limits as when it arrives inside a class.
        entries = [file_entry(path)]
        entries = [e if e.is_archive else e.at(f"{path.name}.zip") for e in entries]
    return choose_files(entries)


def model_answer(step: course.Step) -> Submission:
    return choose_files(map(file_entry, course.answers_after(step.number).values()))

"""The files that are graded: the student's, or those that an instructor put in their place."""

from pathlib import Path

from kata.common.text import decode
from kata.grading.entries.instructor_entries import entered_for
from kata.grading.results.kept_work import digest_of_files
from kata.grading.student import Student
from kata.submission import Submission, choose_files
from kata.submission import entries as files
from kata.submission.entries import Entry, Refused
from kata.submission.names import is_python, is_test_name, plain_stem


def submission_of(student: Student) -> Submission:
    """Return the work that is to be graded."""
    source = student.source
    try:
        entries = _with_replacements(source.work.files(), _replacements(student))
    except Refused as refusal:
        return Submission.from_refusal(refusal)
    if source.work.refusal and not entries:
        return Submission(problem=source.work.refusal, refused=True)
    if source.is_absent and not entries:
        return Submission(problem="Nothing was handed in.", refused=True)
    return choose_files(entries)


def digest_of_replacements(student: Student) -> str:
    """It changes when one of them is edited."""
    found = (_with_replacements([], [path]) for path in _replacements(student))
    return " ".join(map(digest_of_files, found))


def _replacements(student: Student) -> list[Path]:
    paths = [each.file for each in entered_for(student).adjustments if each.file]
    paths.reverse()  # A student's own file must count after their partner's.
    return paths


def _with_replacements(entries: list[Entry], paths: list[Path]) -> list[Entry]:
    """A Python file replaces the one of its name; a folder or a zip replaces everything."""
    for path in sorted(paths, key=lambda path: is_python(path.name)):
        if path.is_dir():
            entries = files.entries_in(path)
        elif is_python(path.name):
            entries = _with_one_replaced(
                files.with_archives_opened(entries), files.file_entry(path)
            )
        else:
            entries = [files.file_entry(path)]
    return entries


def _with_one_replaced(entries: list[Entry], new: Entry) -> list[Entry]:
    stem = plain_stem(new.path.name)
    python = [entry for entry in entries if is_python(entry.path.name)]
    old = [entry for entry in python if plain_stem(entry.path.name) == stem]
    if not old:  # Called something like "dick_fixed.py": its name says which it mends.
        is_of_tests = is_test_name(new.path.name, decode(new.read()))
        wanted = "war_test" if is_of_tests else "war"
        old = [entry for entry in python if plain_stem(entry.path.name) == wanted]
        new = new.at(f"{wanted}.py")
    folder = (old or python or [new])[0].path.parent
    return [e for e in entries if e not in old] + [new.at(*folder.parts, new.path.name)]

"""A workspace as a zip, to take off the page and to bring back."""

from pathlib import PurePosixPath

from kata import course
from kata.coach import history
from kata.coach.workspace import START_FILE, Workspace
from kata.errors import KataError
from kata.storage import zipped
from kata.submission import choose_files
from kata.submission.entries import MEGABYTE, Entry, opened
from kata.text import decode

RECORDS = (
    ".kata/progress.json",
    ".kata/memory.json",
    ".kata/history.jsonl",
    START_FILE,
)


def packed(workspace: Workspace) -> bytes:
    paths = [path for path in sorted(workspace.root.rglob("*")) if path.is_file()]
    files = {p.relative_to(workspace.root).as_posix(): p.read_bytes() for p in paths}
    return zipped(
        (files | {course.HISTORY_FILE: history.to_hand_in(workspace)}).items()
    )


def unpacked(name: str, data: bytes) -> dict[str, str]:
    """Return the student's two files, and their records, by name."""
    if not name.lower().endswith(".zip"):
        raise KataError(
            f"{name} is not a zip. To bring one file, paste its text into the editor."
        )
    archive = Entry(PurePosixPath(name), len(data), lambda: data)
    submission = choose_files([archive])
    if submission.problem:
        raise KataError(submission.problem)
    code, tests = (
        submission.code,
        [] if submission.has_inline_tests else submission.tests,
    )
    if others := [source.name for source in code[1:] + submission.fixtures + tests[1:]]:
        raise KataError(
            f"This page has only {course.CODE_FILE} and {course.TEST_FILE}, and that work also "
            f"needs {', '.join(others)}. Nothing was changed."
        )
    wanted = (course.TEST_FILE, *RECORDS)
    entries = sorted(opened(archive), key=lambda entry: -len(entry.path.parts))
    found = {
        name: decode(entry.read())
        for entry in entries
        for name in wanted
        if entry.path.match(name) and entry.size <= MEGABYTE
    }
    found |= {course.TEST_FILE: tests[0].text} if tests else {}
    found[course.CODE_FILE] = code[0].text
    return dict.fromkeys(wanted, "") | found

"""Bringing a zip to the page. Each file comes as it was saved."""

import base64
from pathlib import PurePosixPath

from kata import course
from kata.coach.workspace import START_FILE
from kata.errors import KataError
from kata.results import Json
from kata.submission import choose_files
from kata.submission.entries import MEGABYTE, Entry, opened
from kata.text import decode

RECORDS = (
    ".kata/progress.json",
    ".kata/memory.json",
    ".kata/history.jsonl",
    START_FILE,
)


def unpacked(name: str, data: bytes) -> Json:
    """Return the texts of the student's files and records, and any bytes that differ."""
    if not name.lower().endswith(".zip"):
        raise KataError(
            f"{name} is not a zip. To bring one file, paste its text into the editor."
        )
    archive = Entry(PurePosixPath(name), len(data), lambda: data)
    submission = choose_files([archive])
    if submission.problem:
        raise KataError(submission.problem)
    found = dict.fromkeys([course.TEST_FILE, *RECORDS], b"")
    for entry in sorted(opened(archive), key=lambda entry: -len(entry.path.parts)):
        for name in [*RECORDS, course.TEST_FILE, *course.supplied()]:
            if entry.path.match(name) and entry.size <= MEGABYTE:
                found[name] = entry.read()
    saved = {PurePosixPath(n).name: data for n, data in submission.originals.items()}
    found |= submission.data
    for source in submission.sources[: -submission.has_inline_tests or None]:
        is_a_notebook = source.name.endswith(".ipynb")
        data = source.text.encode() if is_a_notebook else saved[source.name]
        name = f"{source.module}.py"
        is_renamed = is_a_notebook or name in (course.CODE_FILE, course.TEST_FILE)
        found[name if is_renamed else source.name] = data
    texts = {name: decode(data) for name, data in found.items()}
    odd = [
        name for name in found if texts[name].encode(errors="replace") != found[name]
    ]
    return {
        "texts": texts,
        "bytes": {n: base64.b64encode(found[n]).decode() for n in odd},
    }

"""Bringing a zip to the page. Each file comes as it was saved."""

import base64
import re
from pathlib import Path, PurePosixPath

from kata import course
from kata.coach.workspace import START_FILE
from kata.common.errors import KataError
from kata.common.formats import Json
from kata.common.text import decode
from kata.submission import Submission, choose_files
from kata.submission.choose import own_work
from kata.submission.entries import (
    MEGABYTE,
    Entry,
    entry_of,
    opened,
    with_archives_opened,
)

RECORDS = (
    ".kata/progress.json",
    ".kata/memory.json",
    ".kata/history.jsonl",
    START_FILE,
)
_MAY_BE_THEIRS = re.compile(r"/(steps|solutions)/\d\d_|/\.")
_OF_A_TOOL = re.compile(
    r"/(\.(git|venv|tox|hypothesis|\w+_cache)|venv|mutants|__pycache__|__MACOSX)/"
    r"|/\.kata/(?!replaced/)|/\.(_|coverage|DS_Store)"
)
# A browser stores only a few megabytes.
_ROOM_FOR_OTHERS = MEGABYTE // 2


def unpacked(name: str, data: bytes, workspace: Path) -> Json:
    """Return the texts of the student's files and records, and any bytes that differ."""
    if not name.lower().endswith(".zip"):
        raise KataError(
            f"{name} is not a zip. To bring one file, paste its text into the editor."
        )
    archive = entry_of(name, data)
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
    for source in submission.saved_sources:
        is_a_notebook = source.name.endswith(".ipynb")
        content = source.text.encode() if is_a_notebook else saved[source.name]
        name = f"{source.module}.py"
        is_renamed = is_a_notebook or name in (course.CODE_FILE, course.TEST_FILE)
        found[name if is_renamed else source.name] = content
    others, too_large = _other_files(archive, submission, workspace)
    for path in list(others):
        if re.fullmatch(r"\w+\.py", path) and path not in found:
            found[path] = others.pop(path)
    texts = {name: decode(data) for name, data in found.items()}
    odd = [
        name for name in found if texts[name].encode(errors="replace") != found[name]
    ]
    return {
        "texts": texts,
        "bytes": {n: base64.b64encode(found[n]).decode() for n in odd},
        "others": {n: base64.b64encode(data).decode() for n, data in others.items()},
        "too_large": too_large,
    }


def _other_files(
    archive: Entry, submission: Submission, workspace: Path
) -> tuple[dict[str, bytes], list[str]]:
    """Return those that no test needs, by their paths beside the code, and any left out."""
    used = [PurePosixPath(path) for path in submission.originals]
    home = next(path.parent for path in used if path.name == submission.code[0].name)
    elsewhere = (*RECORDS, *course.supplied(), course.HISTORY_FILE, course.TEST_FILE)
    kept: dict[str, bytes] = {}
    too_large = []
    for entry in _all_but_the_tools(archive):
        start = home if entry.path.is_relative_to(home) else archive.path
        path = str(entry.path.relative_to(start))
        if entry.path in used or path in elsewhere or entry.is_link:
            continue
        if _is_as_supplied(entry, workspace / path):  # A download brings it along.
            continue
        if sum(map(len, kept.values())) + entry.size > _ROOM_FOR_OTHERS:
            too_large.append(path)
        else:
            kept[path] = entry.read()
    return kept, too_large


def _all_but_the_tools(archive: Entry) -> list[Entry]:
    """Return also what no grade reads, but a student may have written. That comes last."""
    own = own_work(with_archives_opened([archive]))
    inside = [
        e.at(archive.path.name, *e.path.parts)
        for e in opened(archive)
        if not e.leaves_folder
    ]
    others = [each for each in inside if _MAY_BE_THEIRS.search(str(each.path))]
    others = [each for each in others if not _OF_A_TOOL.search(str(each.path))]
    return own + others


def _is_as_supplied(entry: Entry, ours: Path) -> bool:
    is_as_long = ours.is_file() and ours.stat().st_size == entry.size
    return is_as_long and ours.read_bytes() == entry.read()

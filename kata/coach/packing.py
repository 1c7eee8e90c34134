"""The zip that a student hands in."""

from pathlib import Path

from kata import course
from kata.coach import history
from kata.coach.workspace import Workspace
from kata.common.errors import KataError
from kata.common.files import free_name, write_whole, zipped

_OUR_MARK = b"Made by kata submit."


def pack(workspace: Workspace) -> tuple[Path, list[str]]:
    """Return the zip, and the names in it. It replaces only a zip of our own making."""
    submission = workspace.submission()
    if submission.problem:
        raise KataError(submission.problem)
    files = submission.originals | {course.HISTORY_FILE: history.to_hand_in(workspace)}
    path = workspace.root / course.SUBMISSION_ZIP
    if path.exists() and not path.read_bytes().endswith(_OUR_MARK):
        path = free_name(path)
    write_whole(path, zipped(files.items(), comment=_OUR_MARK))
    return path, list(files)

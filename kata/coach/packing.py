"""The zip that a student hands in."""

import io
import zipfile
from pathlib import Path

from kata import course
from kata.coach.workspace import Workspace
from kata.errors import KataError
from kata.storage import free_name, write_whole

_OUR_MARK = b"Made by kata submit."


def pack(workspace: Workspace) -> tuple[Path, list[str]]:
    """Return the zip, and the names in it. It replaces only a zip of our own making."""
    submission = workspace.submission()
    if submission.problem:
        raise KataError(submission.problem)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = _OUR_MARK
        for name, data in submission.originals.items():
            archive.writestr(name, data)
    path = workspace.root / course.SUBMISSION_ZIP
    if path.exists() and not path.read_bytes().endswith(_OUR_MARK):
        path = free_name(path)
    write_whole(path, packed.getvalue())
    return path, list(submission.originals)

"""Reading files within a limit, and writing them so that none is left half done."""

import io
import os
import zipfile
from collections.abc import Container, Iterable
from pathlib import Path

from kata.common.errors import KataError

# Matches what a kill may leave of `write_whole`.
DRAFTS = ".*.kata-draft"


def write_whole(path: Path, content: str | bytes, is_durable: bool = False) -> None:
    """If `is_durable`, wait until the disk has it."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.kata-draft")
    try:
        draft.write_bytes(data)
        if is_durable:
            with draft.open("ab") as file:
                os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:  # A full disk names no file, and others name the draft.
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def write_if_missing(path: Path, content: str | bytes) -> None:
    if not os.path.lexists(path):
        write_whole(path, content)


def read_at_most(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise KataError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > limit:
        raise KataError(f"{path} is larger than the limit of {limit:,} bytes.")
    return data


def free_name(path: Path) -> Path:
    """Return the path, numbered if something is there already."""
    candidate, number = path, 1
    while candidate.exists():
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")
    return candidate


def zipped(
    files: Iterable[tuple[str, bytes]],
    executable: Container[str] = (),
    comment: bytes = b"",
) -> bytes:
    """The same files always give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.comment = comment
        for name, data in files:
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or the modes would be ignored.
            member.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()

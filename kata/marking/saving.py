"""Changing a marker's files, and never one that somebody else has changed or has open."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from kata.common.errors import KataError
from kata.common.files import write_whole


class Rewrite(NamedTuple):
    """None stands for no file."""

    before: bytes | None
    after: bytes | None


Rewrites = Mapping[Path, Rewrite]


def content_of(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def backwards(rewrites: Rewrites) -> Rewrites:
    return {path: Rewrite(each.after, each.before) for path, each in rewrites.items()}


def save(rewrites: Rewrites) -> None:
    for path, each in rewrites.items():
        if _is_open_in_a_spreadsheet(path):
            raise KataError(
                f"{path.name} is open in a spreadsheet. Close it, and try again."
            )
        if content_of(path) != each.before:
            raise KataError(
                f"{path.name} has been changed meanwhile, so it was left alone."
            )
    for path, each in rewrites.items():
        if each.after is None:
            path.unlink(missing_ok=True)
        else:
            write_whole(path, each.after, is_durable=True)


def _is_open_in_a_spreadsheet(path: Path) -> bool:
    """LibreOffice and Excel leave such a file beside it. On Windows the write itself fails."""
    locks = (f".~lock.{path.name}#", f"~${path.name}")
    return any(path.with_name(name).exists() for name in locks)

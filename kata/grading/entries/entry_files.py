"""Finding every file of adjustments or marks in a results folder."""

import contextlib
from pathlib import Path

from kata.common.errors import KataError
from kata.grading.sheets import read_sheet

_TEXTS = (".csv", ".tsv", ".txt")
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
# Each kind: how its name starts, and a column that only it has.
_KINDS = {"adjust": "points", "mark": "comment"}


def entry_files(folder: Path, kind: str) -> list[Path]:
    """`kind` is "adjust" or "mark"."""
    files = [path for path in folder.iterdir() if path.is_file()]
    # Editors leave hidden files, and Excel ones that start with ~, beside what is open.
    visible = [path for path in files if not path.name.startswith((".", "~"))]
    return sorted(path for path in visible if _kind_of(path) == kind)


def _kind_of(path: Path) -> str:
    name, suffix = path.name.casefold(), path.suffix.casefold()
    if suffix in _TEXTS:
        with contextlib.suppress(KataError):  # Its name may still claim it.
            for row in read_sheet(path).rows[:20]:
                headings = {cell.strip().casefold() for cell in row}
                for kind, column in _KINDS.items():
                    if {"student", column} <= headings:
                        return kind
    if suffix in (".csv", *_WORKBOOKS):
        for kind in _KINDS:
            if name.startswith(kind) or f" {kind}" in name or f"-{kind}" in name:
                return kind
    return ""

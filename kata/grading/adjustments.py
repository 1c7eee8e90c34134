"""The instructor's `adjustments.csv`: points, a score, or a replacement file."""

from collections import defaultdict
from pathlib import Path

from kata.errors import KataError
from kata.grading.grade import Adjustment
from kata.grading.intake import Handin
from kata.grading.sheets import Sheet, name_key, number_in, read_sheet
from kata.submission.entries import Entry, entries_in, file_entry, with_zips_opened
from kata.submission.names import is_python, is_test_name, plain_stem
from kata.text import decode

FILE_NAME = "adjustments.csv"
COLUMNS = ["student", "points", "score", "file", "reason"]
EMPTY = Sheet([COLUMNS]).to_bytes()


def read_adjustments(
    path: Path, handins: list[Handin]
) -> tuple[dict[int, list[Adjustment]], list[str]]:
    """Return each handin's adjustments by its index, and remarks on rows that fit none."""
    rows = read_sheet(path).rows if path.exists() else []
    lines = [
        (n, row) for n, row in enumerate(rows, start=1) if any(map(str.strip, row))
    ]
    while lines and "student" not in (
        headings := [c.strip().lower() for c in lines[0][1]]
    ):
        del lines[0]
        if not lines:
            raise KataError(f"{path} needs a header row: {','.join(COLUMNS)}")
    found, remarks = defaultdict(list), []
    for number, row in lines[1:]:
        where = f"{path}, row {number}"
        if unknown := [
            heading for heading in headings if heading and heading not in COLUMNS
        ]:
            raise KataError(
                f'{path}: "{unknown[0]}" is not one of {", ".join(COLUMNS)}.'
            )
        if any(map(str.strip, row[len(headings) :])):
            raise KataError(
                f"{where} has too many cells. Put quotes round a cell with a comma."
            )
        cells = dict.fromkeys(COLUMNS, "") | dict(
            zip(headings, map(str.strip, row), strict=False)
        )
        adjustment = _adjustment(cells, path.parent, where)
        owners = _owners(cells["student"], handins)
        if len(owners) > 1:
            raise KataError(
                f'{where}: "{cells["student"]}" fits several students. Use the id.'
            )
        if owners:
            found[owners[0]].append(adjustment)
        else:
            remarks.append(
                f'{FILE_NAME}, row {number}: no submission is from "{cells["student"]}".'
            )
    return dict(found), remarks


def adjusted_files(entries: list[Entry], adjustments: list[Adjustment]) -> list[Entry]:
    """A Python file replaces the one of its name; a folder or a zip replaces everything."""
    for path in filter(None, (adjustment.file for adjustment in adjustments)):
        if path.is_dir():
            entries = entries_in(path)
        elif is_python(path.name):
            entries = _with_one_replaced(with_zips_opened(entries), file_entry(path))
        else:
            entries = [file_entry(path)]
    return entries


def _with_one_replaced(entries: list[Entry], new: Entry) -> list[Entry]:
    stem = plain_stem(new.path.name)
    python = [entry for entry in entries if is_python(entry.path.name)]
    old = [entry for entry in python if plain_stem(entry.path.name) == stem]
    if not old:  # Called something like "dick_fixed.py": its name says which it mends.
        wanted = (
            "war_test" if is_test_name(new.path.name, decode(new.read())) else "war"
        )
        old = [entry for entry in python if plain_stem(entry.path.name) == wanted]
        new = new.at(f"{wanted}.py")
    folder = (old or python or [new])[0].path.parent
    return [e for e in entries if e not in old] + [new.at(*folder.parts, new.path.name)]


def _adjustment(cells: dict[str, str], folder: Path, where: str) -> Adjustment:
    numbers = {}
    for name in ("points", "score"):
        numbers[name] = number_in(cells[name])
        if cells[name] and numbers[name] is None:
            raise KataError(
                f'{where}: {name} must be a number such as -2.5, not "{cells[name]}".'
            )
    file = folder / cells["file"].replace("\\", "/") if cells["file"] else None
    if file and not file.exists():
        raise KataError(f"{where}: there is no file {file}.")
    if not (cells["points"] or cells["score"] or file):
        raise KataError(
            f"{where} has no points, score or file. To change nothing, give 0 points."
        )
    return Adjustment(numbers["points"], numbers["score"], file, cells["reason"])


def _owners(student: str, handins: list[Handin]) -> list[int]:
    student = student.lstrip("'")
    if not student:
        return []
    numbered = list(enumerate(handins))
    wanted = name_key(student)
    return (
        [index for index, handin in numbered if handin.id == student]
        or [index for index, handin in numbered if handin.name == student]
        or [
            i for i, h in numbered if wanted and wanted in map(name_key, (h.name, h.id))
        ]
    )

"""CSV files as spreadsheets save them, and written back in the same way."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path

from kata.common.errors import KataError
from kata.common.files import read_at_most
from kata.common.text import WESTERN, encoding_of, plain_words, printable

MAX_BYTES = 20_000_000
_FORMULA_STARTS = ("=", "+", "-", "@")
csv.field_size_limit(MAX_BYTES)


@dataclass(frozen=True)
class Sheet:
    rows: list[list[str]]
    encoding: str
    delimiter: str

    def cell(self, row: int, column: int) -> str:
        """A row may be shorter than the header."""
        cells = self.rows[row]
        return cells[column] if 0 <= column < len(cells) else ""

    @property
    def doubt(self) -> str:
        """Why its words may have been misread. It follows the file's name."""
        is_ascii = all(cell.isascii() for row in self.rows for cell in row)
        if is_ascii or self.encoding.lower().startswith("utf"):
            return ""
        return (
            "is not saved as UTF-8, so it was read as Western European. Names and comments "
            'in other letters come out wrong. Save it as "CSV UTF-8".'
        )

    @property
    def has_decimal_commas(self) -> bool:
        cells = [cell.strip() for row in self.rows for cell in row]
        commas = sum(bool(re.fullmatch(r"\d+,\d\d?", cell)) for cell in cells)
        points = sum(bool(re.fullmatch(r"\d+\.\d+", cell)) for cell in cells)
        return commas > points or (not points and self.delimiter == ";")


def read_sheet(path: Path) -> Sheet:
    data = read_at_most(path, MAX_BYTES)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise KataError(
            f"{path} is a workbook. Save it as CSV, and move the workbook elsewhere."
        )
    encoding = encoding_of(data, WESTERN)
    try:
        # A byte that means nothing in that encoding is still written back as it was.
        text = data.decode(encoding, "surrogateescape").lstrip("\ufeff")
    except UnicodeError:
        raise KataError(f"{path} is damaged. Save it again, as CSV UTF-8.") from None
    delimiter = max(",;\t|", key=lambda each: _regularity(text, each))
    # An open quotation mark swallows whatever follows it.
    *rows, last = _rows(f"{text}\nend", delimiter)
    if last != ["end"]:
        raise KataError(
            f"{path}, row {len(rows) + 1}: a quotation mark is never closed."
        )
    return Sheet(rows, encoding, delimiter)


def read_records(
    path: Path, columns: list[str], others_allowed: bool = False
) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row's number and its cells by heading. `columns[0]` must be there."""
    rows = [
        (number, [cell.strip() for cell in row])
        for number, row in enumerate(read_sheet(path).rows, start=1)
        if any(map(str.strip, row))
    ]
    known = {column.casefold(): column for column in columns}
    if not rows:
        raise KataError(
            f"{path} is empty, without even a header. Restore it, or delete it."
        )
    # A title may stand above the header.
    rows = list(
        dropwhile(lambda row: columns[0] not in map(str.casefold, row[1]), rows)
    )
    if not rows:
        raise KataError(f"{path} needs a header row: {','.join(columns)}")
    (_, header), *body = rows
    if not body:
        return
    headings = [cell.casefold() for cell in header]
    for heading in filter(None, headings):
        if headings.count(heading) > 1 or not (heading in known or others_allowed):
            raise KataError(
                f'{path}: the column "{heading}" is there twice, or is not one of '
                f"{', '.join(columns)}."
            )
    for number, row in body:
        is_pasted_into_one_cell = not any(row[1:]) and row[0].count(",") > 3
        if is_pasted_into_one_cell:
            row = _rows(row[0], ",")[0]
        if any(row[len(headings) :]):
            raise KataError(
                f"{path}, row {number} has too many cells. Put quotes round a cell with a comma."
            )
        cells = {
            known[h]: cell for h, cell in zip(headings, row, strict=False) if h in known
        }
        yield number, dict.fromkeys(columns, "") | cells


def header_of(path: Path, columns: list[str]) -> list[str]:
    """Return the headings of a sheet of records, in lower case. A new sheet has `columns`."""
    rows = read_sheet(path).rows if path.exists() else []
    headings = ([cell.strip().casefold() for cell in row] for row in rows)
    return next((row for row in headings if columns[0] in row), columns)


def csv_bytes(
    rows: list[list[str]], encoding: str = "utf-8-sig", delimiter: str = ","
) -> bytes:
    """Without a byte-order mark, Excel misreads accents."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding, "surrogateescape")


def number_in(cell: str) -> float | None:
    """Read "1.5" or "1,5". Never "1,234", which could be either of two numbers."""
    cell = cell.strip().replace("\u2212", "-").replace("\u2013", "-").lstrip("'")
    if re.fullmatch(r"[+-]?\s*(\d{1,9}(\.\d*|,\d\d?|,\d{4,})?|\.\d+)", cell):
        return float(re.sub(r"\s", "", cell).replace(",", "."))
    return None


def number_out_of(cell: str) -> tuple[float | None, float | None]:
    """Read "17", "17 of 20" or "17/20". Return the number, and what it is out of."""
    first, *rest = re.split(r"/|(?i: (?:out )?of )", cell, maxsplit=1)
    if not rest:
        return number_in(first), None
    out_of = number_in(rest[0]) or 0
    return (number_in(first), out_of) if out_of > 0 else (None, None)


def number_text(number: float | None) -> str:
    return "" if number is None else f"{number:z.2f}".rstrip("0").rstrip(".")


def as_text(cell: str) -> str:
    """Return a cell that a spreadsheet will show, not run."""
    cell = " ".join(printable(cell).split())
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell


def name_key(name: str) -> str:
    """Return the same key for "Doe, Jane", "jane_doe" and "Jané Doe"."""
    return " ".join(sorted(plain_words(name)))


def without_zeros(id: str) -> str:
    """Return the same for 01234, 1234.0 and 1,234, and nothing for a name."""
    digits = re.sub(r"[.,]00?$|[.,\s](?=\d{3})", "", id)
    return digits.lstrip("0") if digits.isdigit() else ""


def _rows(text: str, delimiter: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def _regularity(text: str, delimiter: str) -> tuple[int, ...]:
    """The true delimiter leaves the fewest quotation marks, and rows of one width."""
    rows = _rows(text[:50_000], delimiter)
    stray = sum(cell.count('"') for row in rows for cell in row)
    widths = Counter(len(row) for row in rows if row[1:])
    usual = max(((n, w) for w, n in widths.items()), default=(0, 0))
    splits_the_header = any(row[1:] for row in rows[:1])
    return bool(widths), -stray, usual[0], splits_the_header, usual[1]

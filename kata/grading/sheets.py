"""CSV files as spreadsheets save them, and written back in the same way."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from kata.errors import KataError
from kata.storage import read_at_most
from kata.text import encoding_of, plain_words, printable

MAX_BYTES = 20_000_000
_FORMULA_STARTS = ("=", "+", "-", "@")
_Cells = list[re.Match[str]]


@dataclass(frozen=True)
class Sheet:
    text: str
    encoding: str
    delimiter: str
    # The csv module does not say where a cell lies, and the rest must stay as it is.
    cells: list[_Cells]

    @cached_property
    def rows(self) -> list[list[str]]:
        return [
            [(cell["quoted"] or "").replace('""', '"') + cell["rest"] for cell in row]
            for row in self.cells
        ]

    @property
    def has_decimal_commas(self) -> bool:
        cells = [cell.strip() for row in self.rows for cell in row]
        commas = sum(bool(re.fullmatch(r"\d+,\d\d?", cell)) for cell in cells)
        points = sum(bool(re.fullmatch(r"\d+\.\d+", cell)) for cell in cells)
        return commas > points or (not points and self.delimiter == ";")

    def with_column(self, column: int, numbers: Mapping[int, str]) -> bytes:
        """Return the file with these rows' cells replaced, and no other byte changed."""
        pieces, done = [], 0
        for row, number in sorted(numbers.items()):
            cell = self.cells[row][: column + 1][-1]
            padding = self.delimiter * (column + 1 - len(self.cells[row]))
            if self.delimiter in number or cell["quoted"] is not None:
                number = f'"{number}"'
            kept = cell.end("rest") if padding else cell.start()
            pieces += [self.text[done:kept], padding, number]
            done = cell.end("rest")
        return "".join([*pieces, self.text[done:]]).encode(self.encoding, "replace")


def read_sheet(path: Path) -> Sheet:
    return parse_sheet(read_at_most(path, MAX_BYTES), str(path))


def parse_sheet(data: bytes, name: str) -> Sheet:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise KataError(f"{name} is a workbook. Save it as CSV first.")
    # Read as "utf-16-be", the mark stays in the text, and so is written back.
    is_big_endian = data.startswith(codecs.BOM_UTF16_BE)
    encoding = "utf-16-be" if is_big_endian else encoding_of(data)
    text = data.decode(encoding, "replace")
    preamble = re.match(r'\ufeff*(?:"?sep=(.)"?[ \t]*[\r\n]+)?', text, re.I)
    assert preamble
    start = preamble.end()
    delimiter = preamble[1] or max(",;\t|", key=lambda d: _regularity(text, d, start))
    cells = list(_cells(text, delimiter, start))
    if cells and cells[-1][-1]["closed"] == "":
        raise KataError(f"{name}, row {len(cells)}: a quotation mark is never closed.")
    return Sheet(text, encoding, delimiter, cells)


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
    # A title may stand above the header.
    tops = [
        i for i, (_, row) in enumerate(rows) if columns[0] in map(str.casefold, row)
    ]
    if rows and not tops:
        raise KataError(f"{path} needs a header row: {','.join(columns)}")
    if not rows or not (body := rows[tops[0] + 1 :]):
        return
    headings = [cell.casefold() for cell in rows[tops[0]][1]]
    for heading in filter(None, headings):
        if headings.count(heading) > 1 or not (heading in known or others_allowed):
            raise KataError(
                f'{path}: the column "{heading}" is there twice, or is not one of '
                f"{', '.join(columns)}."
            )
    for number, row in body:
        if any(row[len(headings) :]):
            raise KataError(
                f"{path}, row {number} has too many cells. Put quotes round a cell with a comma."
            )
        cells = {
            known[h]: cell for h, cell in zip(headings, row, strict=False) if h in known
        }
        yield number, dict.fromkeys(columns, "") | cells


def csv_bytes(rows: list[list[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    # Without the mark, Excel misreads accents.
    return text.getvalue().encode("utf-8-sig", "replace")


def number_in(cell: str) -> float | None:
    """Read "1.5" or "1,5". Never "1,234", which could be either of two numbers."""
    cell = cell.strip().replace("\u2212", "-").replace("\u2013", "-").lstrip("'")
    if re.fullmatch(r"[+-]?\s*(\d{1,9}(\.\d*|,\d\d?|,\d{4,})?|\.\d+)", cell):
        return float(re.sub(r"\s", "", cell).replace(",", "."))
    return None


def number_text(number: float) -> str:
    return f"{number:z.2f}".rstrip("0").rstrip(".")


def as_text(cell: str) -> str:
    """Return a cell that a spreadsheet will show, not run."""
    cell = " ".join(printable(cell).split())
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell


def name_key(name: str) -> str:
    """Return the same key for "Doe, Jane", "jane_doe" and "Jané Doe"."""
    return " ".join(sorted(plain_words(name)))


def _cells(text: str, delimiter: str, start: int) -> Iterator[_Cells]:
    gap = re.escape(delimiter)
    shape = re.compile(
        r'(?:"(?P<quoted>(?:[^"]++|"")*+)(?P<closed>"?))?'
        rf"(?P<rest>[^{gap}\r\n]*)(?P<end>{gap}|\r\n?|\n|\Z)"
    )
    row: _Cells = []
    for cell in shape.finditer(text, start):
        row.append(cell)
        if cell["end"] != delimiter:
            if cell[0] or row[1:]:
                yield row
            row = []


def _regularity(text: str, delimiter: str, start: int) -> tuple[int, ...]:
    """The true delimiter leaves no quotation mark inside a cell, and rows of one width."""
    rows = list(_cells(text[:50_000], delimiter, start))
    stray = sum(
        '"' in cell["rest"] or bool(cell["closed"] and cell["rest"].strip())
        for row in rows
        for cell in row
    )
    widths = Counter(len(row) for row in rows if row[1:])
    return bool(widths), -stray, *max(((n, w) for w, n in widths.items()), default=())

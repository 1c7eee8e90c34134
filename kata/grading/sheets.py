"""CSV files as spreadsheets save them, and written back in the same way."""

import codecs
import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from kata.errors import KataError
from kata.storage import read_at_most
from kata.text import encoding_of, plain_words, printable

MAX_BYTES = 20_000_000
_FORMULA_STARTS = ("=", "+", "-", "@")


@dataclass
class Sheet:
    rows: list[list[str]]
    delimiter: str = ","
    encoding: str = "utf-8-sig"  # Without the mark, Excel misreads accents.
    newline: str = "\r\n"
    preamble: str = ""  # Excel's "sep=;" line.
    quote_all: bool = False

    def to_bytes(self) -> bytes:
        text = io.StringIO()
        csv.writer(
            text,
            delimiter=self.delimiter,
            lineterminator=self.newline,
            quoting=csv.QUOTE_ALL if self.quote_all else csv.QUOTE_MINIMAL,
        ).writerows(self.rows)
        return (self.preamble + text.getvalue()).encode(self.encoding, "replace")

    @property
    def has_decimal_commas(self) -> bool:
        cells = [cell.strip() for row in self.rows for cell in row]
        commas = sum(bool(re.fullmatch(r"\d+,\d\d?", cell)) for cell in cells)
        points = sum(bool(re.fullmatch(r"\d+\.\d+", cell)) for cell in cells)
        return commas > points or (not points and self.delimiter == ";")


def read_sheet(path: Path) -> Sheet:
    data = read_at_most(path, MAX_BYTES)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise KataError(f"{path} is a workbook. Save it as CSV first.")
    encoding = encoding_of(data)
    if data.startswith(codecs.BOM_UTF16_BE):
        encoding = (
            "utf-16-be"  # The mark then stays in the text, and joins the preamble.
        )
    text = data.decode(encoding, "replace")
    preamble = re.match(r'\ufeff*(?:"?sep=(.)"?[ \t]*[\r\n]+)?', text, re.I)
    assert preamble
    text = text[preamble.end() :]
    newline = re.search(r"\r\n|\n|\r", text)
    try:
        delimiter = preamble[1] or max(",;\t|", key=lambda d: _regularity(text, d))
        rows = _rows(text, delimiter)
    except csv.Error as error:
        raise KataError(f"{path} is not a CSV file: {error}.") from None
    quote_all = bool(re.match(rf'"[^"]*"({re.escape(delimiter)}"[^"]*")+[\r\n]', text))
    return Sheet(
        rows,
        delimiter,
        encoding,
        newline[0] if newline else "\r\n",
        preamble[0],
        quote_all,
    )


def number_in(cell: str) -> float | None:
    """Read "1.5" or "1,5". Never "1,234", which could be either of two numbers."""
    cell = cell.strip().replace("\u2212", "-").replace("\u2013", "-").lstrip("'")
    if re.fullmatch(r"[+-]?\s*(\d+(\.\d*|,\d\d?|,\d{4,})?|\.\d+)", cell):
        return float(re.sub(r"\s", "", cell).replace(",", "."))
    return None


def number_text(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".")


def as_text(cell: str) -> str:
    """Return a cell that a spreadsheet will show, not run."""
    cell = " ".join(printable(cell).split())
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell


def name_key(name: str) -> str:
    """Return the same key for "Doe, Jane", "jane_doe" and "Jané Doe"."""
    return " ".join(sorted(plain_words(name)))


def _rows(text: str, delimiter: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def _regularity(text: str, delimiter: str) -> tuple[int, int]:
    """The true delimiter splits the most rows into the same number of cells."""
    widths = [len(row) for row in _rows(text[:50_000], delimiter) if len(row) > 1]
    return max(((widths.count(width), width) for width in set(widths)), default=(0, 0))

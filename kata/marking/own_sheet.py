"""A sheet that a marker changes on the page. All else that is in it stays."""

from pathlib import Path

from kata.common.errors import KataError
from kata.grading.sheets import Sheet, csv_bytes, read_sheet


class OwnSheet:
    """Rows are numbered from 1, as `read_records` has them, and keep their numbers."""

    def __init__(self, path: Path, columns: list[str]) -> None:
        self.path = path
        self._sheet = (
            read_sheet(path) if path.exists() else Sheet([[*columns]], "", ",")
        )
        self._header = next(
            row for row in self._sheet.rows if columns[0] in map(_heading, row)
        )
        while not self._sheet.rows[-1]:
            self._sheet.rows.pop()
        self._removed: set[int] = set()
        self.is_changed = False

    def cell(self, row: int, column: str) -> str:
        headings = [*map(_heading, self._header), _heading(column)]
        return self._sheet.cell(row - 1, headings.index(_heading(column))).strip()

    def set(self, row: int, column: str, value: str) -> None:
        if _heading(column) not in map(_heading, self._header):
            self._header.append(column)
        cells = self._sheet.rows[row - 1]
        cells += [""] * (len(self._header) - len(cells))
        cells[[*map(_heading, self._header)].index(_heading(column))] = value
        self.is_changed = True

    def add(self, cells: dict[str, str]) -> int:
        self._sheet.rows.append([])
        row = len(self._sheet.rows)
        for column in filter(cells.get, cells):
            self.set(row, column, cells[column])
        return row

    def remove(self, row: int) -> None:
        self._removed.add(row)
        self.is_changed = True

    def __bytes__(self) -> bytes:
        if self._sheet.doubt:  # Writing it back would make any misreading last.
            raise KataError(f"{self.path.name} {self._sheet.doubt}")
        rows = enumerate(self._sheet.rows, start=1)
        kept = [cells for number, cells in rows if number not in self._removed]
        return csv_bytes(kept, delimiter=self._sheet.delimiter)


def _heading(cell: str) -> str:
    return cell.strip().casefold()

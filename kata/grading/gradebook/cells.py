"""Which cells of the gradebook are ours, and which grade each of them holds."""

from dataclasses import dataclass

from kata.grading.gradebook.people import Gradebook, Person
from kata.grading.results.shown import Origin
from kata.grading.sheets import number_in

_EMPTY = ("", "-", "needs grading", "in progress")
_NOT_FOR_A_GRADE = ("ex", "exempt", "excused", "n/a")


@dataclass(frozen=True)
class Posted:
    value: float
    origin: Origin


@dataclass
class CellRecord:
    """What the results folder remembers of one cell."""

    student: str = ""
    # The grade of ours that an export last showed there.
    seen: Posted | None = None
    # A later one that we put in an import, and the export that that was made from.
    sent: Posted | None = None
    export: str = ""

    @property
    def last(self) -> Posted | None:
        return self.sent or self.seen


@dataclass
class Cell:
    person: Person
    held: str
    record: CellRecord
    # The grade that was last sent for it was made from this very export.
    is_in_this_import: bool

    @property
    def number(self) -> float | None:
        return number_in(self.held)

    @property
    def is_excused(self) -> bool:
        return self.held.casefold() in _NOT_FOR_A_GRADE

    def holds(self, posted: Posted | None) -> bool:
        return posted is not None and posted.value == self.number

    @property
    def is_ours(self) -> bool:
        return not self.held or self.is_in_this_import or self.holds(self.record.last)

    @property
    def posted(self) -> Posted | None:
        """The grade of ours that the gradebook holds."""
        is_posted = self.is_ours and self.holds(self.record.seen)
        return self.record.seen if is_posted else None


def cells_of(
    book: Gradebook, records: dict[str, CellRecord], export: str
) -> dict[int, Cell]:
    """Return them by row. A grade that was sent, and is there now, becomes one that was seen."""
    cells = {}
    for person in book.people:
        held = book.sheet.cell(person.row, book.column).strip()
        held = "" if held.casefold() in _EMPTY else held
        record = records.get(person.own_id, CellRecord())
        is_in_this_import = bool(record.sent) and record.export == export
        cell = cells[person.row] = Cell(person, held, record, is_in_this_import)
        if cell.holds(record.sent) and not is_in_this_import:
            record.seen, record.sent = record.sent, None
    return cells

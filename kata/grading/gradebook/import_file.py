"""The file to import: a row for each cell that is ours to write, and no other."""

from collections import defaultdict
from typing import NamedTuple

from kata.grading.grade import Grade
from kata.grading.gradebook.people import Gradebook, Person
from kata.grading.notice import Notice
from kata.grading.results.run import GradingRun
from kata.grading.sheets import csv_bytes, number_in, number_text

_EMPTY = ("", "-", "needs grading", "in progress")
_NOT_FOR_A_GRADE = ("ex", "exempt", "excused", "n/a")
_EXCUSED = Notice("Excused or not assigned, and left alone:")
_MISSING = Notice("In the gradebook, but with no submission:")
_WAITING = Notice("Not final, so the sheet's grade stays:")
_LOWERED = Notice("Lowered to the maximum, or Moodle would skip them:")
_CHANGED = Notice("Changed:")
_LOCKED = Notice("Locked in Moodle, and left alone:", is_to_do=True)
_ZERO = Notice("Moodle may skip a grade of 0, so enter these by hand:", is_to_do=True)
_THEIRS = Notice("Other grades are there. Use `--replace` to overwrite:", is_to_do=True)
_ANOTHER_COLUMN = Notice(
    "No cell was filled: this column holds other grades, so it may be another "
    "deadline's. If it is the right one, `--confirm column` fills its empty cells.",
    is_to_do=True,
)
Lists = dict[Notice, list[object]]


class _Cell(NamedTuple):
    person: Person
    who: object
    held: str
    score: float


def filled(
    book: Gradebook,
    grades: dict[int, Grade],
    run: GradingRun,
    replace: bool,
    column_is_confirmed: bool = False,
) -> tuple[bytes, list[Notice]]:
    """Take the grades by row, and enter in `run` what is written."""
    most = book.maximum or run.rubric.total
    notices = [
        Notice(f'The grades are in the column "{book.heading}", out of {most:g}.')
    ]
    lists: Lists = defaultdict(list)
    heading = run.heading or book.heading
    ours = []
    for cell in _final_grades(book, grades, most, lists):
        known = run.cells.get(f"{heading} {cell.person.own_id}", [])
        is_ours = number_in(cell.held) in {cell.score, *known} - {None}
        if replace or is_ours or not cell.held:
            ours.append(cell)
        else:
            lists[_THEIRS].append(cell.who)
    empty = [cell for cell in ours if not cell.held]
    is_our_column = run.cells or column_is_confirmed
    if len(lists[_THEIRS]) > len(empty) and not is_our_column:
        ours = []
        notices.append(_ANOTHER_COLUMN)
    rows = [_cells_in(book, row) for row in book.rows]
    mark = "," if book.sheet.has_decimal_commas else "."
    for person, who, held, score in ours:
        run.cells[f"{heading} {person.own_id}"] = [number_in(held), score]
        if number_in(held) == score:
            continue  # Posting it again would undo any edit since the sheet was exported.
        text = number_text(score).replace(".", mark)
        rows.append(_cells_in(book, person.row) | {book.column: text})
        if held:
            lists[_CHANGED].append(f"{who} from {held} to {score:g}")
        if book.platform == "Moodle" and score == 0:
            lists[_ZERO].append(who)
    notices += [notice._replace(listed=each) for notice, each in lists.items() if each]
    table = [list(row.values()) for row in rows]
    return csv_bytes(table, book.sheet.encoding, book.sheet.delimiter), notices


def _final_grades(
    book: Gradebook, grades: dict[int, Grade], most: float, lists: Lists
) -> list[_Cell]:
    """Return the cells that have a score to take, and list the other students."""
    cells = []
    for person in book.people:
        grade = grades.get(person.row)
        who = grade.student if grade and not grade.student.team else person
        held = book.sheet.cell(person.row, book.column).strip()
        held = "" if held.casefold() in _EMPTY else held
        if held.casefold() in _NOT_FOR_A_GRADE:
            lists[_EXCUSED].append(who)
        elif not grade:
            if person not in book.claimed:
                lists[_MISSING._replace(is_to_do=not held)].append(who)
        elif person.is_locked:
            lists[_LOCKED].append(who)
        elif grade.is_held_back:
            if held:
                lists[_WAITING].append(who)
        else:
            score = round(grade.score * most / grade.max_score, 2)
            if book.platform == "Moodle" and score > most:
                score = most
                lists[_LOWERED].append(who)
            cells.append(_Cell(person, who, held, score))
    return cells


def _cells_in(book: Gradebook, row: int) -> dict[int, str]:
    """Return those that an import needs, by column."""
    return {column: book.sheet.cell(row, column) for column in sorted(book.columns)}

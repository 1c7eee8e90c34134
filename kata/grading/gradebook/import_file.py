"""The file to import: a row for each cell that is ours to write, and no other."""

from collections import defaultdict
from dataclasses import dataclass, field

from kata.grading.grade import Grade
from kata.grading.gradebook.cells import Cell, Posted
from kata.grading.gradebook.people import Gradebook
from kata.grading.notice import Notice
from kata.grading.questions import Question
from kata.grading.results.run import GradingRun
from kata.grading.sheets import csv_bytes, number_text

_EXCUSED = "Excused or not assigned, and left alone:"
_WAITING = "Not final, so the sheet's grade stays:"
_LOWERED = "Lowered to the maximum, or Moodle would skip them:"
_CHANGED = "Changed:"
_AGAIN = (
    "An earlier run had a grade to import for these, and this export has none. "
    "If you did import it, export afresh and grade again:"
)
_LOCKED = "Locked in Moodle, and left alone."
_ZERO = "Moodle may skip a grade of 0, so enter it by hand."


@dataclass
class Import:
    """The cells that have a final score, and those of them that it has to send."""

    final: list[tuple[Cell, Grade]] = field(default_factory=list)
    to_send: list[tuple[Cell, Grade]] = field(default_factory=list)
    lists: dict[str, list[object]] = field(default_factory=lambda: defaultdict(list))

    @property
    def notices(self) -> list[Notice]:
        return [Notice(text, listed=listed) for text, listed in self.lists.items()]


def planned(cells: list[tuple[Cell, Grade]], run: GradingRun) -> Import:
    """A cell that holds another's grade gives its student a question."""
    plan = Import()
    for cell, grade in cells:
        value = run.in_the_column(grade.score)
        if cell.is_excused:
            plan.lists[_EXCUSED].append(grade.student)
        elif grade.is_held_back:
            if cell.held:
                plan.lists[_WAITING].append(grade.student)
        elif cell.number == value and not _may_hold_another(cell, value):
            plan.final.append((cell, grade))
        elif cell.person.is_locked:
            grade.ask(Question("chore", _LOCKED))
        else:
            if not (cell.is_ours or cell.number == value):
                grade.ask(_about_a_typed_grade(cell, grade, run))
            if grade.may_be_imported and not grade.is_answered_by("keep", "typed"):
                plan.final.append((cell, grade))
                plan.to_send.append((cell, grade))
    return plan


def _may_hold_another(cell: Cell, value: float) -> bool:
    """An import that this export does not show may have been made all the same."""
    sent = cell.record.sent
    return cell.is_in_this_import or bool(sent and sent.value != value)


def _about_a_typed_grade(cell: Cell, grade: Grade, run: GradingRun) -> Question:
    value = run.in_the_column(grade.score)
    theirs = None if cell.number is None else run.in_the_rubric(cell.number)
    answers = {"keep": theirs, "--replace": grade.score}
    text = "The gradebook holds a grade that this results folder did not put there."
    if cell.holds(cell.record.seen):
        answers["--confirm"] = grade.score
        text = (
            "The gradebook holds the grade from before the last import. Either that "
            "import was not made, or someone has put the grade back."
        )
    about = f"{cell.person.own_id} {cell.held} {value}"
    detail = f"It has {cell.held}, and the kata gives {value:g}."
    return Question("typed", text, answers, about, detail=detail)


def send(plan: Import, book: Gradebook, run: GradingRun, export: str) -> bytes:
    """Return the file, and enter in `run` what it holds."""
    sending = {cell.person for cell, _ in plan.to_send}
    rows = [_cells_in(book, row) for row in book.rows]
    mark = "," if book.sheet.has_decimal_commas else "."
    for cell, grade in plan.final:
        posted = Posted(run.in_the_column(grade.score), grade.origin)
        record = run.cells[cell.person.own_id] = cell.record
        record.student, run.heading = grade.student.slug, run.heading or book.heading
        if cell.person not in sending:
            record.seen, record.sent = posted, None
            continue
        _tell_of(cell, grade, posted.value, plan, run)
        record.sent, record.export = posted, export
        text = number_text(posted.value).replace(".", mark)
        rows.append(_cells_in(book, cell.person.row) | {book.column: text})
    table = [list(row.values()) for row in rows]
    return csv_bytes(table, book.sheet.encoding, book.sheet.delimiter)


def _tell_of(
    cell: Cell, grade: Grade, value: float, plan: Import, run: GradingRun
) -> None:
    student = grade.student
    if cell.held and cell.number != value:
        plan.lists[_CHANGED].append(f"{student} from {cell.held} to {value:g}")
    if cell.record.sent and not (cell.held or cell.is_in_this_import):
        plan.lists[_AGAIN].append(student)
    if run.is_moodle and grade.score > grade.max_score:
        plan.lists[_LOWERED].append(student)
    if run.is_moodle and value == 0:
        grade.ask(Question("chore", _ZERO))


def _cells_in(book: Gradebook, row: int) -> dict[int, str]:
    """Return those that an import needs, by column."""
    return {column: book.sheet.cell(row, column) for column in sorted(book.columns)}

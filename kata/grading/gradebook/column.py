"""This deadline's column of the gradebook, as one run meets it."""

from dataclasses import dataclass, replace

from kata.common.text import digest_of
from kata.grading.asking import Former
from kata.grading.grade import Grade
from kata.grading.gradebook import import_file
from kata.grading.gradebook.cells import Cell, Posted, cells_of
from kata.grading.gradebook.export import Export, export_at, why_not_fresh
from kata.grading.gradebook.people import Gradebook
from kata.grading.notice import Notice
from kata.grading.questions import Question
from kata.grading.request import GradeRequest
from kata.grading.results.run import GradingRun
from kata.grading.results.shown import Origin, Shown
from kata.grading.student import Student
from kata.grading.summary import Summary


@dataclass
class Column:
    book: Gradebook
    run: GradingRun
    export: Export
    # What an import is made with, apart from what people enter.
    sending_with: str
    not_fresh: str
    # By row.
    cells: dict[int, Cell]

    @classmethod
    def of(cls, request: GradeRequest, origin: Origin) -> "Column | None":
        book, run = request.book, request.run
        if not (book and request.gradebook):
            return None
        is_confirmed = "export" in request.confirm
        export = export_at(request.gradebook, run.export, is_confirmed)
        sending_with = digest_of(ascii((origin, run.downloads)).encode())
        why = "" if is_confirmed else why_not_fresh(export, run.export, sending_with)
        cells = cells_of(book, run.cells, export.name)
        return cls(book, run, export, sending_with, why, cells)

    def cell_of(self, student: Student) -> Cell | None:
        return None if student.row is None else self.cells[student.row]

    def recognise(self, student: Student, shown: Shown) -> None:
        """Where no record says what a cell's grade was made from, the last result may."""
        if not (cell := self.cell_of(student)):
            return
        last = Posted(
            self.run.in_the_column(self.run.score_of(shown.grade)), shown.grade
        )
        is_unknown = (
            cell.holds(seen := cell.record.seen) and seen and not seen.origin.kata
        )
        if (
            shown.grade.kata
            and cell.holds(last)
            and (is_unknown or self.run.is_rebuilt)
        ):
            cell.record.seen, cell.record.student = last, student.slug
            self.run.cells[cell.person.own_id] = cell.record

    def is_nobodys_to_fill(self, student: Student) -> bool:
        """Whether someone with no work needs no question: a person has seen to their cell."""
        cell = self.cell_of(student)
        if not cell or student.has_a_result or student.partner:
            return False
        may_have_work = cell.person in self.book.claimed and not cell.record.last
        return not cell.is_ours or may_have_work

    def has_a_grade(self, student: Student) -> bool:
        cell = self.cell_of(student)
        return bool(cell and cell.held)

    def make_the_import(self, summary: Summary) -> bytes:
        cells = [
            (cell, grade)
            for grade in summary.everyone
            if (cell := self.cell_of(grade.student))
        ]
        cells.sort(key=lambda each: each[0].person.row)
        plan = import_file.Import()
        summary.questions += self._questions(cells)
        if not any(question.kind == "sheet" for question in summary.open_questions):
            plan = import_file.planned(cells, self.run)
        data = import_file.send(plan, self.book, self.run, self.export.name)
        if plan.final:
            self.run.is_rebuilt = False
        if not self.not_fresh:
            sent_with = self.sending_with if plan.to_send else self.export.sent_with
            self.run.export = replace(self.export, sent_with=sent_with)
        most = self.run.maximum or self.run.rubric.total
        said = f'The grades are in the column "{self.book.heading}", out of {most:g}.'
        summary.notices += [Notice(said), *plan.notices]
        summary.to_import = [(grade, cell.held) for cell, grade in plan.to_send]
        return data

    def _questions(self, cells: list[tuple[Cell, Grade]]) -> list[Question]:
        to_change = [
            cell
            for cell, grade in cells
            if not (grade.is_held_back or cell.is_excused)
            if cell.record.sent or cell.number != self.run.in_the_column(grade.score)
        ]
        theirs = [cell for cell in to_change if not cell.is_ours]
        empty = [cell for cell in to_change if not cell.held]
        ids = {person.own_id for person in self.book.people}
        answers = {"--confirm column": None, "--replace": None}
        if to_change and self.not_fresh:
            text = (
                f"This export of the gradebook {self.not_fresh}. It may be from before an "
                "import, or before a grade was typed. Export it again, and grade again."
            )
            return [Question("sheet", text, {"--confirm export": None}, "export")]
        if to_change and self.run.cells and ids.isdisjoint(self.run.cells):
            text = (
                "Nobody whose cell this results folder has filled is in this gradebook. "
                "Is it another assignment's, or another class's?"
            )
            return [Question("sheet", text, {"--confirm column": None}, "people")]
        if len(theirs) > len(empty) and not self.run.cells:
            text = (
                "This column holds other grades. It may be another deadline's, or another "
                "results folder may have filled it: is --out right?"
            )
            return [Question("sheet", text, answers, "column")]
        return []


def former_of(
    student: Student, shown: Shown, column: Column | None, run: GradingRun
) -> Former | None:
    """Return the grade of ours that the gradebook holds, or else that of their former files."""
    cell = column.cell_of(student) if column else None
    posted = None
    if column and cell and not column.not_fresh:
        if not cell.is_ours:
            return None
        posted = cell.posted
    elif cell:  # The last import may have been made.
        posted = cell.record.last
    elif not column:
        own = (each for each in run.cells.values() if each.student == student.slug)
        posted = next((record.last for record in own), None)
    if posted:
        return Former(posted.origin, run.in_the_rubric(posted.value), is_posted=True)
    has_new_files = shown.latest not in ("", student.source.latest.version)
    origin = shown.grade if has_new_files else shown.former
    return Former(origin, run.score_of(origin), is_posted=False) if origin else None

"""The marks that people give: `marks.csv`, and one such file for each assistant."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from kata.course.rubric import Rubric
from kata.grading.entries.instructor_entries import (
    Comment,
    Entered,
    InstructorEntry,
    Unclear,
)
from kata.grading.sheets import as_text, csv_bytes, number_out_of, read_records
from kata.grading.student import Directory, Student
from kata.judge.report_types import ReportJson

FILE_NAME = "marks.csv"


def blank_sheet(students: list[Student], rubric: Rubric) -> bytes:
    columns = columns_of_a_new_sheet(rubric)
    rows = [columns]
    for student in students:
        if student.has_a_result and not student.partner:
            known = {"student": student.shown_name, "id": student.id}
            known["milestone"] = rubric.milestone
            rows.append([as_text(known.get(column, "")) for column in columns])
    return csv_bytes(rows)


def read_marks(
    path: Path, directory: Directory, rubric: Rubric
) -> Iterator[InstructorEntry]:
    for number, cells in read_records(path, columns_for(rubric), others_allowed=True):
        owner = directory.best_fit(cells["id"], cells["student"])
        named = directory.all_called(cells["student"])
        doubt = None
        if cells["milestone"] not in ("", rubric.milestone):
            said = (
                f"it is for the milestone {cells['milestone']}. Move it, or mend that."
            )
            doubt = Unclear(said, {})
        elif owner and named and owner not in named:
            doubt = Unclear(
                f'it has their id, but "{cells["student"]}" is another student. Put one right.',
                {},
            )
        elif cells["comment"].isdecimal():
            said = "its comment is only a number. Did a decimal comma split a mark?"
            doubt = Unclear(f"{said} Write a point, or put a word in the comment.", {})
        written = cells["id"] or cells["student"]
        row = partial(InstructorEntry, path.name, number, written, owner)
        for part, most in rubric.by_hand.items():
            if cells[part]:
                mark, question = _mark(cells[part], part, most)
                yield row(mark, part, doubt or question)
        if cells["comment"]:
            yield row(Comment(cells["comment"]), unclear=doubt)


def _mark(cell: str, part: str, most: float) -> tuple[float, Unclear | None]:
    """Return the mark, and any question about it."""
    mark, out_of = number_out_of(cell)
    if mark is None or not 0 <= mark <= (out_of or most):
        return 0, Unclear(
            f'{part} must be a number from 0 to {most:g}, not "{cell}".', {}
        )
    if out_of:
        return mark * most / out_of, None
    # That is how a spreadsheet may save a percentage.
    if 0 < mark < 1 < most:
        readings = {f"{cell} of 1": mark * most, f"{cell} of {most:g}": mark}
        return 0, Unclear(f"is {cell} a share?", readings)
    return mark, None


def score_with(entered: Entered, report: ReportJson, rubric: Rubric) -> float:
    if not (rubric.by_hand or entered.deducted):
        return report["score"]
    # Rounding twice must not cost full marks a hundredth.
    lost = report["max_score"] - report["score"] + entered.deducted
    for part, points in points_for(entered.marks, rubric).items():
        lost += rubric.points_for(part) - points
    return max(round(rubric.total - lost, 2), 0.0)


def points_for(marks: dict[str, float], rubric: Rubric) -> dict[str, float]:
    """A mark is given out of its part's share, and scaled with it to the total."""
    return {
        part: rubric.points_for(part) * marks.get(part, 0) / most
        for part, most in rubric.by_hand.items()
    }


def columns_for(rubric: Rubric) -> list[str]:
    return ["student", "id", "milestone", *rubric.by_hand, "comment"]


def columns_of_a_new_sheet(rubric: Rubric) -> list[str]:
    return [
        each for each in columns_for(rubric) if rubric.milestone or each != "milestone"
    ]

"""The marks that people give: `marks.csv`, and one such file for each assistant."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from kata.common.formats import Json
from kata.course.rubric import Rubric
from kata.grading.entries.instructor_entries import InstructorEntry
from kata.grading.sheets import as_text, csv_bytes, number_out_of, read_records
from kata.grading.student import Directory, Student
from kata.judge.report_json import parts_json

FILE_NAME = "marks.csv"


def blank_sheet(students: list[Student], rubric: Rubric) -> bytes:
    columns = _columns(rubric)
    if not rubric.milestone:
        columns.remove("milestone")
    rows = [columns]
    for student in students:
        if not student.partner:
            known = {"student": student.shown_name, "id": student.id}
            known["milestone"] = rubric.milestone
            rows.append([as_text(known.get(column, "")) for column in columns])
    return csv_bytes(rows)


def read_marks(
    path: Path, directory: Directory, rubric: Rubric
) -> Iterator[InstructorEntry]:
    for number, cells in read_records(path, _columns(rubric), others_allowed=True):
        by_id, named = (directory.all_called(cells[c]) for c in ("id", "student"))
        found = [each for each in by_id if each in named] or by_id or named
        owner = found[0] if len(found) == 1 else None
        doubt = ""
        if cells["milestone"] not in ("", rubric.milestone):
            doubt = (
                f"it is for the milestone {cells['milestone']}. Move it, or mend that."
            )
        elif owner and named and owner not in named:
            doubt = f'it has their id, but "{cells["student"]}" is another student.'
        written = cells["id"] or cells["student"]
        row = partial(InstructorEntry, path.name, number, written, owner)
        for part, most in rubric.by_hand.items():
            if cells[part]:
                mark, question = _mark(cells[part], part, most)
                yield row(mark, part, doubt or question)
        if cells["comment"]:
            yield row(cells["comment"], question=doubt)


def _mark(cell: str, part: str, most: float) -> tuple[float, str]:
    """Return the mark, and any question about it."""
    mark, out_of = number_out_of(cell)
    if mark is None or not 0 <= mark <= (out_of or most):
        return 0, f'{part} must be a number from 0 to {most:g}, not "{cell}".'
    if out_of:
        return mark * most / out_of, ""
    # That is how a spreadsheet may save a percentage.
    if 0 < mark < 1 < most:
        return 0, f"is {cell} a share? Write {cell} of 1 or {cell} of {most:g}."
    return mark, ""


def with_marks(report: Json, marks: dict[str, float], rubric: Rubric) -> Json:
    """A mark is given out of its part's share, and scaled with it to the total."""
    points = {
        part: rubric.points_for(part) * marks.get(part, 0) / most
        for part, most in rubric.by_hand.items()
    }
    # Rounding twice must not cost full marks a hundredth.
    lost = report["max_score"] - report["score"]
    lost += sum(rubric.points_for(part) - score for part, score in points.items())
    return report | {
        "score": max(round(rubric.total - lost, 2), 0.0) if points else report["score"],
        "max_score": rubric.total,
        "parts": report["parts"] | parts_json(points, rubric),
        "unmarked": [part for part in points if part not in marks],
    }


def _columns(rubric: Rubric) -> list[str]:
    return ["student", "id", "milestone", *rubric.by_hand, "comment"]

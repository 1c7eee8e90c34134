"""The marks that people give: `marks.csv`, and one such file for each assistant."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from kata.errors import KataError
from kata.grading.grade import Remark
from kata.grading.handin import Directory, Handin
from kata.grading.sheets import as_text, csv_bytes, number_in, read_records
from kata.results import Json
from kata.rubric import Rubric

FILE_NAME = "marks.csv"


def blank_sheet(handins: list[Handin], rubric: Rubric) -> bytes:
    empty = [""] * (len(rubric.by_hand) + 1)
    rows = [[as_text(h.name), as_text(h.id), *empty] for h in handins if not h.partner]
    return csv_bytes([_columns(rubric), *rows])


def read_marks(folder: Path, directory: Directory, rubric: Rubric) -> list[Remark]:
    """Give each handin its marks, or a question about them."""
    found = [
        p
        for p in folder.iterdir()
        if p.is_file() and Path(p.name.lower()).match("marks*.csv")
    ]
    if not rubric.by_hand:
        return [
            Remark("was not read: the rubric has no [by_hand].", p.name, True)
            for p in found
        ]
    remarks = []
    given: dict[tuple[Handin, str], dict[float, str]] = defaultdict(dict)
    for where, cells in _filled_rows(sorted(found), rubric):
        try:
            handin = _owner(cells, directory, where)
        except KataError as error:
            remarks.append(Remark(str(error), is_to_do=True))
            continue
        if cells["comment"] and cells["comment"] not in handin.comments:
            handin.comments.append(cells["comment"])
        for part, most in rubric.by_hand.items():
            mark = number_in(cells[part])
            if mark is not None and 0 <= mark <= most:
                given[handin, part].setdefault(mark, where)
            elif cells[part]:
                handin.questions.append(
                    f'{where}: {part} must be a number from 0 to {most:g}, not "{cells[part]}".'
                )
    for (handin, part), marks in given.items():
        if len(marks) == 1:
            (handin.marks[part],) = marks
        else:
            listed = " and ".join(
                f"{mark:g} in {where}" for mark, where in marks.items()
            )
            handin.questions.append(f"Their marks for {part} disagree: {listed}.")
    return remarks


def with_marks(report: Json, marks: dict[str, float], rubric: Rubric) -> Json:
    """A mark is given out of its part's share, and scaled with it to the total."""
    points = {
        p: rubric.points_for(p) * marks.get(p, 0) / most
        for p, most in rubric.by_hand.items()
    }
    parts = {
        part: {"score": round(score, 2), "max_score": round(rubric.points_for(part), 2)}
        for part, score in points.items()
    }
    # Rounding twice must not cost full marks a hundredth.
    lost = report["max_score"] - report["score"]
    lost += sum(rubric.points_for(part) - score for part, score in points.items())
    return report | {
        "score": max(round(rubric.total - lost, 2), 0.0) if points else report["score"],
        "max_score": rubric.total,
        "parts": report["parts"] | parts,
    }


def _columns(rubric: Rubric) -> list[str]:
    return ["student", "id", *rubric.by_hand, "comment"]


def _filled_rows(
    paths: list[Path], rubric: Rubric
) -> Iterator[tuple[str, dict[str, str]]]:
    columns = _columns(rubric)
    for path in paths:
        for number, cells in read_records(path, columns, others_allowed=True):
            if any(cells[column] for column in columns[2:]):
                yield f"{path.name}, row {number}", cells


def _owner(cells: dict[str, str], directory: Directory, where: str) -> Handin:
    by_id, named = (
        directory.find(cells["id"], where),
        directory.all_called(cells["student"]),
    )
    if by_id and named and by_id not in named:
        by_id.questions.append(
            f'{where} has their id, but "{cells["student"]}" is another student.'
        )
    if handin := by_id or directory.find(cells["student"], where):
        return handin
    raise KataError(
        f'{where}: no submission is from "{cells["student"] or cells["id"]}".'
    )

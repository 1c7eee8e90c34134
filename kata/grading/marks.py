"""The marks that people give: `marks.csv`, and one such file for each assistant."""

from collections.abc import Iterator
from pathlib import Path

from kata.grading.entered import Entered
from kata.grading.handin import Directory, Handin
from kata.grading.sheets import as_text, csv_bytes, number_in, read_records
from kata.results import Json
from kata.rubric import Rubric

FILE_NAME = "marks.csv"


def blank_sheet(handins: list[Handin], rubric: Rubric) -> bytes:
    empty = [""] * (len(rubric.by_hand) + 1)
    rows = [[as_text(h.name), as_text(h.id), *empty] for h in handins if not h.partner]
    return csv_bytes([_columns(rubric), *rows])


def mark_files(folder: Path) -> list[Path]:
    found = [p for p in folder.iterdir() if Path(p.name.lower()).match("marks*.csv")]
    return sorted(path for path in found if path.is_file())


def read_marks(path: Path, directory: Directory, rubric: Rubric) -> Iterator[Entered]:
    for number, cells in read_records(path, _columns(rubric), others_allowed=True):
        place, student = f"{path.name}, row {number}", cells["id"] or cells["student"]
        by_id, named = (directory.all_called(cells[c]) for c in ("id", "student"))
        found = [each for each in by_id if each in named] or by_id or named
        owner = found[0] if len(found) == 1 else None
        filled = {
            column: cells[column] for column in _columns(rubric)[2:] if cells[column]
        }
        if filled and owner and named and owner not in named:
            said = f'{place} has their id, but "{cells["student"]}" is another student.'
            owner.questions.append(said)
        for part, cell in filled.items():
            mark, most = number_in(cell), rubric.by_hand.get(part)
            if not most:
                yield Entered(place, student, owner, cell)
            elif mark is not None and 0 <= mark <= most:
                yield Entered(place, student, owner, mark, part)
            elif owner:
                said = f'{part} must be a number from 0 to {most:g}, not "{cell}"'
                owner.questions.append(f"{place}: {said}.")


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
        "unmarked": [part for part in points if part not in marks],
    }


def _columns(rubric: Rubric) -> list[str]:
    return ["student", "id", *rubric.by_hand, "comment"]

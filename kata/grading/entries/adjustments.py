"""Reading `adjustments.csv`: a decision, points, a score, other files, or a partner."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kata.common.errors import KataError
from kata.grading.entries.adjusted_score import DECISIONS, Adjustment
from kata.grading.entries.instructor_entries import InstructorEntry, Unclear
from kata.grading.sheets import csv_bytes, number_in, number_out_of, read_records
from kata.grading.student import Directory, Student

FILE_NAME = "adjustments.csv"
# `decision` is last, so that a row without one means what it does in a file without one.
COLUMNS = ["student", "points", "score", "file", "reason", "same_as", "decision"]
EMPTY = csv_bytes([COLUMNS])


class Scales(NamedTuple):
    """What a bare number may be out of."""

    rubric: float
    column: float


def read_adjustments(
    paths: list[Path], directory: Directory, scales: Scales
) -> list[InstructorEntry]:
    """Return the rows, and give each student their partner."""
    rows, partners = [], {}
    for path in paths:
        for number, cells in read_records(path, COLUMNS):
            where = f"{path}, row {number}"
            owner = directory.find(cells["student"], where)
            if partner := directory.find(cells["same_as"], where):
                cells["same_as"] = partner.shown_name
                partners[partner] = where
            change = _adjustment(cells, path.parent, scales, where)
            if owner and cells["same_as"]:
                if not partner:
                    said = f'no submission is from "{cells["same_as"]}"'
                    raise KataError(f"{where}: {said}.")
                if owner in partner.chain:
                    raise KataError(f"{where}: same_as goes round in a circle.")
                owner.partner = partner
            row = InstructorEntry(path.name, number, cells["student"], owner, change)
            row.unclear = (
                _split_by_a_comma(cells, change)
                or _unclear_scale(cells, change, scales)
                or _unclear_points(cells["points"], change, owner, scales)
            )
            rows.append(row)
    _count_who_shares_a_file(rows)
    owners = {row.owner for row in rows}
    for partner, where in partners.items():
        if partner.source.is_absent and partner.source not in owners:
            raise KataError(f"{where}: {partner.source} has no submission to share.")
    return rows


def _count_who_shares_a_file(rows: list[InstructorEntry]) -> None:
    students = defaultdict(set)
    for row in rows:
        if row.owner and row.adjustment.file:
            students[row.adjustment.file].add(row.owner.source)
    for row in rows:
        if row.adjustment.file:
            row.sharing_the_file = len(students[row.adjustment.file])


def _split_by_a_comma(cells: dict[str, str], change: Adjustment) -> Unclear | None:
    """Typed in a text editor, -2,5 is -2 points and a score of 5."""
    typed = f"{cells['points']},{cells['score']}"
    if not re.fullmatch(r"[+-]?\d+,[1-9]", typed):
        return None
    meant = typed.replace(",", ".")
    readings = {
        meant: replace(change, points=float(meant), score=None),
        f"{cells['score']}.0 under score": change,
    }
    return Unclear(f"is {typed} one number, with a decimal comma?", readings)


def _unclear_points(
    cell: str, change: Adjustment, owner: Student | None, scales: Scales
) -> Unclear | None:
    """Ask about points whose sign or place leaves two meanings."""
    points, decision = change.points, change.decision
    if decision == "late" and points is None:
        excused = replace(change, decision="excuse")
        return Unclear("`late` needs its penalty under points.", {"`excuse`": excused})
    if points == 0 and not decision and change.score is None:
        readings = {
            "0 under score": replace(change, points=None, score=0),
            "`accept` or `excuse` under decision": replace(change, points=None),
        }
        return Unclear("is 0 under points a score of 0, or no change?", readings)
    if points and decision == "excuse":
        readings = {
            "`late` under decision": replace(change, decision="late"),
            "no points": replace(change, points=None),
        }
        return Unclear(
            "`excuse` says that lateness costs nothing, but it has points.", readings
        )
    # A spreadsheet drops the plus. So a few points are a bonus, where the work was on time.
    is_on_time = owner and owner.late == "no" and decision != "late"
    is_a_bonus = (
        is_on_time and not change.is_percent and (points or 0) < scales.rubric / 5
    )
    if points and cell.lstrip("'.")[:1].isdigit() and not is_a_bonus:
        readings = {f"-{cell}": replace(change, points=-points), f"'+{cell}": change}
        if change.is_percent or decision == "late" or change.score is not None:
            return Unclear(f"is {cell} a penalty or a bonus?", readings)
        readings[f"{cell} under score"] = replace(change, points=None, score=points)
        return Unclear(f"is {cell} a penalty, a bonus or their score?", readings)
    return None


def _unclear_scale(
    cells: dict[str, str], change: Adjustment, scales: Scales
) -> Unclear | None:
    """Ask about a number that does not say what it is out of."""
    for name in ("points", "score"):
        number = number_in(cells[name]) or 0
        readings = {f"{number:g} of {scales.rubric:g}": change}
        # That is how a spreadsheet may save a percentage.
        if 0 < abs(number) < 1:
            if name == "points":
                as_a_share = replace(change, points=100 * number, is_percent=True)
                readings[f"{100 * number:+g}%"] = as_a_share
            else:
                readings[f"{number:g} of 1"] = replace(
                    change, score=number * scales.rubric
                )
            return Unclear(f"is {number:g} a share?", readings)
        if scales.column != scales.rubric and 0 < abs(number) <= scales.column:
            scaled = number * scales.rubric / scales.column
            readings[f"{number:g} of {scales.column:g}"] = (
                replace(change, points=scaled)
                if name == "points"
                else replace(change, score=scaled)
            )
            said = (
                f"the column is out of {scales.column:g}, and the rubric out of "
                f"{scales.rubric:g}. Which is {number:g} out of?"
            )
            return Unclear(said, readings, is_about_the_scale=True)
    score = change.score or 0
    if score > scales.rubric:
        return Unclear(
            "a score cannot be above the maximum. A bonus goes under points.", {}
        )
    if "+" in cells["score"]:
        readings = {
            f"'+{score:g} under points": replace(change, points=score, score=None),
            f"{score:g} under score": change,
        }
        return Unclear(f"is {cells['score']} their whole score?", readings)
    return None


def _number(cell: str, name: str, scales: Scales, where: str) -> float | None:
    number, out_of = number_out_of(cell)
    if cell.casefold() in DECISIONS:
        raise KataError(
            f'{where}: "{cell}" is under {name}. It goes in the column decision, which '
            "you can add at the end of the header."
        )
    if cell and number is None:
        raise KataError(f'{where}: {name} must be a number, not "{cell}".')
    return number * scales.rubric / out_of if number and out_of else number


def _adjustment(
    cells: dict[str, str], folder: Path, scales: Scales, where: str
) -> Adjustment:
    decision = cells["decision"].casefold()
    if decision and decision not in DECISIONS:
        raise KataError(
            f'{where}: a decision is one of {", ".join(DECISIONS)}, not "{cells["decision"]}".'
        )
    points = _number(cells["points"].removesuffix("%"), "points", scales, where)
    score = _number(cells["score"], "score", scales, where)
    if score and score < 0:
        raise KataError(
            f"{where}: a score cannot be negative. For a penalty, put {score:g} under points."
        )
    file = folder / cells["file"].replace("\\", "/") if cells["file"] else None
    if file and not file.exists():
        raise KataError(
            f"{where}: there is no file {file}. If a marker sent this sheet, ask for it."
        )
    if not (decision or cells["points"] or cells["score"] or file or cells["same_as"]):
        raise KataError(f"{where} has no points, score, file, same_as or decision.")
    is_percent = cells["points"].endswith("%")
    return Adjustment(
        points, score, file, cells["reason"], is_percent, cells["same_as"], decision
    )

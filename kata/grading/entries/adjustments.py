"""The instructor's `adjustments.csv`: points, a score, other files, or a partner."""

import re
from pathlib import Path
from typing import NamedTuple

from kata.common.errors import KataError
from kata.common.text import decode
from kata.grading.entries.adjusted_score import Adjustment
from kata.grading.entries.instructor_entries import InstructorEntry
from kata.grading.sheets import csv_bytes, number_in, number_out_of, read_records
from kata.grading.student import Directory, Student
from kata.submission import Submission, choose_files
from kata.submission import entries as files
from kata.submission.entries import Entry, Refused
from kata.submission.names import is_python, is_test_name, plain_stem

FILE_NAME = "adjustments.csv"
COLUMNS = ["student", "points", "score", "file", "reason", "same_as"]
EMPTY = csv_bytes([COLUMNS])
_OF_A_PENALTY = r"(?i)\b(late|penalty|deduct)"
_OF_A_BONUS = r"(?i)\b(regrad|remark|appeal|bonus|extra|back)"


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
            written, question = cells["student"], _question(cells, scales, owner)
            rows.append(
                InstructorEntry(path.name, number, written, owner, change, "", question)
            )
    owners = {row.owner for row in rows}
    for partner, where in partners.items():
        if partner.source.is_absent and partner.source not in owners:
            raise KataError(f"{where}: {partner.source} has no submission to share.")
    return rows


def submission_of(student: Student) -> Submission:
    """Return the work that is to be graded."""
    try:
        entries = _adjusted_files(student.source.entries, student.adjustments)
    except Refused as refusal:
        return Submission.from_refusal(refusal)
    if student.source.refusal and not entries:
        return Submission(problem=student.source.refusal, refused=True)
    if student.source.is_absent and not entries:
        return Submission(problem="Nothing was handed in.", refused=True)
    return choose_files(entries)


def _adjusted_files(entries: list[Entry], adjustments: list[Adjustment]) -> list[Entry]:
    """A Python file replaces the one of its name; a folder or a zip replaces everything."""
    paths = [adjustment.file for adjustment in adjustments if adjustment.file]
    paths.reverse()  # A student's own file must count after their partner's.
    for path in sorted(paths, key=lambda path: is_python(path.name)):
        if path.is_dir():
            entries = files.entries_in(path)
        elif is_python(path.name):
            entries = _with_one_replaced(
                files.with_archives_opened(entries), files.file_entry(path)
            )
        else:
            entries = [files.file_entry(path)]
    return entries


def _with_one_replaced(entries: list[Entry], new: Entry) -> list[Entry]:
    stem = plain_stem(new.path.name)
    python = [entry for entry in entries if is_python(entry.path.name)]
    old = [entry for entry in python if plain_stem(entry.path.name) == stem]
    if not old:  # Called something like "dick_fixed.py": its name says which it mends.
        is_of_tests = is_test_name(new.path.name, decode(new.read()))
        wanted = "war_test" if is_of_tests else "war"
        old = [entry for entry in python if plain_stem(entry.path.name) == wanted]
        new = new.at(f"{wanted}.py")
    folder = (old or python or [new])[0].path.parent
    return [e for e in entries if e not in old] + [new.at(*folder.parts, new.path.name)]


def _question(cells: dict[str, str], scales: Scales, owner: Student | None) -> str:
    """Ask about a number that has two meanings."""
    points = cells["points"]
    which_sign = f"is {points} a penalty or a bonus? Write -{points} or '+{points}."
    has_no_sign = points.lstrip("'.")[:1].isdigit()
    if has_no_sign and points.endswith("%") and number_in(points[:-1]):
        return which_sign
    for name in ("points", "score"):
        number = number_in(cells[name]) or 0
        in_points = f"{number:g} of {scales.rubric:g}"
        # That is how a spreadsheet may save a percentage.
        if 0 < abs(number) < 1:
            share = f"{100 * number:+g}%" if name == "points" else f"{number:g} of 1"
            return f"is {number:g} a share? Write {share} or {in_points}."
        if scales.column != scales.rubric and 0 < abs(number) <= scales.column:
            return (
                f"the column is out of {scales.column:g}, and the rubric out of "
                f"{scales.rubric:g}. Write {number:g} of {scales.column:g} or {in_points}."
            )
    is_late = owner and owner.late == "yes"
    may_be_a_penalty = is_late or re.search(_OF_A_PENALTY, cells["reason"])
    if has_no_sign and may_be_a_penalty and number_in(points):
        return which_sign
    score = number_in(cells["score"]) or 0
    is_small = 0 < score < scales.rubric / 5
    if "+" in cells["score"] or (is_small and re.search(_OF_A_BONUS, cells["reason"])):
        return (
            f"is {score:g} their whole score? Then write {score:g} of {scales.rubric:g}. "
            "To add it, move it under points."
        )
    return ""


def _number(cell: str, name: str, scales: Scales, where: str) -> float | None:
    number, out_of = number_out_of(cell)
    if cell and number is None:
        raise KataError(f'{where}: {name} must be a number, not "{cell}".')
    return number * scales.rubric / out_of if number and out_of else number


def _adjustment(
    cells: dict[str, str], folder: Path, scales: Scales, where: str
) -> Adjustment:
    points = _number(cells["points"].removesuffix("%"), "points", scales, where)
    score = _number(cells["score"], "score", scales, where)
    if score and score < 0:
        raise KataError(
            f"{where}: a score cannot be negative. For a penalty, put {score:g} under points."
        )
    file = folder / cells["file"].replace("\\", "/") if cells["file"] else None
    if file and not file.exists():
        raise KataError(f"{where}: there is no file {file}.")
    if not (cells["points"] or cells["score"] or file or cells["same_as"]):
        raise KataError(
            f"{where} has no points, score, file or same_as. To change nothing, give 0 points."
        )
    is_percent = cells["points"].endswith("%")
    return Adjustment(
        points, score, file, cells["reason"], is_percent, cells["same_as"]
    )

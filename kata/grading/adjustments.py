"""The instructor's `adjustments.csv`: points, a score, other files, or a partner."""

from pathlib import Path

from kata.errors import KataError
from kata.grading.entered import Entered
from kata.grading.grade import Adjustment
from kata.grading.handin import Directory, Handin
from kata.grading.sheets import csv_bytes, number_in, read_records
from kata.submission import Submission, choose_files
from kata.submission import entries as files
from kata.submission.entries import Entry, Refused
from kata.submission.names import is_python, is_test_name, plain_stem
from kata.text import decode

FILE_NAME = "adjustments.csv"
COLUMNS = ["student", "points", "score", "file", "reason", "same_as"]
EMPTY = csv_bytes([COLUMNS])


def read_adjustments(folder: Path, directory: Directory) -> list[Entered]:
    """Return the rows, and give each student their partner."""
    path, rows, partners = folder / FILE_NAME, [], {}
    for number, cells in read_records(path, COLUMNS) if path.exists() else []:
        where, place = f"{path}, row {number}", f"{FILE_NAME}, row {number}"
        owner = directory.find(cells["student"], where)
        if partner := directory.find(cells["same_as"], where):
            cells["same_as"], partners[partner] = (
                partner.full_name or partner.name,
                where,
            )
        change = _adjustment(cells, folder, where)
        if owner and cells["same_as"]:
            if not partner:
                raise KataError(f'{where}: no submission is from "{cells["same_as"]}".')
            if owner in partner.chain:
                raise KataError(f"{where}: same_as goes round in a circle.")
            owner.partner = partner
        if owner and (question := _question(cells["points"], change)):
            owner.questions.append(f"{place}: {question}")
        else:
            rows.append(Entered(place, cells["student"], owner, change))
    owners = {row.owner for row in rows}
    for partner, where in partners.items():
        if partner.source.is_absent and partner.source not in owners:
            raise KataError(f"{where}: {partner.source} has no submission to share.")
    return rows


def submission_of(handin: Handin) -> Submission:
    """Return the work that is to be graded."""
    try:
        entries = _adjusted_files(handin.source.entries, handin.adjustments)
    except Refused as refusal:
        return Submission.from_refusal(refusal)
    if handin.source.is_absent and not entries:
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
        wanted = (
            "war_test" if is_test_name(new.path.name, decode(new.read())) else "war"
        )
        old = [entry for entry in python if plain_stem(entry.path.name) == wanted]
        new = new.at(f"{wanted}.py")
    folder = (old or python or [new])[0].path.parent
    return [e for e in entries if e not in old] + [new.at(*folder.parts, new.path.name)]


def _question(points: str, change: Adjustment) -> str:
    if change.is_percent and change.points and points.lstrip("'.")[0].isdigit():
        return f"is {points} a penalty or a bonus? Write -{points} or '+{points}."
    if 0 < (change.score or 0) < 1:
        return f"is {change.score:g} a fraction? Give the score in points."
    return ""


def _adjustment(cells: dict[str, str], folder: Path, where: str) -> Adjustment:
    points, score = (
        number_in(cells["points"].removesuffix("%")),
        number_in(cells["score"]),
    )
    for name, number in [("points", points), ("score", score)]:
        if cells[name] and number is None:
            raise KataError(f'{where}: {name} must be a number, not "{cells[name]}".')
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

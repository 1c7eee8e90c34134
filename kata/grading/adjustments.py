"""The instructor's `adjustments.csv`: points, a score, other files, or a partner."""

from dataclasses import dataclass, replace
from pathlib import Path

from kata.errors import KataError
from kata.grading.grade import Adjustment, Remark
from kata.grading.handin import Directory, Handin
from kata.grading.sheets import csv_bytes, number_in, read_records
from kata.submission import Submission, choose_files
from kata.submission.entries import (
    Entry,
    Refused,
    entries_in,
    file_entry,
    with_archives_opened,
)
from kata.submission.names import is_python, is_test_name, plain_stem
from kata.text import decode

FILE_NAME = "adjustments.csv"
COLUMNS = ["student", "points", "score", "file", "reason", "same_as"]
EMPTY = csv_bytes([COLUMNS])


@dataclass(frozen=True)
class Row:
    number: int
    student: str
    adjustment: Adjustment
    owner: Handin | None
    partner: Handin | None

    @property
    def place(self) -> str:
        return f"{FILE_NAME}, row {self.number}"


def read_adjustments(path: Path, directory: Directory) -> list[Row]:
    rows = []
    for number, cells in read_records(path, COLUMNS) if path.exists() else []:
        where = f"{path}, row {number}"
        adjustment = _adjustment(cells, path.parent, where)
        owner, partner = (
            directory.find(cells[c], where) for c in ("student", "same_as")
        )
        if owner and cells["same_as"] and not partner:
            raise KataError(f'{where}: no submission is from "{cells["same_as"]}".')
        if partner:
            adjustment = replace(adjustment, same_as=partner.full_name or partner.name)
        rows.append(Row(number, cells["student"], adjustment, owner, partner))
    return rows


def attach(rows: list[Row], handins: list[Handin]) -> None:
    """Give each handin its own adjustments, and then its partner's work and adjustments."""
    own: dict[Handin, list[Row]] = {handin: [] for handin in handins}
    for row in rows:
        if row.owner:
            own[row.owner].append(row)
    for handin, its_rows in own.items():
        scores = {row.adjustment.score for row in its_rows} - {None}
        if len(scores) > 1 or len({row.partner for row in its_rows} - {None}) > 1:
            numbers = ", ".join(str(row.number) for row in its_rows)
            handin.questions.append(
                f"{FILE_NAME} gives them two different results, in rows {numbers}. Keep one."
            )
            continue
        handin.adjustments = [row.adjustment for row in its_rows]
        handin.partner = next(
            (r.partner for r in its_rows if r.partner), handin.partner
        )
    depths = {handin: _depth(handin, own[handin]) for handin in handins}
    for handin in sorted(handins, key=lambda handin: depths[handin]):
        if handin.partner:
            _follow(handin, handin.partner)


def unowned(rows: list[Row]) -> list[Remark]:
    return [
        Remark(
            f'{row.place}: no submission is from "{row.student}". A student who has none '
            "must be in the sheet that --gradebook names.",
            is_to_do=True,
        )
        for row in rows
        if not row.owner
    ]


def _depth(handin: Handin, rows: list[Row]) -> int:
    """Return how many partners lie between this student and the work."""
    chain = [handin]
    where = next((row.place for row in rows if row.partner), FILE_NAME)
    while partner := chain[-1].partner:
        if partner in chain:
            raise KataError(f"{where}: same_as goes round in a circle.")
        chain.append(partner)
    last = chain[-1]
    if chain[1:] and last.is_absent and not (last.adjustments or last.questions):
        raise KataError(f"{where}: {last} has no submission to share.")
    return len(chain) - 1


def _follow(handin: Handin, partner: Handin) -> None:
    handin.entries, handin.late = partner.entries, handin.late or partner.late
    handin.doubts = list(dict.fromkeys(handin.doubts + partner.doubts))
    handin.questions += partner.questions
    handin.questions += [
        f"Their mark for {part} is {mark:g}, but their partner's is {partner.marks[part]:g}."
        for part, mark in handin.marks.items()
        if partner.marks.get(part, mark) != mark
    ]
    handin.marks = partner.marks | handin.marks
    has_own_score = any(each.score is not None for each in handin.adjustments)
    for each in partner.adjustments:
        # A reason is for the one student that it was written to.
        shared = replace(each, reason="", score=None if has_own_score else each.score)
        handin.adjustments += [shared] if str(shared) else []


def submission_of(handin: Handin) -> Submission:
    """Return the work that is to be graded."""
    try:
        entries = _adjusted_files(handin.entries, handin.adjustments)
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
            entries = entries_in(path)
        elif is_python(path.name):
            entries = _with_one_replaced(
                with_archives_opened(entries), file_entry(path)
            )
        else:
            entries = [file_entry(path)]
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


def _adjustment(cells: dict[str, str], folder: Path, where: str) -> Adjustment:
    points = number_in(cells["points"].removesuffix("%"))
    score = number_in(cells["score"])
    for name, number, like in [
        ("points", points, "-2.5 or -10%"),
        ("score", score, "88"),
    ]:
        if cells[name] and number is None:
            raise KataError(
                f'{where}: {name} must be a number such as {like}, not "{cells[name]}".'
            )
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

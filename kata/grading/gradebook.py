"""Filling in a copy of the instructor's own Canvas, Moodle or Blackboard sheet."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from kata.errors import KataError
from kata.grading.grade import Grade
from kata.grading.sheets import Sheet, name_key, number_in, number_text, read_sheet
from kata.submission import MAIN_MODULE

_MOODLE_ID = re.compile(r"[^\d,;]+?\s?(\d+)")
_CANVAS_COLUMN = re.compile(r".+ \(\d+\)")
_BLACKBOARD_COLUMN = re.compile(r".+\|\d+")
_ID_HEADINGS = (
    "id",
    "username",
    "sis login id",
    "sis user id",
    "student id",
    "email address",
)


@dataclass(frozen=True)
class _Person:
    row: int
    name: str
    ids: list[str]
    maximum: float | None


@dataclass(frozen=True)
class Gradebook:
    path: Path
    sheet: Sheet
    column: int
    people: list[_Person]

    def filled(self, grades: list[Grade]) -> tuple[bytes, list[str]]:
        """Return the copy, and whatever the instructor should know about it."""
        rows = [list(row) for row in self.sheet.rows]
        matches, remarks = self._matched(grades)
        commas = self.sheet.has_decimal_commas
        for person in self.people:
            row, grade = rows[person.row], matches.get(person.row)
            row += [""] * (self.column + 1 - len(row))
            before = row[self.column].strip()
            if grade is None:
                remarks.append(
                    f"{person.name} is in the gradebook, but has no submission."
                )
            elif before.upper() == "EX":
                remarks.append(f"{grade} is excused, so the cell is left as it is.")
            elif grade.is_held_back:
                remarks.append(
                    f"{grade} needs an adjustment, so the cell is left as {before or 'empty'}."
                )
            else:
                maximum = person.maximum or grade.max_score
                if maximum != grade.max_score:
                    remarks.append(
                        f"Scores are scaled to the sheet's maximum of {maximum:g}."
                    )
                text = number_text(grade.score * maximum / grade.max_score)
                if number_in(before) not in (None, float(text)):
                    remarks.append(
                        f"{grade} had {before} in the sheet, and now has {text}."
                    )
                row[self.column] = text.replace(".", ",") if commas else text
        return replace(self.sheet, rows=rows).to_bytes(), list(dict.fromkeys(remarks))

    def _matched(self, grades: list[Grade]) -> tuple[dict[int, Grade], list[str]]:
        by_id, by_name = defaultdict(set), defaultdict(set)
        for person in self.people:
            by_name[name_key(person.name)].add(person.row)
            for known in person.ids:
                by_id[known.casefold()].add(person.row)
        own_ids = {person.ids[0].casefold(): {person.row} for person in self.people}
        claims, remarks = defaultdict(list), []
        for grade in grades:
            key = grade.id.casefold()
            found = (
                own_ids.get(key) or by_id.get(key) or by_id.get(grade.name.casefold())
            )
            # A platform's id that is not in the sheet means someone else of that name.
            if not found and not grade.id.isdigit():
                found = by_name.get(name_key(grade.id or grade.name))
            if found and len(found) == 1:
                claims[min(found)].append(grade)
            else:
                why = "matches several rows of" if found else "is not in"
                remarks.append(f"{grade} has a submission, but {why} the gradebook.")
        for rivals in claims.values():
            if len(rivals) > 1:
                names = " and ".join(map(str, rivals))
                remarks.append(f"{names} match the same row, so it is not filled.")
        return {row: own[0] for row, own in claims.items() if len(own) == 1}, remarks


def read_gradebook(path: Path, column: str | None) -> Gradebook:
    sheet = read_sheet(path)
    for top, row in enumerate(sheet.rows[:20]):  # A title may stand above the header.
        headings = [cell.strip().casefold() for cell in row]
        below = [r for r in sheet.rows[top + 1 :] if any(cell.strip() for cell in r)]
        if "student" in headings and "id" in headings:
            return _canvas(path, sheet, top, column)
        if "username" in headings or any(
            _BLACKBOARD_COLUMN.fullmatch(h) for h in headings
        ):
            return _blackboard(path, sheet, top, column)
        is_moodle = below and all(_MOODLE_ID.fullmatch(r[0].strip()) for r in below)
        if is_moodle and len(list(filter(None, headings))) > 2:
            return _moodle(path, sheet, top, column)
    raise KataError(
        f"{path} is not a Canvas gradebook (Student, ID), a Moodle grading worksheet "
        "(Identifier, Grade) or a Blackboard download (Username)."
    )


def _canvas(path: Path, sheet: Sheet, top: int, wanted: str | None) -> Gradebook:
    table = _Table(sheet, top)
    column = _assignment_column(path, table, _CANVAS_COLUMN, wanted)
    name, key = table.column("student"), table.column("id")
    # "Points Possible", in whatever language, is the one row with points and no id.
    points = [
        number_in(table.cell(row, column))
        for row in table.body
        if not table.cell(row, key)
    ]
    maximum = next(filter(None, points), None)
    people = [
        _Person(row, table.cell(row, name), table.ids(row), maximum)
        for row in table.body
        if table.cell(row, key)
    ]
    return Gradebook(path, sheet, column, people)


def _blackboard(path: Path, sheet: Sheet, top: int, wanted: str | None) -> Gradebook:
    table = _Table(sheet, top)
    column = _assignment_column(path, table, _BLACKBOARD_COLUMN, wanted)
    points = re.search(r"\[[^\]\d]*([\d.,]+)", table.headings[column])
    maximum = number_in(points[1]) if points else None
    # Where the headings are translated, the order is still last name, first name, username.
    key = table.column("username") if "username" in table.folded else 2
    names = [
        i for i, h in enumerate(table.folded) if h in ("first name", "last name")
    ] or [0, 1]
    people = [
        _Person(
            row,
            ", ".join(table.cell(row, index) for index in names),
            [table.cell(row, key), *table.ids(row)],
            maximum,
        )
        for row in table.body
        if table.cell(row, key)
    ]
    return Gradebook(path, sheet, column, people)


def _moodle(path: Path, sheet: Sheet, top: int, wanted: str | None) -> Gradebook:
    table = _Table(sheet, top)
    if wanted:
        column = _named_column(path, table, wanted)
    elif "grade" in table.folded:
        column = table.column("grade")
    else:
        # Headings are translated with the site, but the grade stands before its maximum.
        constant = [i for i in range(2, len(table.headings)) if table.is_one_number(i)]
        constant = [i for i in constant if i + 1 not in constant]
        if len(constant) != 1:
            raise KataError(
                f"Which column of {path} is the grade? Name it with --column."
            )
        column = constant[0] - 1
    people = [
        _Person(
            row,
            table.cell(row, 1),
            [re.findall(r"\d+", table.cell(row, 0))[-1], *table.ids(row)],
            number_in(table.cell(row, column + 1)),
        )
        for row in table.body
    ]
    return Gradebook(path, sheet, column, people)


class _Table:
    def __init__(self, sheet: Sheet, top: int) -> None:
        self.rows = sheet.rows
        self.header = sheet.rows[top]
        below = range(top + 1, len(sheet.rows))
        self.body = [
            row for row in below if any(cell.strip() for cell in self.rows[row])
        ]

    @property
    def headings(self) -> list[str]:
        return [" ".join(heading.split()) for heading in self.header]

    @property
    def folded(self) -> list[str]:
        return [heading.casefold() for heading in self.headings]

    def column(self, heading: str) -> int:
        return self.folded.index(heading)

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column].strip() if column < len(self.rows[row]) else ""

    def ids(self, row: int) -> list[str]:
        cells = [
            self.cell(row, self.column(h)) for h in _ID_HEADINGS if h in self.folded
        ]
        return [re.sub(r"^(\d+)[.,]0+$", r"\1", cell) for cell in cells if cell]

    def is_one_number(self, column: int) -> bool:
        numbers = {number_in(self.cell(row, column)) for row in self.body}
        return len(numbers) == 1 and all(numbers)


def _assignment_column(
    path: Path, table: _Table, shape: re.Pattern[str], wanted: str | None
) -> int:
    if wanted:
        return _named_column(path, table, wanted)
    columns = [
        i for i, heading in enumerate(table.headings) if shape.fullmatch(heading)
    ]
    named = [i for i in columns if re.search(rf"\b{MAIN_MODULE}\b", table.folded[i])]
    if len(named or columns) == 1:
        return (named or columns)[0]
    listed = "; ".join(table.headings[i] for i in named or columns)
    if not listed:
        raise KataError(f"{path} has no assignment's column. Export it again with one.")
    raise KataError(
        f"Which column of {path} is this assignment? Name it with --column: {listed}"
    )


def _named_column(path: Path, table: _Table, wanted: str) -> int:
    key = wanted.strip().casefold()
    found = [i for i, heading in enumerate(table.folded) if heading == key]
    found = found or [i for i, heading in enumerate(table.folded) if key in heading]
    if len(found) != 1:
        raise KataError(
            f'--column "{wanted}" matches {len(found)} columns of {path}: '
            + "; ".join(table.headings[i] for i in found or range(len(table.headings)))
        )
    return found[0]

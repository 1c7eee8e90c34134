"""Reading each platform's sheet: who is in which row, and where the grade goes."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from kata.errors import KataError
from kata.grading.gradebook import Gradebook, Person
from kata.grading.sheets import Sheet, number_in, read_sheet
from kata.submission import MAIN_MODULE

_MOODLE_ID = re.compile(r"[^\d,;]+?\s?(\d+)")
_CANVAS_COLUMN = re.compile(r".+ \(\d+\)")
_BLACKBOARD_COLUMN = re.compile(r".+\|\d+")
_BRIGHTSPACE_COLUMN = re.compile(r".+ points grade( <.*>)?", re.I)
_NAME_HEADINGS = (
    "student",
    "full name",
    "last name",
    "lastname",
    "first name",
    "firstname",
)
_ID_HEADINGS = (
    "username",
    "sis login id",
    "sis user id",
    "student id",
    "orgdefinedid",
    "id number",
    "email",
    "email address",
)
_NO = (
    "no",
    "nein",
    "non",
    "n\u00e3o",
    "nee",
    "nej",
    "nei",
    "nie",
    "ne",
    "\u043d\u0435\u0442",
)


def read_gradebook(path: Path, column: str | None) -> Gradebook:
    sheet = read_sheet(path)
    for top in range(min(len(sheet.rows), 20)):  # A title may stand above the header.
        table = _Table(path, sheet, top, column)
        if "id" in table.folded and {"student", "lastname"} & set(table.folded):
            return _canvas(table)
        if "end-of-line indicator" in table.folded or table.shaped(_BRIGHTSPACE_COLUMN):
            return _brightspace(table)
        if table.shaped(_BLACKBOARD_COLUMN):
            return _blackboard(table)
        if (key := _moodle_identifier(table)) is not None:
            return _moodle(table, key)
        if "username" in table.folded:
            return _blackboard(table)
    raise KataError(
        f"{path} is not a Canvas gradebook (Student, ID), a Moodle grading worksheet "
        "(Identifier, Grade), or a Blackboard or Brightspace export (Username)."
    )


@dataclass(frozen=True)
class _Table:
    path: Path
    sheet: Sheet
    top: int
    wanted: str | None

    @cached_property
    def body(self) -> list[int]:
        below = range(self.top + 1, len(self.sheet.rows))
        return [row for row in below if any(map(str.strip, self.sheet.rows[row]))]

    @cached_property
    def headings(self) -> list[str]:
        return [" ".join(heading.split()) for heading in self.sheet.rows[self.top]]

    @cached_property
    def folded(self) -> list[str]:
        return [heading.casefold() for heading in self.headings]

    def column(self, heading: str, otherwise: int = -1) -> int:
        return self.folded.index(heading) if heading in self.folded else otherwise

    def shaped(self, shape: re.Pattern[str]) -> list[int]:
        return [
            i for i, heading in enumerate(self.headings) if shape.fullmatch(heading)
        ]

    def cell(self, row: int, column: int) -> str:
        cells = self.sheet.rows[row]
        return cells[column].strip() if 0 <= column < len(cells) else ""

    def under(self, row: int, *headings: str) -> list[str]:
        return list(filter(None, (self.cell(row, self.column(h)) for h in headings)))

    def person(self, row: int, own_id: str, maximum: float | None) -> Person:
        own_id, *ids = (
            re.sub(r"^(\d+)[.,]0+$", r"\1", cell.removeprefix("#"))
            for cell in [own_id, *self.under(row, *_ID_HEADINGS)]
        )
        name = ", ".join(self.under(row, *_NAME_HEADINGS))
        section = ", ".join(self.under(row, "section", "sections"))
        return Person(row, name, own_id, ids, maximum, section)

    def gradebook(self, platform: str, column: int, people: list[Person]) -> Gradebook:
        return Gradebook(
            platform, self.path, self.sheet, column, people, self.headings[column]
        )

    def assignment(self, shape: re.Pattern[str]) -> int:
        if self.wanted:
            return self.named(self.wanted)
        columns = self.shaped(shape)
        named = [i for i in columns if re.search(rf"\b{MAIN_MODULE}\b", self.folded[i])]
        if len(named or columns) == 1:
            return (named or columns)[0]
        if not (listed := "; ".join(self.headings[i] for i in named or columns)):
            raise KataError(
                f"{self.path} has no assignment's column. Export it again with one."
            )
        raise KataError(
            f"Which column of {self.path} is this assignment? Name it with --column: {listed}"
        )

    def named(self, wanted: str) -> int:
        key = wanted.strip().casefold()
        found = [i for i, heading in enumerate(self.folded) if heading == key]
        found = found or [i for i, heading in enumerate(self.folded) if key in heading]
        if len(found) != 1:
            raise KataError(
                f'--column "{wanted}" matches {len(found)} columns of {self.path}: '
                + "; ".join(
                    self.headings[i] for i in found or range(len(self.headings))
                )
            )
        return found[0]


def _canvas(table: _Table) -> Gradebook:
    column = table.assignment(_CANVAS_COLUMN)
    keys = {row: table.cell(row, table.column("id")) for row in table.body}
    # "Points Possible", in whatever language, is the first row with points and no id.
    above = takewhile(lambda row: not keys[row], table.body)
    labelled = [
        row for row in keys if table.cell(row, 0).casefold() == "points possible"
    ]
    points = [_total_in(table.cell(row, column)) for row in [*labelled, *above]]
    maximum = next(filter(None, points), None)
    people = [table.person(row, key, maximum) for row, key in keys.items() if key]
    return table.gradebook("Canvas", column, people)


def _blackboard(table: _Table) -> Gradebook:
    column = table.assignment(_BLACKBOARD_COLUMN)
    # The title may have brackets of its own.
    totals = re.findall(r"\[[^\]\d]*:[^\]\d]*(\d[\d.,\s]*)", table.headings[column])
    maximum = _total_in(totals[-1]) if totals else None
    # Where the headings are translated, the order is still last name, first name, username.
    key, people = table.column("username", 2), []
    for row in table.body:
        if username := table.cell(row, key):
            person = table.person(row, username, maximum)
            name = person.name or f"{table.cell(row, 0)}, {table.cell(row, 1)}"
            people.append(replace(person, name=name, ids=[username, *person.ids]))
    return table.gradebook("Blackboard", column, people)


def _brightspace(table: _Table) -> Gradebook:
    column = table.assignment(_BRIGHTSPACE_COLUMN)
    total = re.search(r"maxpoints: ?([\d.,]+)", table.folded[column])
    maximum = _total_in(total[1]) if total else None
    people = [
        table.person(row, keys[0], maximum)
        for row in table.body
        if (keys := table.under(row, "orgdefinedid", "username"))
    ]
    if not any(person.name for person in people):
        raise KataError(
            f"{table.path} has no names, and Brightspace's download has no usernames. "
            "Export it again with Last Name and First Name."
        )
    return table.gradebook("Brightspace", column, people)


def _moodle_identifier(table: _Table) -> int | None:
    """Return the column of "Participant 12", in whatever language."""
    key = table.column("identifier", 0)
    fitting = sum(
        bool(_MOODLE_ID.fullmatch(table.cell(row, key))) for row in table.body
    )
    is_header = len(list(filter(None, table.headings))) > 2
    return key if is_header and fitting and 2 * fitting >= len(table.body) else None


def _moodle(table: _Table, key: int) -> Gradebook:
    found = {row: _MOODLE_ID.fullmatch(table.cell(row, key)) for row in table.body}
    ids = {row: match[1] for row, match in found.items() if match}
    column = _moodle_grade(table, list(ids))
    # Headings are translated with the site, but their order stays.
    is_english = "identifier" in table.folded
    most = table.column("maximum grade", column + 1)
    maximums = {row: number_in(table.cell(row, most).replace(",", ".")) for row in ids}
    if len(usual := set(filter(None, maximums.values()))) != 1:
        odd = next((row for row in ids if not maximums[row]), None)
        if odd is not None:
            raise KataError(f"{table.path}, row {odd + 1} has no maximum grade.")
    lock = table.column("grade can be changed", -1 if is_english else column + 2)
    name = table.column("full name", -1 if is_english or column < 3 else 1)
    team = table.column("group", column - 1)
    people = []
    for row, own_id in ids.items():
        status = " ".join(table.under(row, "status")).casefold()
        is_known = status.startswith(("submitted", "draft"))
        people.append(
            replace(
                table.person(row, own_id, maximums[row] or min(usual)),
                name=table.cell(row, name),
                team=table.cell(row, team) if team != name else "",
                late="yes" if re.search(r"\blate\b", status) else "no" * is_known,
                is_draft=status.startswith("draft"),
                is_locked=table.cell(row, lock).casefold() in _NO,
            )
        )
    return table.gradebook("Moodle", column, people)


def _moodle_grade(table: _Table, rows: list[int]) -> int:
    def is_a_maximum(column: int) -> bool:
        numbers = {number_in(cell) for row in rows if (cell := table.cell(row, column))}
        return len(numbers) == 1 and all(numbers)

    columns = range(2, len(table.headings))
    maximums = [i for i in columns if is_a_maximum(i) and not is_a_maximum(i + 1)]
    lists_choices = any("\n" in table.cell(rows[0], i) for i in columns)
    if "scale" in table.folded or (lists_choices and not maximums):
        raise KataError(
            f"{table.path} is graded on a scale, and Moodle would skip numbers in silence. "
            "Set the assignment's grade type to Point, and download the worksheet again."
        )
    if table.wanted or "grade" in table.folded:
        return table.named(table.wanted or "grade")
    if len(maximums) != 1:
        raise KataError(
            f"Which column of {table.path} is the grade? Name it with --column."
        )
    return maximums[0] - 1


def _total_in(text: str) -> float | None:
    """A total has at most two decimals, so three digits after a mark are thousands."""
    return number_in(re.sub(r"(?<=\d)[.,\s](?=\d{3}(?!\d))", "", text))

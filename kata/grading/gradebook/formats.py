"""Reading each platform's sheet: who is in which row, and where the grade goes."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from kata.common.errors import KataError
from kata.grading.gradebook.people import Gradebook, Person
from kata.grading.sheets import Sheet, number_in, number_text, read_sheet
from kata.submission import MAIN_MODULE

_MOODLE_ID = re.compile(r"[^\d,;]+?\s?(\d+)")
# What headings look like, in lower case.
_ASSIGNMENTS = {
    "Canvas": r".+ \(\d+\)",
    "Moodle": "grade",
    "Blackboard": r".+\|\d+",
    "Brightspace": r".+ points grade( <.*>)?",
}
_HEADING = re.compile(
    r"(?P<title>.*?)"
    r"( \((?P<canvas>\d+)\)|( ?\[[^\]]*\])? ?\|(?P<blackboard>\d+)| points grade( <.*>)?)?"
)
_NAME = r"student|(full |last ?|first ?)name"
_ID = r"username|(sis \w+|student) id|orgdefinedid|id number|email( address)?"
_PLACE = r"(integration )?id|sections?|root account|end-of-line indicator"
_NO = re.compile("no|nein|non|n\u00e3o|nee|nej|nei|nie|ne|\u043d\u0435\u0442", re.I)


def read_gradebook(
    path: Path, column: str | None, is_one_of_several: bool = False
) -> Gradebook:
    """With several deadlines, a column is not ours just for having the kata's name."""
    sheet = read_sheet(path)
    for top in range(min(len(sheet.rows), 20)):  # A title may stand above the header.
        table = _HeadedSheet(path, sheet, top, column, is_one_of_several)
        if "id" in table.folded and {"student", "lastname"} & set(table.folded):
            return _canvas(table)
        if table.matching(f"end-of-line indicator|{_ASSIGNMENTS['Brightspace']}"):
            return _brightspace(table)
        if table.matching(_ASSIGNMENTS["Blackboard"]):
            return _blackboard(table)
        if (key := _moodle_identifier(table)) is not None:
            return _moodle(table, key)
        if "username" in table.folded:
            return _blackboard(table)
    raise KataError(
        f"{path} is not a Canvas gradebook (Student, ID), a Moodle grading worksheet "
        "(Identifier, Grade), or a Blackboard or Brightspace export (Username)."
    )


def columns_called(wanted: str, headings: list[str]) -> list[int]:
    """Return the best fits: by the column's number, its whole title, or words of it."""
    wanted_title, wanted_number = _title_and_number(wanted)
    words = re.compile(rf"(?<!\w){re.escape(wanted_title)}(?!\w)")
    by_number, by_title, by_words = [], [], []
    for column, heading in enumerate(headings):
        title, number = _title_and_number(heading)
        if wanted_number:
            if number == wanted_number:
                by_number.append(column)
        elif title == wanted_title:
            by_title.append(column)
        elif words.search(heading.casefold()):
            by_words.append(column)
    return by_number or by_title or by_words


def _title_and_number(heading: str) -> tuple[str, str]:
    """Canvas and Blackboard number a column, and the number outlasts a change of title."""
    match = _HEADING.fullmatch(" ".join(heading.casefold().split()))
    assert match
    return match["title"], match["canvas"] or match["blackboard"] or ""


class _HeadedSheet:
    def __init__(
        self,
        path: Path,
        sheet: Sheet,
        top: int,
        wanted: str | None,
        is_one_of_several: bool,
    ) -> None:
        self.path, self.sheet, self.top = path, sheet, top
        self.wanted, self.is_one_of_several = wanted, is_one_of_several
        self.headings = [" ".join(heading.split()) for heading in sheet.rows[top]]
        self.folded = [heading.casefold() for heading in self.headings]
        below = range(top + 1, len(sheet.rows))
        self.body = [row for row in below if any(map(str.strip, sheet.rows[row]))]

    def column(self, heading: str, otherwise: int = -1) -> int:
        return self.folded.index(heading) if heading in self.folded else otherwise

    def matching(self, pattern: str) -> list[int]:
        return [i for i, text in enumerate(self.folded) if re.fullmatch(pattern, text)]

    def cell(self, row: int, column: int) -> str:
        return self.sheet.cell(row, column).strip()

    def under(self, row: int, pattern: str) -> list[str]:
        return list(filter(None, (self.cell(row, i) for i in self.matching(pattern))))

    def person(self, row: int, own_id: str) -> Person:
        own_id, *ids = (
            re.sub(r"^(\d+)[.,]0+$", r"\1", cell.removeprefix("#"))
            for cell in [own_id, *self.under(row, _ID)]
        )
        name, section = (", ".join(self.under(row, s)) for s in (_NAME, "sections?"))
        return Person(row, name, own_id, ids, section)

    def gradebook(
        self, platform: str, column: int, people: list[Person], totals: Iterable[str]
    ) -> Gradebook:
        # A total has at most two decimals, so three digits after a mark are thousands.
        plain = (re.sub(r"(?<=\d)[.,\s](?=\d{3}(?!\d))", "", text) for text in totals)
        most = next(filter(None, map(number_in, plain)), None)
        book = Gradebook(platform, self.sheet, column, most, people, [self.top])
        book.columns.update(self.matching(f"{_NAME}|{_ID}|{_PLACE}"), [column])
        return book

    def assignment(self, platform: str) -> int:
        columns = self.matching(_ASSIGNMENTS[platform])
        found = []
        if self.wanted:
            found = columns_called(self.wanted, self.headings)
            found = [i for i in found if i in columns or not columns]
        elif not self.is_one_of_several:
            found = [
                i for i in columns if re.search(rf"\b{MAIN_MODULE}\b", self.folded[i])
            ]
        if len(found) == 1:
            return found[0]
        if not (listed := "; ".join(self.headings[i] for i in found or columns)):
            raise KataError(f"{self.path} has no column for an assignment.")
        said = f"Name this deadline's column with --column: {listed}"
        if self.wanted:
            said = f'"{self.wanted}" fits {len(found)} columns of {self.path}. {said}'
        raise KataError(said)


def _canvas(table: _HeadedSheet) -> Gradebook:
    column = table.assignment("Canvas")
    keys = {row: table.cell(row, table.column("id")) for row in table.body}
    people = [table.person(row, key) for row, key in keys.items() if key]
    people = [person for person in people if person.name != "Student, Test"]
    # "Points Possible", in whatever language, is the first row with points and no id.
    rows = [row for row in keys if table.cell(row, 0).casefold() == "points possible"]
    rows += takewhile(lambda row: not keys[row], table.body)
    totals = [table.cell(row, column) for row in rows]
    book = table.gradebook("Canvas", column, people, totals)
    book.rows.extend(sorted(set(rows)))
    return book


def _blackboard(table: _HeadedSheet) -> Gradebook:
    column = table.assignment("Blackboard")
    if re.search(r"percentage\] ?\|\d+$", table.folded[column]):
        raise KataError(
            f'{table.path} shows "{table.headings[column]}" as a percentage, and Blackboard '
            "may read points as one. Set the column to display a Score, and download again."
        )
    # Where the headings are translated, the order is still last name, first name, username.
    key, people = table.column("username", 2), []
    for row in table.body:
        if username := table.cell(row, key):
            person = table.person(row, username)
            name = person.name or f"{table.cell(row, 0)}, {table.cell(row, 1)}"
            people.append(replace(person, name=name, ids=[username, *person.ids]))
    # The title may have brackets of its own.
    totals = re.findall(r"\[[^\]\d]*:[^\]\d]*(\d[\d.,\s]*)", table.headings[column])
    book = table.gradebook("Blackboard", column, people, totals[-1:])
    if "username" not in table.folded:
        book.columns.update(range(3))
    return book


def _brightspace(table: _HeadedSheet) -> Gradebook:
    column = table.assignment("Brightspace")
    keys = {row: table.under(row, "orgdefinedid|username") for row in table.body}
    people = [table.person(row, ids[0]) for row, ids in keys.items() if ids]
    if not any(person.name for person in people):
        raise KataError(
            f"{table.path} has no names, and Brightspace's download has no usernames. "
            "Export it again with Last Name and First Name."
        )
    totals = re.findall(r"maxpoints: ?([\d.,]+)", table.folded[column])
    return table.gradebook("Brightspace", column, people, totals)


def _moodle_identifier(table: _HeadedSheet) -> int | None:
    """Return the column of "Participant 12", in whatever language."""
    key = table.column("identifier", 0)
    fitting = sum(bool(_MOODLE_ID.fullmatch(table.cell(r, key))) for r in table.body)
    is_header = len(list(filter(None, table.headings))) > 2
    return key if is_header and fitting and 2 * fitting >= len(table.body) else None


def _moodle(table: _HeadedSheet, key: int) -> Gradebook:
    found = {row: _MOODLE_ID.fullmatch(table.cell(row, key)) for row in table.body}
    ids = {row: match[1] for row, match in found.items() if match}
    column = _moodle_grade(table, list(ids))
    # Headings are translated with the site, but their order stays.
    is_english = "identifier" in table.folded
    most = table.column("maximum grade", column + 1)
    lock = table.column("grade can be changed", -1 if is_english else column + 2)
    name = table.column("full name", -1 if is_english or column < 3 else 1)
    team = table.column("group", column - 1)
    people = []
    for row, own_id in ids.items():
        status = " ".join(table.under(row, "status")).casefold()
        is_known = status.startswith(("submitted", "draft"))
        person = table.person(row, own_id)
        person.name = table.cell(row, name)
        person.team = table.cell(row, team) if team != name else ""
        if re.search(r"\blate\b", status):
            person.late = "yes"
        elif is_known:
            person.late = "no"
        person.is_draft = status.startswith("draft")
        person.is_locked = bool(_NO.fullmatch(table.cell(row, lock)))
        people.append(person)
    # Moodle writes up to five decimals, and no thousands.
    totals = [number_in(table.cell(row, most).replace(",", ".")) for row in ids]
    book = table.gradebook("Moodle", column, people, map(number_text, totals))
    if not book.maximum:
        raise KataError(f"{table.path} has no maximum grade.")
    # It takes no sheet without "Last modified (grade)".
    book.columns.update({key, name, most, *table.matching(r".*[(\uff08].*")} - {-1})
    return book


def _moodle_grade(table: _HeadedSheet, rows: list[int]) -> int:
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
    # A worksheet is for one assignment, so a rubric's `column` need not be in it.
    for heading in ("grade", (table.wanted or "").strip().casefold()):
        if heading and heading in table.folded:
            return table.column(heading)
    if len(maximums) != 1:
        raise KataError(f"Name the grade's column of {table.path} with --column.")
    return maximums[0] - 1

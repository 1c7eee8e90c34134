"""The instructor's own sheet: whose work belongs in which row."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from kata.common.text import plain_words
from kata.grading.sheets import Sheet, name_key, without_zeros
from kata.grading.student import Student

# Their downloads carry a number that means nothing anywhere else.
_OWN_NUMBERS = ("Canvas", "Moodle", "Brightspace")


@dataclass(eq=False)
class Person:
    row: int
    name: str
    own_id: str
    # The ids that hold beyond this platform, such as a login.
    ids: list[str]
    section: str
    team: str = ""
    late: str = ""
    is_draft: bool = False
    is_locked: bool = False

    def __str__(self) -> str:
        return self.name or f"Participant {self.own_id}"


@dataclass(frozen=True)
class Gradebook:
    platform: str
    sheet: Sheet
    column: int
    maximum: float | None
    people: list[Person]
    # What an import needs: the rows above the students, the header first.
    rows: list[int] = field(default_factory=list)
    columns: set[int] = field(default_factory=set)
    # Those whom some work may belong to.
    claimed: set[Person] = field(default_factory=set)

    @property
    def heading(self) -> str:
        return " ".join(self.sheet.rows[self.rows[0]][self.column].split())

    def row_of(self, student: Student) -> int | None:
        """Return the row of the one person whose work it is."""
        people = [] if self._team_of(student) else self._people_of(student)
        return people[0].row if people else None

    def fits_most(self, students: list[Student]) -> bool:
        return sum(bool(self._candidates(s)) for s in students) > len(students) / 2

    def doubt_logins(self, students: list[Student]) -> None:
        """If most folders fit nobody, they are not named by the school's logins."""
        folders = [s for s in students if not s.platform and s.school_ids is None]
        fits = {each.folder: bool(self._candidates(each)) for each in folders}
        strangers = list(fits.values()).count(False)
        if strangers > (len(fits) - 1) / 2:
            for student in folders:
                if not without_zeros(student.id or student.name):
                    student.school_ids = []

    def enrol(self, students: list[Student]) -> list[Student]:
        """Give each student their row. Return one more for each person with no work."""
        claims: dict[Person, list[Student]] = defaultdict(list)
        for student in students:
            self.claimed.update(self._candidates(student))
            if team := self._team_of(student):
                student.team = team[0].team
            for person in self._people_of(student):
                claims[person].append(student)
        absent = []
        for person in self.people:
            own = claims[person][0] if len(claims[person]) == 1 else None
            if own:
                _note(person, own)
            if not own or self._team_of(own):
                own = Student(str(person), person.own_id, self.platform, partner=own)
                _note(person, own)
                absent.append(own)
            own.row, own.full_name = person.row, person.name
            own.aliases += [person.name, person.own_id, *person.ids]
            if self.platform == "Moodle":
                own.aliases.append(f"Participant {person.own_id}")
        return absent

    def why_no_row(self, student: Student) -> str:
        if self._people_of(student):
            return "Their work fits a row of the sheet that other work fits too."
        if self._candidates(student):
            return "Their work fits several rows of the sheet."
        if student.school_ids == []:
            return (
                "Their work fits no row of the sheet. If its folder is named after a "
                "login of the git host, `--roster` says whose that is."
            )
        return "Their work fits no row of the sheet."

    @cached_property
    def _index(self) -> dict[tuple[str, str], list[Person]]:
        index: dict[tuple[str, str], list[Person]] = defaultdict(list)
        for person in self.people:
            keys = {("id", each.casefold()) for each in person.ids}
            keys |= {("bare", without_zeros(each)) for each in person.ids}
            keys |= {("own", person.own_id.casefold()), ("name", name_key(person.name))}
            keys.add(("team", _team_key(person.team)))
            for kind, key in keys:
                if key:
                    index[kind, key].append(person)
        return index

    def _team_of(self, student: Student) -> list[Person]:
        """A Moodle team's folder has the group's name, and the group's number."""
        namesakes = self._index["name", name_key(student.name)]
        is_one_student = any(person.own_id == student.id for person in namesakes)
        if is_one_student or not student.platform == self.platform == "Moodle":
            return []
        return self._index["team", _team_key(student.name)]

    def _people_of(self, student: Student) -> list[Person]:
        """Return one person, one team, or nobody."""
        found = self._candidates(student)
        meant = {person.team for person in self._team_of(student)} or found
        return found if len(meant) == 1 else []

    def _candidates(self, student: Student) -> list[Person]:
        def under(key: str, *kinds: str) -> list[Person]:
            found = [self._index[kind, key.casefold()] for kind in kinds]
            return list(dict.fromkeys(chain(*found)))

        if team := self._team_of(student):
            return team
        if student.platform == self.platform == "Moodle":
            words = set(plain_words(student.name))
            found = under(student.id, "own")
            return [p for p in found if not p.name or words & set(plain_words(p.name))]
        if student.platform == self.platform == "Canvas":
            return under(student.id, "own")
        if student.platform in _OWN_NUMBERS:
            return under(name_key(student.name), "name")
        written = student.name, student.id
        if student.school_ids is not None:
            tries = [under(key, "id") for key in student.school_ids]
            tries += [under(key, "own") for key in student.school_ids]
            tries += [under(name_key(key), "name") for key in student.school_ids[:1]]
        elif student.platform:
            tries = [under(key, "id") for key in (student.id, *student.aliases[:1])]
        else:
            tries = [under(key, "own", "id") for key in written]
        tries += [under(without_zeros(key), "bare") for key in written]
        # A number that is not in the sheet may mean someone else of that name.
        if not student.id.isdigit() or student.platform == "Gradescope":
            tries += [under(name_key(key), "name") for key in written]
        return next(filter(None, tries), [])


def _team_key(name: str) -> str:
    """Moodle drops most punctuation from a folder's name."""
    plain = unicodedata.normalize("NFKD", name.casefold()).replace("_", " ")
    return " ".join(re.sub(r"[^\w. -]", "", plain).split())


def _note(person: Person, student: Student) -> None:
    student.late_in_the_sheet = student.late_in_the_sheet or person.late
    student.section = student.section or person.section
    student.is_draft |= person.is_draft

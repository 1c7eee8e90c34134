"""The instructor's own sheet: whose work belongs in which row."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from kata.common.text import plain_words
from kata.grading.notice import Notice
from kata.grading.sheets import Sheet, name_key, without_zeros
from kata.grading.student import Student

# Their downloads carry a number that means nothing anywhere else.
_OWN_NUMBERS = ("Canvas", "Moodle", "Brightspace")
_DRAFT = "Moodle has this as a draft, which was never submitted."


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

    def enrol(self, students: list[Student]) -> list[Student]:
        """Give each student their rows. Return one more for each person with none of their own."""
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
                own = Student(str(person), person.own_id, is_absent=True, partner=own)
                own.platform = self.platform
                _note(person, own)
                absent.append(own)
            own.full_name = person.name
            own.aliases += [person.name, person.own_id, *person.ids]
            if self.platform == "Moodle":
                own.aliases.append(f"Participant {person.own_id}")
        return absent

    def unmatched(self, students: list[Student]) -> Iterator[Notice]:
        shared = {student.source for student in students if student.rows}
        if len(students) > 1 and not (shared or self.claimed):
            said = "No row of the sheet fits anyone. Is it this assignment's, and this class's?"
            yield Notice(said, is_to_do=True)
            return
        for student in students:
            if not (student.rows or student in shared or student.is_absent):
                why = "no row"
                if self._people_of(student):
                    why = "another's row"
                elif self._candidates(student):
                    why = "several rows"
                said = (
                    f"has work that fits {why} of the sheet. Give its owner a `same_as`, "
                    f"or leave it out: delete feedback/{student.slug}."
                )
                yield Notice(said, student, is_to_do=True)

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
        if student.platform:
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
    student.rows.append(person.row)
    student.late = student.late or person.late
    student.section = student.section or person.section
    if person.is_draft and _DRAFT not in student.doubts:
        student.doubts.append(_DRAFT)

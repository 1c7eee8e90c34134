"""The instructor's own sheet: whose work belongs in which row, and a filled-in copy."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from kata.grading.grade import Grade, Remark
from kata.grading.handin import Handin
from kata.grading.sheets import Sheet, name_key, number_in, number_text
from kata.text import plain_words

# Their downloads carry a number that means nothing anywhere else.
_OWN_NUMBERS = ("Canvas", "Moodle", "Brightspace")
_EXCUSED = ("ex", "exempt", "excused")


@dataclass(frozen=True, eq=False)
class Person:
    row: int
    name: str
    own_id: str
    # The ids that hold beyond this platform, such as a login.
    ids: list[str]
    maximum: float | None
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
    path: Path
    sheet: Sheet
    column: int
    people: list[Person]
    heading: str
    # Those whom some work may belong to.
    _claimed: set[Person] = field(default_factory=set)

    def enrol(self, handins: list[Handin]) -> list[Handin]:
        """Give each handin its rows. Return one more for each person with none of their own."""
        claims: dict[Person, list[Handin]] = defaultdict(list)
        for handin in handins:
            self._claimed.update(self._team_of(handin) or self._candidates(handin))
            for person in self._team_of(handin) or self._alone(handin):
                claims[person].append(handin)
        absent = []
        for person in self.people:
            own = claims[person][0] if len(claims[person]) == 1 else None
            if own:
                _note(person, own)
            if not own or self._team_of(own):
                own = Handin(str(person), person.own_id, is_absent=True, partner=own)
                _note(person, own)
                absent.append(own)
            own.full_name = person.name
            own.aliases += [person.name, person.own_id, *person.ids]
        return absent

    def unmatched(self, handins: list[Handin]) -> Iterator[Remark]:
        shared = {handin.source for handin in handins if handin.rows}
        for handin in handins:
            if handin.is_absent and self._team_of(handin.source):
                said = "has a result of their own, but feedback.zip has only their team's page."
                yield Remark(said, str(handin))
            if not (handin.rows or handin in shared or handin.is_absent):
                if len(self._candidates(handin)) > 1:
                    why = "matches several rows of"
                elif self._team_of(handin) or self._alone(handin):
                    why = "so has another student for the same row of"
                else:
                    why = "is not in"
                yield Remark(
                    f"has a submission, but {why} the gradebook.", str(handin), True
                )

    def filled(self, grades: Mapping[int, Grade]) -> tuple[bytes, list[Remark]]:
        """Take the grades by row. Return the copy, and what to say about it."""
        numbers, remarks = {}, []
        mark = "," if self.sheet.has_decimal_commas else "."
        for person in self.people:
            cells, grade = self.sheet.rows[person.row], grades.get(person.row)
            before = "".join(cells[self.column : self.column + 1]).strip()
            said, is_to_do = "", False
            if before.casefold() in _EXCUSED:
                said = "is excused, so the cell is left as it is."
            elif grade is None and person in self._claimed:
                continue
            elif grade is None:
                said, is_to_do = (
                    "is in the gradebook, but has no submission.",
                    not before,
                )
            elif person.is_locked:
                said, is_to_do = (
                    "has a grade that is locked in Moodle, so it is left alone.",
                    True,
                )
            elif grade.is_held_back and not before:
                continue
            elif grade.is_held_back:
                said = f"has no final score yet, so the cell is left as {before}."
            else:
                most = person.maximum or grade.max_score
                score = grade.score * most / grade.max_score
                if most != grade.max_score:
                    remarks.append(
                        Remark(f"Scores are scaled to the sheet's maximum of {most:g}.")
                    )
                elif not person.maximum:
                    remarks.append(
                        Remark(f"The sheet has no maximum, so scores are of {most:g}.")
                    )
                if score > most and self.platform == "Moodle":
                    score = most
                    said = f"is above the maximum, which Moodle would skip, and gets {most:g}."
                text = number_text(score)
                if number_in(before) not in (None, float(text)):
                    said = said or f"had {before} in the sheet, and now has {text}."
                numbers[person.row] = text.replace(".", mark)
            remarks += [Remark(said, str(person), is_to_do)] if said else []
        return self.sheet.with_column(self.column, numbers), list(
            dict.fromkeys(remarks)
        )

    @cached_property
    def _index(self) -> dict[tuple[str, str], list[Person]]:
        index: dict[tuple[str, str], list[Person]] = defaultdict(list)
        for person in self.people:
            keys = {("id", each.casefold()) for each in person.ids}
            keys |= {("own", person.own_id.casefold()), ("name", name_key(person.name))}
            for key in keys | {("team", _team_key(person.team))}:
                index[key] += [person] if key[1] else []
        return dict(index)

    def _team_of(self, handin: Handin) -> list[Person]:
        """A Moodle team's folder has the group's name, and the group's number."""
        is_moodle = handin.platform == self.platform == "Moodle"
        return (
            self._index.get(("team", _team_key(handin.name)), []) if is_moodle else []
        )

    def _alone(self, handin: Handin) -> list[Person]:
        found = self._candidates(handin)
        return found if len(found) == 1 else []

    def _candidates(self, handin: Handin) -> list[Person]:
        def under(key: str, *kinds: str) -> list[Person]:
            found = [
                p for kind in kinds for p in self._index.get((kind, key.casefold()), [])
            ]
            return list(dict.fromkeys(found))

        if handin.platform == self.platform == "Moodle":
            words = set(plain_words(handin.name))
            found = under(handin.id, "own")
            return [p for p in found if not p.name or words & set(plain_words(p.name))]
        if handin.platform == self.platform == "Canvas":
            return under(handin.id, "own")
        if handin.platform in _OWN_NUMBERS:
            return under(name_key(handin.name), "name")
        if handin.platform:
            tries = [under(key, "id") for key in (handin.id, *handin.aliases[:1])]
        else:
            tries = [under(key, "own", "id") for key in (handin.name, handin.id)]
        # A number that is not in the sheet may mean someone else of that name.
        if not handin.id.isdigit() or handin.platform == "Gradescope":
            tries += [under(name_key(key), "name") for key in (handin.name, handin.id)]
        return next(filter(None, tries), [])


def _team_key(name: str) -> str:
    """Moodle drops punctuation from a folder's name."""
    return "".join(plain_words(name))


def _note(person: Person, handin: Handin) -> None:
    handin.rows.append(person.row)
    handin.late = handin.late or person.late
    handin.section = handin.section or person.section
    draft = "Moodle has this as a draft, which was never submitted."
    handin.doubts += [draft] if person.is_draft and draft not in handin.doubts else []

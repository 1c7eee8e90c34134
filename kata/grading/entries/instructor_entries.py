"""What people enter about a student: an adjustment, a mark by hand or a comment."""

from collections import defaultdict
from dataclasses import dataclass, replace

from kata.course.rubric import Rubric
from kata.grading.entries.adjusted_score import Adjustment
from kata.grading.student import Student


@dataclass(frozen=True)
class InstructorEntry:
    file: str
    row: int
    written: str  # As the row spells them.
    owner: Student | None
    # A number is a mark for `part`, and a text is a comment.
    value: Adjustment | float | str
    part: str = ""
    # Why it cannot be used as it is written.
    question: str = ""

    @property
    def place(self) -> str:
        return f"{self.file}, row {self.row}"

    @property
    def about(self) -> list[Student]:
        """Whose files it is about. The one whose result a student shares may hand in again."""
        students = self.owner.chain[:2] if self.owner else []
        match self.value:
            case Adjustment(points=None, score=None, file=None):  # Only `same_as`.
                return students[:1]
        return students

    @property
    def overrides(self) -> bool:
        return isinstance(self.value, Adjustment) and self.value.overrides

    @property
    def is_a_replacement(self) -> bool:
        return isinstance(self.value, Adjustment) and bool(self.value.file)

    @property
    def is_about_nothing(self) -> bool:
        return bool(self.owner and self.owner.source.is_absent)

    def scale(self, rubric: Rubric) -> float:
        """Return what the number is out of, or 0 if that does not matter."""
        if not isinstance(change := self.value, Adjustment):
            return rubric.by_hand.get(self.part, 0)
        has_a_number = change.score or (change.points and not change.is_percent)
        return rubric.total if has_a_number else 0

    def __str__(self) -> str:
        if self.part:
            return f"{self.part} {self.value:g}"
        if isinstance(self.value, str):
            return f'comment "{self.value}"'
        return f'"{self.value}"'


def attach(entries: list[InstructorEntry], students: list[Student]) -> None:
    """Give each student their own entries, and then their partner's."""
    given: dict[tuple[Student, str], dict[str, str]] = defaultdict(dict)
    for entry in entries:
        assert entry.owner
        if isinstance(change := entry.value, Adjustment):
            entry.owner.adjustments.append(change)
            if change.score is not None:
                given[entry.owner, "score"][f"{change.score:g}"] = entry.place
            if change.same_as:
                given[entry.owner, "partner"][change.same_as] = entry.place
            if change.file:
                what = f"replacement {change.file.name}"
                given[entry.owner, what][f"in {change.file.parent.name}"] = entry.place
        elif isinstance(change, str):
            if change not in entry.owner.comments:
                entry.owner.comments.append(change)
        else:
            entry.owner.marks[entry.part] = change
            given[entry.owner, entry.part][f"{change:g}"] = entry.place
    for (student, what), places in given.items():
        if len(places) > 1:
            listed = " and ".join(f"{value} in {at}" for value, at in places.items())
            student.questions.append(f"Their {what} is {listed}. Keep one.")
    _ask_about_repeats(entries, students)
    for student in sorted(students, key=lambda student: len(student.chain)):
        if student.partner:
            _follow(student, student.partner)


def _ask_about_repeats(entries: list[InstructorEntry], students: list[Student]) -> None:
    """Points add up, a partner's too, so the same ones twice may be one entered twice."""
    rows = defaultdict(list)
    for entry in entries:
        if isinstance(change := entry.value, Adjustment) and change.points:
            amount = str(Adjustment(change.points, is_percent=change.is_percent))
            rows[entry.owner].append((amount.removesuffix("."), entry.place))
    for student in students:
        shared = [row for each in student.chain for row in rows[each]]
        for amount in dict(rows[student]):
            places = [place for other, place in shared if other == amount]
            if len(places) > 1:
                student.questions.append(
                    f"They get {amount} more than once: in {' and '.join(places)}. "
                    "Keep one row. If both are meant, write their sum in it."
                )


def _follow(student: Student, partner: Student) -> None:
    student.late = student.late or partner.late
    student.comments = list(dict.fromkeys(partner.comments + student.comments))
    student.doubts = list(dict.fromkeys(student.doubts + partner.doubts))
    has_own_score = any(each.score is not None for each in student.adjustments)
    student.questions += partner.questions + [
        f"Their {part} is {mark:g}, but their partner's is {partner.marks[part]:g}. Keep one."
        for part, mark in student.marks.items()
        if partner.marks.get(part, mark) != mark and not has_own_score
    ]
    student.marks = partner.marks | student.marks
    for each in partner.adjustments:
        # A reason is for the one student that it was written to.
        shared = replace(each, reason="", score=None if has_own_score else each.score)
        if str(shared):
            student.adjustments.append(shared)

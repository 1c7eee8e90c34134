"""What people enter about a student: an adjustment, a mark by hand or a comment."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from kata.course.rubric import Rubric
from kata.grading.entries.adjusted_score import Adjustment
from kata.grading.student import Student


@dataclass(frozen=True)
class Comment:
    text: str
    deduction: float = 0
    # The part by hand that the deduction comes off. With none, it comes off the score.
    part: str = ""
    # The line that it is about, if any.
    file: str = ""
    line: int = 0
    code: str = ""
    # In its marker's file of comments. One in a sheet of marks has none.
    key: str = field(default="", compare=False)

    @property
    def said(self) -> str:
        cost = f"(-{self.deduction:g} {self.part}".strip() + ")"
        return f"{self.text} {cost}" if self.deduction else self.text

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.said}" if self.line else self.said


# A number is a mark by hand.
Value = Adjustment | float | Comment


class Unclear(NamedTuple):
    """Why an entry cannot be used as it is written."""

    text: str
    # What could be written instead, and what each would mean.
    readings: Mapping[str, Value]
    # It comes of the gradebook's maximum, so it may arise for a row that was clear.
    is_about_the_scale: bool = False


@dataclass(eq=False)
class InstructorEntry:
    file: str
    row: int  # 0 for what is in no row, such as a comment at a line.
    written: str  # As the row spells them.
    owner: Student | None
    value: Value
    # What a mark is for.
    part: str = ""
    unclear: Unclear | None = None
    # Who wrote it, if it is from a file of comments.
    marker: str = ""
    # What their comments took off this mark.
    deducted: float = 0
    # How many students' rows name the same replacement.
    sharing_the_file: int = 0
    # The rest is what the results folder remembers of it.
    # Its words, and the keys of the questions that were open when it was entered.
    words: list[str] = field(default_factory=list)
    open_then: list[str] = field(default_factory=list)
    # Why it may no longer be meant.
    stale: str = ""
    # Another sheet has the same row, which counts for both.
    is_a_copy: bool = False
    # The sheets that had the row too, and from which it has been deleted.
    deleted_from: list[str] = field(default_factory=list)
    # Its whole sheet has gone, or was saved over.
    is_gone: bool = False

    @property
    def place(self) -> str:
        return f"{self.file}, row {self.row}" if self.row else self.file

    @property
    def adjustment(self) -> Adjustment:
        """One that changes nothing, if this is a mark or a comment."""
        return self.value if isinstance(self.value, Adjustment) else Adjustment()

    @property
    def comment(self) -> Comment:
        """An empty one, if this is something else."""
        return self.value if isinstance(self.value, Comment) else Comment("")

    @property
    def mark(self) -> float:
        return self.value if isinstance(self.value, int | float) else 0

    @property
    def counts(self) -> bool:
        return not (self.unclear or self.is_a_copy or self.is_gone)

    @property
    def about(self) -> list[Student]:
        """Whose files it is about. The one whose result a student shares may hand in again."""
        students = self.owner.chain[:2] if self.owner else []
        match self.value:
            case Adjustment(points=None, score=None, file=None, same_as=name) if name:
                return students[:1]
        return students

    def scale(self, rubric: Rubric) -> float:
        """Return what the number is out of, or 0 if that does not matter."""
        if self.part:
            return rubric.by_hand.get(self.part, 0)
        change = self.adjustment
        has_a_number = change.score or (change.points and not change.is_percent)
        return rubric.total if has_a_number else 0

    def __str__(self) -> str:
        """What it says, without its reason."""
        if self.part:
            return f"{self.part} {self.mark:g}"
        if isinstance(self.value, Comment):
            return f'comment "{self.value.said}"'
        change = self.adjustment
        effect = str(replace(change, reason="", decision="")).removesuffix(".")
        decision = change.decision and f"`{change.decision}`"
        return " ".join(filter(None, [decision, effect and f'"{effect}"']))


@dataclass
class Entered:
    """All that counts for one student."""

    adjustments: list[Adjustment] = field(default_factory=list)
    marks: dict[str, float] = field(default_factory=dict)
    comments: list[Comment] = field(default_factory=list)

    @property
    def deducted(self) -> float:
        """What comments take off the score itself."""
        return sum(each.deduction for each in self.comments if not each.part)


class Edit(NamedTuple):
    """A change to what was entered. One that is in both lists stays."""

    without: Collection[InstructorEntry] = ()
    more: Collection[InstructorEntry] = ()


def entered_for(
    student: Student,
    without: Collection[InstructorEntry] = (),
    more: Collection[InstructorEntry] = (),
) -> Entered:
    """Return their own entries and their partner's, with any left out or added."""
    shared = (
        entered_for(student.partner, without, more) if student.partner else Entered()
    )
    own = Entered([], shared.marks, shared.comments)
    counted = [each for each in student.entered if each.counts and each not in without]
    for entry in counted + [each for each in more if each.owner is student]:
        if isinstance(entry.value, Adjustment):
            own.adjustments.append(entry.value)
        elif not isinstance(entry.value, Comment):
            own.marks[entry.part] = entry.value
        elif entry.value not in own.comments:
            own.comments.append(entry.value)
    has_own_score = any(each.score is not None for each in own.adjustments)
    for each in shared.adjustments:
        # A reason is for the one student that it was written to.
        theirs = replace(each, reason="", score=None if has_own_score else each.score)
        if str(theirs):
            own.adjustments.append(theirs)
    return own

"""What the kata asks an instructor, what they answer, and the status that follows.

Every function here is pure.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from kata.grading.entries.instructor_entries import Edit

Status = Literal[
    "graded", "adjusted", "could not run", "review", "not graded", "unmarked"
]
Kind = Literal[
    # About one student.
    "entry",  # What was entered is unclear, contradicts itself, or is for other files.
    "no work",
    "not graded",
    "could not run",
    "doubt",  # The score may be wrong.
    "changed",  # A grade would change, and nobody has said that it should.
    "unmarked",
    "typed",  # Their cell holds a grade that is not ours.
    "late",
    "flag",  # Worth a look, such as work that may be copied.
    # About the class.
    "class",
    "sheet",  # No import can be made from this export.
    # About either: something to do, on which no grade waits.
    "chore",
]
# The kinds that hold a grade back. The first that is open gives the status.
_STATUSES: dict[Kind, Status] = {
    "entry": "review",
    "no work": "not graded",
    "not graded": "not graded",
    "could not run": "could not run",
    "doubt": "review",
    "changed": "review",
    "unmarked": "unmarked",
    "class": "review",
}
# These leave the score final, and keep it out of the import.
_HOLD_THE_IMPORT = ("typed", "sheet")
# Nothing that they ask matters once the instructor has given a score.
ABOUT_THE_SCORE: list[str] = [
    "no work",
    "not graded",
    "could not run",
    "doubt",
    "unmarked",
]


@dataclass(frozen=True)
class Question:
    kind: Kind
    text: str
    # Each answer, with the score that it would give if that is known.
    answers: Mapping[str, float | None] = field(default_factory=dict)
    # The facts that it is about, such as which files. Other facts make another question.
    about: str = ""
    # The student's slug. Empty for the class.
    student: str = ""
    # What is particular to the student, where many may have the same text.
    detail: str = ""
    # The answers that are changes to what was entered.
    edits: "Mapping[str, Edit]" = field(default_factory=dict)

    @property
    def key(self) -> str:
        return key_of(self.kind, self.about)

    @property
    def holds_the_grade(self) -> bool:
        return self.kind in _STATUSES

    @property
    def holds_the_import(self) -> bool:
        return self.holds_the_grade or self.kind in _HOLD_THE_IMPORT


@dataclass(frozen=True)
class Answer:
    # What a row of adjustments says, such as "accept", or a flag such as "--replace".
    word: str
    # The keys of the questions that were open when it was given. It may name a whole kind.
    to: list[str]

    def settles(self, question: Question) -> bool:
        was_given_to_it = question.key in self.to or question.kind in self.to
        return was_given_to_it and self.word in question.answers

    def only_to(self, questions: Collection[Question]) -> "Answer":
        """Return it in the form that is stored, which can settle nothing that arises later."""
        return Answer(self.word, [each.key for each in questions if self.settles(each)])


def key_of(kind: Kind, about: str) -> str:
    return f"{kind}: {about}"


def still_open(
    questions: Collection[Question], answers: Collection[Answer]
) -> list[Question]:
    return [q for q in questions if not any(answer.settles(q) for answer in answers)]


def status_of(questions: Collection[Question], answers: Collection[Answer]) -> Status:
    open_kinds = {question.kind for question in still_open(questions, answers)}
    for kind, status in _STATUSES.items():
        if kind in open_kinds:
            return status
    has_a_row = any(not answer.word.startswith("--") for answer in answers)
    return "adjusted" if has_a_row else "graded"

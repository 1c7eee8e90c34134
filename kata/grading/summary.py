"""What a run has to tell the instructor, in the terminal and in the class report."""

from dataclasses import dataclass, field
from pathlib import Path

from kata.grading.grade import Grade
from kata.grading.notice import Notice
from kata.grading.questions import Answer, Question, still_open
from kata.grading.student import Student


@dataclass
class Summary:
    # What the scores are for.
    scope: str = ""
    # With those who are only in the gradebook.
    everyone: list[Grade] = field(default_factory=list)
    dropped: list[Student] = field(default_factory=list)
    # Those about the class. A student's own are with their grade.
    questions: list[Question] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    # What was written, by what it is for.
    files: dict[str, Path] = field(default_factory=dict)
    left_out: list[tuple[str, str]] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    # Two students, what is alike, and the page that shows it.
    copies: list[tuple[Student, Student | str, str, str]] = field(default_factory=list)
    # What the import changes: each grade, with what its cell holds now.
    to_import: list[tuple[Grade, str]] = field(default_factory=list)

    @property
    def grades(self) -> list[Grade]:
        return [grade for grade in self.everyone if grade.student.has_a_result]

    @property
    def open_questions(self) -> list[Question]:
        return still_open(self.questions, self.answers)

    def to_do(self, text: str) -> None:
        self.questions.append(Question("chore", text))

    def tell_of(self, students: list[Student], text: str) -> None:
        if students:
            self.notices.append(Notice(text, listed=students))

"""The open questions, with a button for each answer."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from kata.common.text import digest_of, with_a_capital
from kata.grading.grade import Grade
from kata.grading.pages.to_do import effect_of, held_back_by, most_pressing
from kata.grading.questions import Question
from kata.marking.marker import Standing
from kata.marking.own_files import OwnFiles

_LABELS = {
    "accept": "Accept",
    "keep": "Keep the former grade",
    "drop": "Drop",
    "late": "Late, -10%",
    "excuse": "Excuse",
    "--confirm": "Confirm",
    "--confirm all": "Confirm",
    "--replace": "Replace every grade that is not ours",
}
# The student's page has a form for each of these, or another button does the same.
_NO_BUTTON = ("score", "file", "a file for each", "--confirm download")
# These can be given to many students at once.
_FOR_MANY = ("late", "excuse", "accept", "keep", "drop", "--confirm", "--confirm all")


@dataclass
class Button:
    word: str
    label: str
    effect: str
    why_not: str = ""


@dataclass
class Asked:
    question: Question
    # None for a question about the class.
    grade: Grade | None
    holds: str
    buttons: list[Button] = field(default_factory=list)

    @property
    def id(self) -> str:
        """It changes if anything does that the marker was shown."""
        return digest_of(
            ascii((self.question.student, self.question.key, self.said)).encode()
        )

    @property
    def said(self) -> list[str]:
        effects = [button.effect for button in self.buttons]
        return [self.question.text, self.question.detail, *effects]


def asked_about(grade: Grade, now: Standing, files: OwnFiles) -> list[Asked]:
    """Missing marks are left out: the student's page has their fields."""
    questions = [each for each in grade.open_questions if each.kind != "unmarked"]
    pressing = most_pressing(questions)
    found = []
    for question in questions:
        asked = Asked(question, grade, held_back_by([question]))
        if question in pressing:
            asked.buttons = list(_buttons(question, grade, now, files))
        found.append(asked)
    return found


def all_asked(now: Standing, files: OwnFiles) -> list[Asked]:
    found = [_about_the_class(each, files) for each in now.summary.open_questions]
    for grade in now.summary.everyone:
        found += asked_about(grade, now, files)
    return found


def grouped(everything: list[Asked]) -> list[tuple[list[Asked], dict[str, str]]]:
    """Return those with the same text together, with the answers that all could get."""
    groups = defaultdict(list)
    for asked in everything:
        groups[asked.question.text].append(asked)
    ranked = sorted(
        groups.values(), key=lambda group: not group[0].question.holds_the_import
    )
    return [(group, _for_all_of(group)) for group in ranked]


def _for_all_of(group: list[Asked]) -> dict[str, str]:
    offered = [{button.word for button in asked.buttons} for asked in group]
    shared = [word for word in _FOR_MANY if all(word in words for words in offered)]
    return {word: _LABELS[word] for word in shared if group[1:]}


def _buttons(
    question: Question, grade: Grade, now: Standing, files: OwnFiles
) -> Iterator[Button]:
    for word, score in question.answers.items():
        is_needless = word == "--confirm all" and "accept" in question.answers
        if word not in _NO_BUTTON and not is_needless:
            effect = effect_of(word, score, grade, now.run)
            yield Button(word, _label_of(word), effect, _why_not(word, question, files))


def _about_the_class(question: Question, files: OwnFiles) -> Asked:
    holds = "No grade waits for this."
    if question.holds_the_import:
        holds = "Until it is answered, nothing is imported."
    asked = Asked(question, None, holds)
    for word in [*question.answers, *question.edits]:
        label = "Go on as it is" if word.startswith("--confirm") else _label_of(word)
        effect = (
            "" if word in question.edits else "posts the final scores under Students"
        )
        asked.buttons.append(
            Button(word, label, effect, _why_not(word, question, files))
        )
    return asked


def _label_of(word: str) -> str:
    return _LABELS.get(word) or with_a_capital(word)


def _why_not(word: str, question: Question, files: OwnFiles) -> str:
    return files.why_not(question.edits[word]) if word in question.edits else ""

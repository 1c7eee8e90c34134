"""The status follows from the questions and the answers, and from nothing else."""

import pytest

from kata.grading.questions import Answer, Question, status_of, still_open


def asked(kind, *words, about="these files"):
    return Question(kind, "Well?", dict.fromkeys(words), about)


def said(word, *questions):
    return Answer(word, [question.key for question in questions])


BROKEN = asked("could not run", "accept", "score")
BROKEN_AGAIN = asked("could not run", "accept", "score", about="other files")
CHANGED = asked("changed", "accept", "keep", "--confirm all")
COPY = asked("flag", "accept", "score")
LATE = asked("late", "late", "excuse")
STEPS = asked("class", "--confirm steps")
UNMARKED = asked("unmarked", "score")


@pytest.mark.parametrize(
    ("questions", "answers", "status"),
    [
        ([], [], "graded"),
        ([], [said("points")], "adjusted"),
        ([BROKEN], [], "could not run"),
        ([BROKEN], [said("accept", BROKEN)], "adjusted"),
        ([BROKEN], [said("points", BROKEN)], "could not run"),
        ([BROKEN], [said("--confirm all", BROKEN)], "could not run"),
        # Only its own words answer a question.
        ([BROKEN, LATE], [said("excuse", BROKEN, LATE)], "could not run"),
        # An answer settles nothing that was not open when it was given.
        ([BROKEN, COPY], [said("accept", COPY)], "could not run"),
        ([BROKEN_AGAIN], [said("accept", BROKEN)], "could not run"),
        ([BROKEN_AGAIN], [Answer("score", ["could not run"])], "adjusted"),
        ([CHANGED], [], "review"),
        ([CHANGED], [said("--confirm all")], "review"),
        ([CHANGED], [said("--confirm all", CHANGED)], "graded"),
        ([CHANGED], [said("--confirm all"), said("keep", CHANGED)], "adjusted"),
        ([CHANGED, BROKEN], [said("--confirm all", CHANGED, BROKEN)], "could not run"),
        ([CHANGED, BROKEN], [said("accept", CHANGED, BROKEN)], "adjusted"),
        ([CHANGED, UNMARKED], [], "review"),
        ([CHANGED, UNMARKED], [said("accept", CHANGED, UNMARKED)], "unmarked"),
        ([STEPS, UNMARKED], [], "unmarked"),
        ([STEPS], [said("accept", STEPS)], "review"),
        ([STEPS], [Answer("--confirm steps", ["class"])], "graded"),
        ([BROKEN, asked("entry")], [], "review"),
        ([asked("doubt")], [], "review"),
        ([asked("no work")], [], "not graded"),
        ([asked("not graded"), CHANGED], [], "not graded"),
        ([COPY, LATE, asked("typed"), asked("sheet"), asked("chore")], [], "graded"),
    ],
)
def test_the_status(questions, answers, status):
    assert status_of(questions, answers) == status


def test_lateness_and_a_flag_are_answered_apart():
    assert still_open([COPY, LATE], [said("accept", COPY, LATE)]) == [LATE]
    assert still_open([COPY, LATE], [said("excuse", COPY, LATE)]) == [COPY]


@pytest.mark.parametrize(
    ("kind", "holds"),
    [
        ("doubt", (True, True)),
        ("typed", (False, True)),
        ("sheet", (False, True)),
        ("late", (False, False)),
    ],
)
def test_what_a_question_holds_back(kind, holds):
    assert (asked(kind).holds_the_grade, asked(kind).holds_the_import) == holds


def test_a_stored_answer_names_only_what_it_settled():
    stored = Answer("accept", ["could not run", "late"]).only_to([BROKEN, COPY, LATE])
    assert stored == Answer("accept", ["could not run: these files"])

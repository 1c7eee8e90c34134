from pathlib import Path

import pytest

from kata.grading.entries.adjusted_score import (
    Adjustment,
    adjusted_score,
)
from kata.grading.notice import Notice


def row(points=None, score=None, file=None):
    return Adjustment(points, score, file, "")


@pytest.mark.parametrize(
    ("rows", "score"),
    [
        ([], 70),
        ([row(-5), row(1.5)], 66.5),
        ([row(score=88), row(-5)], 83),
        ([row(-5), row(score=88)], 83),
        ([row(-5, 88)], 83),
        ([row(-5), Adjustment(-10, is_percent=True), row(score=80)], 67),
        ([row(score=0)], 0),
        ([row(-80)], 0),
        ([row(0.1234)], 70.12),
        ([row(file=Path("war.py"))], 70),
    ],
)
def test_the_score_after_adjustments(rows, score):
    assert adjusted_score(70, rows) == score


@pytest.mark.parametrize(
    ("adjustment", "text"),
    [
        (Adjustment(-5, None, None, "Late"), "-5 points. Late"),
        (row(score=0), "Score set to 0."),
        (Adjustment(0, decision="accept"), "Accepted as it is."),
        (
            Adjustment(-10, is_percent=True, same_as="Jane"),
            "The same result as Jane. -10%.",
        ),
        (
            row(1, 2, Path("a/war.py")),
            "Graded with a replacement, war.py. Score set to 2. +1 points.",
        ),
    ],
)
def test_an_adjustment_says_what_it_does(adjustment, text):
    assert str(adjustment) == text


@pytest.mark.parametrize(
    ("adjustment", "overrides"),
    [
        (row(-5), False),
        (row(score=0), True),
        (Adjustment(decision="accept"), False),
        (Adjustment(decision="drop"), True),
        (row(file=Path()), True),
        (Adjustment(same_as="x"), True),
    ],
)
def test_only_a_penalty_or_a_bonus_leaves_the_work_as_it_is(adjustment, overrides):
    assert adjustment.overrides is overrides


def test_a_remark_follows_the_name_of_whom_it_is_about():
    assert str(Notice("is late.", "Jane")) == "Jane is late."
    assert str(Notice("All is well.")) == "All is well."
    assert str(Notice("Late:", listed=["Dick", "Jane"])) == "Late: Dick; Jane"


@pytest.mark.parametrize(
    ("adjustment", "words"),
    [
        (Adjustment(0, reason="Lateness excused"), ["points"]),
        (Adjustment(-5, decision="late"), ["late"]),
        (
            Adjustment(score=0, file=Path(), decision="excuse"),
            ["excuse", "score", "file"],
        ),
    ],
)
def test_only_its_columns_say_what_a_row_answers(adjustment, words):
    assert adjustment.words == words

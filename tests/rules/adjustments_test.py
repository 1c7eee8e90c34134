from pathlib import Path

import pytest

from kata.grading.entries.adjusted_score import (
    Adjustment,
    adjusted_score,
    adjusted_status,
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
    ("before", "rows", "after"),
    [
        ("graded", [], "graded"),
        ("graded", [row(-5)], "adjusted"),
        ("review", [], "review"),
        ("review", [row(-5)], "review"),
        ("review", [row(5)], "review"),
        ("review", [row(file=Path("war.py"))], "review"),
        ("review", [row(-5), row(0)], "adjusted"),
        ("not graded", [row(score=0)], "adjusted"),
    ],
)
def test_the_status_after_adjustments(before, rows, after):
    assert adjusted_status(before, rows) == after


@pytest.mark.parametrize(
    ("adjustment", "text"),
    [
        (Adjustment(-5, None, None, "Late"), "-5 points. Late"),
        (row(score=0), "Score set to 0."),
        (row(0), "Accepted as it is."),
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
        (row(0), True),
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
    ("reason", "settles", "is_about_lateness"),
    [
        ("", True, False),
        ("Lateness excused", False, True),
        ("Read it. Two days LATE", True, True),
        ("Related", True, False),
    ],
)
def test_excusing_lateness_settles_nothing_else(reason, settles, is_about_lateness):
    row = Adjustment(0, reason=reason)
    assert (row.settles_a_review, row.is_about_lateness) == (settles, is_about_lateness)
    assert ("Accepted" in str(row)) == settles

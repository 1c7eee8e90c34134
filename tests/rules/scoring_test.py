from dataclasses import replace

import pytest

from kata.author import Bug, Check
from kata.judge import scoring
from kata.judge.facts import CheckRun, Failure, Hunt
from kata.judge.scoring import BugResult, CheckResult
from kata.rubric import Rubric

WEIGHTS = {"code": 60, "tests": 40, "mutation": 0, "coverage": 0}
RUBRIC = Rubric(100, WEIGHTS, {"Card": 10, "Deck": 30, "Game": 60}, {})
BUG = Bug(print, "Card", None, "")
STATUSES = {"p": "pass", "f": "fail", "b": "blocked", "r": "review"}


def checks(letters):
    """One word for each class, and one letter for each of its checks."""
    return [
        CheckResult(Check(print, subject), STATUSES[letter])
        for subject, word in zip(RUBRIC.classes, letters.split(), strict=True)
        for letter in word
    ]


def bugs(letters):
    """Caught, missed or blocked."""
    return [
        BugResult(BUG, Hunt("", ["test"] if letter == "c" else []), letter == "b")
        for letter in letters
    ]


@pytest.mark.parametrize(
    ("letters", "share"),
    [
        ("pp p p", 1),
        ("pf p p", 0.95),
        ("p p pprb", 0.7),
        ("f f f", 0),
        # One class at fault blocks another: the floor.
        ("p pf pbbb", 0.5),
        ("p pr pbbb", 0.5),
        ("pf pb bb", 0.5),
        ("pf pb p", 0.8),
        # No floor for two classes at fault, for none, or if no other class suffers.
        ("pf pf b", 0.2),
        ("p p b", 0.4),
        ("p p fb", 0.4),
        # Nor for work that shows next to nothing.
        ("f b b", 0),
        ("pf b b", 0.05),
    ],
)
def test_the_share_of_the_code_marks(letters, share):
    marks = scoring.check_marks(checks(letters), RUBRIC)
    assert sum(each.points for each in marks) == pytest.approx(60 * share)
    assert sum(each.max_points for each in marks) == pytest.approx(60)


def test_the_floor_is_paid_to_the_checks_that_are_blocked():
    marks = scoring.check_marks(checks("pf pb bb"), RUBRIC)
    assert [round(each.points, 1) for each in marks] == [3, 0, 9, 3.6, 7.2, 7.2]


def test_a_check_has_its_weights_share_of_its_class():
    heavy = CheckResult(Check(print, "Game", weight=3), "fail")
    marks = scoring.check_marks([*checks("p p p"), heavy], RUBRIC)
    assert [*marks[2], *marks[3]] == pytest.approx([9, 9, 0, 27])


@pytest.mark.parametrize(
    ("letters", "share"),
    [
        ("cccc", 1),
        ("cmmm", 1 / 4),
        ("cccb", 1),
        ("ccmb", 2 / 3),
        # No more than a quarter of the bugs is left out.
        ("cbbb", 1 / 3),
        ("bbbb", 0),
    ],
)
def test_the_share_of_the_test_marks(letters, share):
    marks = scoring.bug_marks(bugs(letters), RUBRIC)
    assert sum(each.points for each in marks) == pytest.approx(40 * share)
    assert sum(each.max_points for each in marks) == pytest.approx(40)


def test_a_bug_has_its_weights_share():
    heavy = replace(bugs("b")[0], bug=replace(BUG, weight=6))
    marks = scoring.bug_marks([*bugs("cm"), heavy], RUBRIC)
    assert [each.max_points for each in marks] == pytest.approx(
        [40 / 6, 40 / 6, 80 / 3]
    )
    assert scoring.bug_marks([], RUBRIC) == []


def test_a_bug_that_was_never_tried_is_not_caught():
    assert not BugResult(None).caught


def test_unweighted_figures_are_no_part():
    points = scoring.points(checks("p p f"), bugs("cm"), {"mutation": 1}, RUBRIC)
    assert points == pytest.approx({"code": 24, "tests": 20})


@pytest.mark.parametrize(
    ("letters", "figures", "earned"),
    [
        ("c", {"mutation": 0.5, "coverage": 0.2}, [12.5, 5]),
        ("c", {}, [0, 0]),
        ("m", {"mutation": 1, "coverage": 1}, [0, 0]),
    ],
)
def test_weighted_figures_need_a_caught_bug(letters, figures, earned):
    rubric = replace(RUBRIC, weights=dict.fromkeys(WEIGHTS, 1))
    points = scoring.points(checks("p p p"), bugs(letters), figures, rubric)
    assert [points["mutation"], points["coverage"]] == earned


ROOT, FIRST = Check(min, "Card"), Check(max, "Card")
CHECK = Check(print, "Deck", needs=("unknown", "max"))
CRASH = Failure("crash")
EXPLAINED = Failure("crash", waits_for=["min"])


@pytest.mark.parametrize(
    ("run", "first", "expected"),
    [
        ({}, ["fail"], ["pass"]),
        ({"failure": CRASH}, ["pass"], ["fail", CRASH]),
        ({"failure": CRASH}, ["fail"], ["blocked", CRASH, FIRST]),
        ({"failure": CRASH}, ["blocked", CRASH, ROOT], ["blocked", CRASH, ROOT]),
        (
            {"failure": CRASH, "leans_on": "Card"},
            ["pass"],
            ["blocked", CRASH, None, "Card"],
        ),
        ({"failure": EXPLAINED}, ["pass"], ["blocked", EXPLAINED, ROOT]),
        ({"failure": Failure("review")}, ["fail"], ["review", Failure("review")]),
        (
            {"failure": Failure("broken check")},
            ["pass"],
            ["review", Failure("broken check")],
        ),
    ],
)
def test_the_status_of_a_check(run, first, expected):
    earlier = {"max": CheckResult(FIRST, *first), "min": CheckResult(ROOT, "fail")}
    result = scoring.check_result(CHECK, CheckRun("print", **run), earlier)
    assert result == CheckResult(CHECK, *expected)

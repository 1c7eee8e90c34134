from dataclasses import replace

import pytest

from kata.author import Bug, Check
from kata.course.rubric import Rubric
from kata.judge import scoring
from kata.judge.facts import BugRun, CheckRun, Failure, Owner, Place
from kata.judge.scoring import BugResult, CheckResult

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
        BugResult(BUG, BugRun("", "test" if letter == "c" else ""), letter == "b")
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


ROOT, FIRST = Check(min, "Deck.put"), Check(max, "Deck.get")
CHECK = Check(print, "Deck.deal", needs=("unknown", "max"), includes=("len",))
WRONG, REVIEW = Failure("expectation"), Failure("review", reached=["Deck.get"])
HERE = [Place("war.py", line, "", f"Deck.line_{line}") for line in (1, 2, 3)]
CRASH = Failure("crash", error="KeyError", chain=HERE)


def reaching(*names, **more):
    return Failure("expectation", reached=[*names], **more)


@pytest.mark.parametrize(
    ("failure", "first", "status", "root"),
    [
        (None, ["fail", WRONG], "pass", None),
        (reaching("Deck.get"), ["pass"], "fail", None),
        (reaching("Deck.get"), ["fail", WRONG], "blocked", FIRST),
        (
            reaching(story="No such name."),
            ["fail", reaching(story="No such name.")],
            "blocked",
            FIRST,
        ),
        (reaching(story="This."), ["fail", reaching(story="That.")], "fail", None),
        # It never met that fault, or it does not need that check.
        (reaching("Deck.deal"), ["fail", WRONG], "fail", None),
        (reaching("Deck.put"), ["fail", WRONG], "fail", None),
        (reaching("Deck.put"), ["blocked", WRONG, ROOT], "blocked", ROOT),
        (reaching("Deck.get"), ["blocked", WRONG, ROOT], "fail", None),
        (reaching(waits_for=["min"]), ["pass"], "blocked", ROOT),
        # Where the earlier check found the fault to be.
        (
            reaching("Deck.size"),
            ["fail", reaching(about="Deck.size")],
            "blocked",
            FIRST,
        ),
        (reaching("Deck.line_3"), ["fail", CRASH], "blocked", FIRST),
        (reaching("Deck.line_2"), ["fail", CRASH], "fail", None),
        (
            reaching("Card.get_suit.inner"),
            ["fail", reaching(owner=Owner("Card", False, []))],
            "blocked",
            FIRST,
        ),
        (REVIEW, ["fail", WRONG], "review", None),
        (Failure("broken check"), ["pass"], "review", None),
    ],
)
def test_a_failure_is_put_down_only_to_a_fault_that_it_met(
    failure, first, status, root
):
    earlier = {
        "min": CheckResult(ROOT, "fail", WRONG),
        "max": CheckResult(FIRST, *first),
    }
    result = scoring.check_result(CHECK, CheckRun("print", failure), earlier)
    assert result == CheckResult(CHECK, status, failure, root)


@pytest.mark.parametrize(
    ("earlier", "failure", "status"),
    [
        (["fail", CRASH], CRASH, "blocked"),
        (["fail", CRASH], replace(CRASH, message="another"), "fail"),
        (["fail", WRONG], WRONG, "fail"),
        (["pass"], CRASH, "fail"),
    ],
)
def test_one_crash_is_told_once(earlier, failure, status):
    results = {"min": CheckResult(ROOT, *earlier)}
    assert scoring.check_result(CHECK, CheckRun("", failure), results).status == status


@pytest.mark.parametrize(
    ("included", "failure", "status"),
    [
        (["pass"], None, "pass"),
        (["fail", WRONG], None, "blocked"),
        (["fail", WRONG], reaching("Game.start"), "blocked"),
    ],
)
def test_a_check_whose_sentence_is_untrue_earns_nothing(included, failure, status):
    earlier = {"len": CheckResult(Check(len, "Game.start"), *included)}
    assert scoring.check_result(CHECK, CheckRun("", failure), earlier).status == status


def test_a_check_may_lean_on_a_broken_class():
    result = scoring.check_result(CHECK, CheckRun("", CRASH, "Card"), {})
    assert result == CheckResult(CHECK, "blocked", CRASH, None, "Card")


@pytest.mark.parametrize(
    ("lines", "waits_for", "status"),
    [
        ((7, 7), ["war"], "blocked"),
        ((7, 8), ["war"], "fail"),
        ((7, 7), ["deal"], "fail"),
        ((0, 0), ["war"], "fail"),
    ],
)
def test_two_fouls_at_one_line_with_one_explanation_are_one(lines, waits_for, status):
    first, second = (Place("war.py", line, "") if line else None for line in lines)
    told = Failure("expectation", "One", waits_for=["war"], at=first)
    earlier = {"print": CheckResult(Check(print, "Game"), "fail", told)}
    run = CheckRun(
        "repr", Failure("expectation", "Two", waits_for=waits_for, at=second)
    )
    assert scoring.check_result(Check(repr, "Game"), run, earlier).status == status


def test_a_check_that_passes_keeps_what_it_reached():
    run = CheckRun("print", reached=["Deck.get"])
    assert scoring.check_result(Check(print, "Deck"), run, {}).reached == ["Deck.get"]


@pytest.mark.parametrize(
    ("catches", "missed", "is_few"),
    [
        (["abcd"], 0, True),
        (["abcc"], 0, False),
        (["abcd", "e", "f", "g"], 0, True),
        (["abcd", "e", "f", "g", "h"], 0, False),
        (["abcd"], 11, True),
        (["abcd"], 12, False),
    ],
)
def test_few_assertions_over_many_methods(catches, missed, is_few):
    """Each word is an assertion, and each letter the method of a bug that it catches."""
    results = [
        BugResult(replace(BUG, about=method), BugRun("", "test", assertion=word))
        for word in catches
        for method in word
    ]
    results += [BugResult(BUG)] * missed
    assert scoring.rests_on_few_assertions(results) == is_few


@pytest.mark.parametrize(
    ("about", "chain", "status"),
    [("Card", [], "blocked"), ("Deck", [], "fail"), ("Deck", HERE, "blocked")],
)
def test_one_error_in_two_classes_is_one_fault_only_at_one_line(about, chain, status):
    crash = Failure("crash", error="TypeError", chain=chain)
    earlier = {"print": CheckResult(Check(print, "Card"), "fail", crash)}
    result = scoring.check_result(Check(repr, about), CheckRun("repr", crash), earlier)
    assert result.status == status

"""What is concluded about a student's test, rule by rule."""

from dataclasses import replace

import pytest

from kata.judge import conclusions
from kata.judge.conclusions import conclusion_on
from kata.judge.facts import CorrectRun, Failure, Owner, Place, TriedTest, Value
from kata.war.correct_programs import CORRECT_PROGRAMS

CHOICES = [program.choice for program in CORRECT_PROGRAMS]
SHOWN, UNSHOWN = (next(c for c in CHOICES if word in c) for word in ("wording", "size"))
FREE = next(choice for choice in CHOICES if "filled" in choice)
IN_THE_PROGRAM = Place("war.py", 1, "")


def at(line=5, *deeper, kind="assertion", seen=(), **details):
    chain = [Place("war_test.py", line, ""), *deeper]
    values = [Value("", shown, kind_) for shown, kind_ in seen]
    return Failure(kind, chain=chain, values=values, **details)


def crash(error, line=5, *deeper, **details):
    return at(line, *deeper, kind="crash", error=error, **details)


def lacking(name, cls="Card", is_builtin=False):
    return crash(
        "AttributeError", name=name, owner=Owner(cls, is_builtin, ["get_value"])
    )


FAILS, STUB = at(), at(5, IN_THE_PROGRAM, kind="stub")
REFUSED = crash("TypeError", message="Game.play_round() missing 2")
ENDLESS = at(kind="limit")
ON_ALL, ON_NONE = {"": None, SHOWN: None}, {"": FAILS, SHOWN: FAILS}


FLAGS = ("has_smell", "has_passed", "is_vouched_for")


def tried_on(correct_runs, failure=None, reached=("Deck.get",), **more):
    runs = [CorrectRun(*each) for each in correct_runs.items()]
    return TriedTest("test_it", at().chain[0], [*reached], failure, runs, **more)


def concluded(failure, correct_runs, faulty=(), **more):
    flags = {key: more.pop(key) for key in FLAGS if key in more}
    return conclusion_on(tried_on(correct_runs, failure, **more), faulty, **flags)


def open_(base, choice, **more):
    return base._replace(choice=choice, **more)


WHOLE = {"reached": ["Game.start"]}
UNKNOWN_KEYWORD = crash("TypeError", message="f() got an unexpected keyword argument")
BROKEN = {"faulty": ["Deck.get"]}
ONE_LIST = {"seen": [("[]", "list")] * 2, "values_are_one_object": True}


@pytest.mark.parametrize(
    ("failure", "correct_runs", "more", "expected"),
    [
        # The test's own text.
        (STUB, ON_ALL, {"has_smell": True}, conclusions.FLAWED),
        (Failure("missing fixture"), {}, {}, conclusions.FLAWED),
        (crash("NameError"), {}, {}, conclusions.FLAWED),
        (crash("NameError", 5, IN_THE_PROGRAM), {}, {}, conclusions.UNTRIED),
        (lacking("get_vale"), {}, {}, conclusions.FLAWED),
        (lacking("get_name"), {}, {}, conclusions.UNWRITTEN),
        (lacking("get_suit"), {}, {}, conclusions.UNWRITTEN),
        (lacking("get_value"), {}, {}, conclusions.UNWRITTEN),
        (at(seen=[("", "method")]), {}, {}, conclusions.FLAWED),
        (
            replace(FAILS, values=[Value("p.count()", "", "method")]),
            {},
            {},
            conclusions.UNTRIED,
        ),
        (at(**ONE_LIST), {}, {}, conclusions.FLAWED),
        (at(seen=ONE_LIST["seen"]), {}, {}, conclusions.UNTRIED),
        (at(values_are_one_object=True), {}, {}, conclusions.UNTRIED),
        # Other tests, and luck.
        (FAILS, ON_ALL, {"shares_state": True}, conclusions.SHARES_STATE),
        (FAILS, ON_ALL, {"is_unlucky": True}, conclusions.UNLUCKY),
        (FAILS, ON_ALL, {"is_unlucky": True} | BROKEN, conclusions.GOOD),
        (FAILS, ON_ALL, {"goes_by_chance": True}, conclusions.GOOD),
        (FAILS, {}, WHOLE, conclusions.UNTRIED),
        (FAILS, {}, WHOLE | {"goes_by_chance": True}, conclusions.LEFT_TO_CHANCE),
        (
            FAILS,
            {},
            WHOLE | {"goes_by_chance": True, "faulty": ["Game.start"]},
            conclusions.UNTRIED,
        ),
        # No correct program can run it.
        (FAILS, {}, {"is_vouched_for": True}, conclusions.UNDECIDED),
        (REFUSED, {}, {"is_vouched_for": True}, conclusions.UNWRITTEN),
        (UNKNOWN_KEYWORD, {"": UNKNOWN_KEYWORD}, {}, conclusions.UNWRITTEN),
        (Failure("exit"), {}, {}, conclusions.UNTRIED),
        (STUB, {}, {}, conclusions.UNWRITTEN),
        (lacking("x", "list", True), {}, {}, conclusions.UNTRIED),
        (STUB, {"": REFUSED}, {}, conclusions.UNWRITTEN),
        (lacking("compare"), ON_NONE, {}, conclusions.WRONG),
        (at(6), {"": crash("TypeError")}, {}, conclusions.UNTRIED),
        (
            at(6),
            {"": crash("TypeError", 5, Place("war.py", 9, ""))},
            {},
            conclusions.UNTRIED,
        ),
        (Failure("exit"), {"": crash("TypeError")}, {}, conclusions.UNTRIED),
        (FAILS, {"": Failure("crash", error="TypeError")}, {}, conclusions.UNTRIED),
        (FAILS, {"": ENDLESS}, {}, conclusions.UNTRIED),
        # No correct program passes it.
        (FAILS, ON_NONE, BROKEN, conclusions.WRONG),
        (REFUSED, {"": REFUSED}, {}, conclusions.WRONG),
        (at(4), {"": REFUSED}, {}, conclusions.WRONG),
        (FAILS, {"": crash("TypeError")}, {}, conclusions.WRONG),
        (at(6), {"": crash("ValueError")}, {}, conclusions.WRONG),
        (at(6), {"": crash("TypeError"), SHOWN: FAILS}, {}, conclusions.WRONG),
        (FAILS, {"": lacking("x", "list", True)}, {}, conclusions.WRONG),
        (ENDLESS, {"": ENDLESS}, {}, conclusions.WRONG),
        (FAILS, {"": FAILS, UNSHOWN: at(6)}, {}, conclusions.WRONG),
        (FAILS, {"": FAILS, FREE: at(5, IN_THE_PROGRAM)}, {}, conclusions.WRONG),
        (
            FAILS,
            {"": at(seen=[("[1]", "list")]), FREE: at(seen=[("[2]", "list")])},
            {},
            conclusions.WRONG,
        ),
        (
            FAILS,
            {"": at(seen=[("1", "int")] * 2), FREE: at(seen=[("2", "int")] * 2)},
            {},
            conclusions.WRONG,
        ),
        # The code is at fault.
        (FAILS, ON_ALL, {}, conclusions.GOOD),
        (FAILS, ON_ALL, {"passes_alone": True}, conclusions.LEFT_BEHIND),
        (STUB, {"": None, SHOWN: FAILS}, {}, conclusions.UNFINISHED),
        (
            crash("TypeError", 5, IN_THE_PROGRAM),
            {"": None, SHOWN: FAILS},
            {},
            conclusions.UNFINISHED,
        ),
        (
            crash("ValueError", 5, IN_THE_PROGRAM),
            {"": FAILS, UNSHOWN: None},
            {},
            open_(conclusions.CHOOSES, UNSHOWN),
        ),
        (
            crash("TypeError"),
            {"": FAILS, UNSHOWN: None},
            {},
            open_(conclusions.CHOOSES, UNSHOWN),
        ),
        (STUB, {"": FAILS, SHOWN: None}, {}, open_(conclusions.RESTS_ON, SHOWN)),
        (
            FAILS,
            {"": None, UNSHOWN: FAILS},
            BROKEN,
            open_(conclusions.RESTS_ON, UNSHOWN),
        ),
        # The rules leave it open.
        (
            FAILS,
            {"": None, SHOWN: FAILS},
            {},
            open_(conclusions.CHOOSES, SHOWN, is_good_red=True),
        ),
        (FAILS, {"": FAILS, UNSHOWN: None}, {}, open_(conclusions.CHOOSES, UNSHOWN)),
        (FAILS, {"": FAILS, FREE: at(6)}, {}, open_(conclusions.CHOOSES, FREE)),
        (
            FAILS,
            {"": at(seen=[("1", "int")]), FREE: at(seen=[("2", "int")])},
            {},
            open_(conclusions.CHOOSES, FREE),
        ),
        (
            FAILS,
            {"": at(seen=[("a", "str")]), FREE: at(seen=[("b", "str")])},
            {},
            open_(conclusions.CHOOSES, FREE),
        ),
        (
            FAILS,
            {"": FAILS, SHOWN: None},
            {"has_passed": True},
            open_(conclusions.OUTGROWN, SHOWN),
        ),
    ],
)
def test_the_first_rule_that_fits_decides(failure, correct_runs, more, expected):
    assert concluded(failure, correct_runs, **more) == expected


@pytest.mark.parametrize(
    ("correct_runs", "is_a_mistake", "choice"),
    [
        (ON_NONE, True, ""),
        (ON_ALL, False, ""),
        ({}, False, ""),
        ({"": crash("TypeError")}, False, ""),
        ({"": ENDLESS}, False, ""),
        ({"": None, SHOWN: FAILS}, False, ""),
        ({"": FAILS, UNSHOWN: None}, False, UNSHOWN),
        ({"": crash("TypeError"), FREE: crash("TypeError", 6)}, False, ""),
    ],
)
def test_a_passing_test_may_expect_a_mistake_or_ask_for_more(
    correct_runs, is_a_mistake, choice
):
    assert conclusions.expects_a_mistake(tried_on(correct_runs)) == is_a_mistake
    assert conclusions.asks_for_more(tried_on(correct_runs)) == choice


CONCLUSIONS = [
    each
    for each in vars(conclusions).values()
    if isinstance(each, conclusions.Conclusion)
]


@pytest.mark.parametrize("each", CONCLUSIONS)
def test_a_sentence_never_contradicts_its_task(each):
    said = each._replace(choice="CHOICE").sentence("test_it")
    assert "{" not in said
    assert said.startswith("test_it") == ("{name}" in each.said)
    assert ("CHOICE" in said) == ("leave open" in said)
    assert not (each.task == "mend test" and (each.is_good_red or "good" in said))
    assert not (each.task == "mend code" and "at fault" in said)

"""The verdict on a student's test, row by row."""

from dataclasses import replace

import pytest

from kata.judge import ruling
from kata.judge.facts import CorrectRun, Failure, Owner, Place, TriedTest, Value
from kata.judge.ruling import ruling_on
from kata.war.correct_programs import CORRECT_PROGRAMS

CHOICES = [reading.choice for reading in CORRECT_PROGRAMS]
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


def verdict(failure, correct_runs, faulty=(), **more):
    flags = {key: more.pop(key) for key in FLAGS if key in more}
    reached = more.pop("reached", ["Deck.get"])
    cells = [CorrectRun(*each) for each in correct_runs.items()]
    row = TriedTest("test_it", at().chain[0], reached, failure, cells, **more)
    return ruling_on(row, faulty, **flags)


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
        (STUB, ON_ALL, {"has_smell": True}, ruling.FLAWED),
        (Failure("missing fixture"), {}, {}, ruling.FLAWED),
        (crash("NameError"), {}, {}, ruling.FLAWED),
        (crash("NameError", 5, IN_THE_PROGRAM), {}, {}, ruling.UNTRIED),
        (lacking("get_vale"), {}, {}, ruling.FLAWED),
        (lacking("get_name"), {}, {}, ruling.UNWRITTEN),
        (lacking("get_suit"), {}, {}, ruling.UNWRITTEN),
        (lacking("get_value"), {}, {}, ruling.UNWRITTEN),
        (at(seen=[("", "method")]), {}, {}, ruling.FLAWED),
        (
            replace(FAILS, values=[Value("p.count()", "", "method")]),
            {},
            {},
            ruling.UNTRIED,
        ),
        (at(**ONE_LIST), {}, {}, ruling.FLAWED),
        (at(seen=ONE_LIST["seen"]), {}, {}, ruling.UNTRIED),
        (at(values_are_one_object=True), {}, {}, ruling.UNTRIED),
        # Other tests, and luck.
        (FAILS, ON_ALL, {"shares_state": True}, ruling.SHARES_STATE),
        (FAILS, ON_ALL, {"is_unlucky": True}, ruling.UNLUCKY),
        (FAILS, ON_ALL, {"is_unlucky": True} | BROKEN, ruling.GOOD),
        (FAILS, ON_ALL, {"goes_by_chance": True}, ruling.GOOD),
        (FAILS, {}, WHOLE, ruling.UNTRIED),
        (FAILS, {}, WHOLE | {"goes_by_chance": True}, ruling.LEFT_TO_CHANCE),
        (
            FAILS,
            {},
            WHOLE | {"goes_by_chance": True, "faulty": ["Game.start"]},
            ruling.UNTRIED,
        ),
        # The readings cannot run it.
        (FAILS, {}, {"is_vouched_for": True}, ruling.UNDECIDED),
        (REFUSED, {}, {"is_vouched_for": True}, ruling.UNWRITTEN),
        (UNKNOWN_KEYWORD, {"": UNKNOWN_KEYWORD}, {}, ruling.UNWRITTEN),
        (Failure("exit"), {}, {}, ruling.UNTRIED),
        (STUB, {}, {}, ruling.UNWRITTEN),
        (lacking("x", "list", True), {}, {}, ruling.UNTRIED),
        (STUB, {"": REFUSED}, {}, ruling.UNWRITTEN),
        (lacking("compare"), ON_NONE, {}, ruling.WRONG),
        (at(6), {"": crash("TypeError")}, {}, ruling.UNTRIED),
        (
            at(6),
            {"": crash("TypeError", 5, Place("war.py", 9, ""))},
            {},
            ruling.UNTRIED,
        ),
        (Failure("exit"), {"": crash("TypeError")}, {}, ruling.UNTRIED),
        (FAILS, {"": Failure("crash", error="TypeError")}, {}, ruling.UNTRIED),
        (FAILS, {"": ENDLESS}, {}, ruling.UNTRIED),
        # No reading passes it.
        (FAILS, ON_NONE, BROKEN, ruling.WRONG),
        (REFUSED, {"": REFUSED}, {}, ruling.WRONG),
        (at(4), {"": REFUSED}, {}, ruling.WRONG),
        (FAILS, {"": crash("TypeError")}, {}, ruling.WRONG),
        (at(6), {"": crash("ValueError")}, {}, ruling.WRONG),
        (at(6), {"": crash("TypeError"), SHOWN: FAILS}, {}, ruling.WRONG),
        (FAILS, {"": lacking("x", "list", True)}, {}, ruling.WRONG),
        (ENDLESS, {"": ENDLESS}, {}, ruling.WRONG),
        (FAILS, {"": FAILS, UNSHOWN: at(6)}, {}, ruling.WRONG),
        (FAILS, {"": FAILS, FREE: at(5, IN_THE_PROGRAM)}, {}, ruling.WRONG),
        (
            FAILS,
            {"": at(seen=[("[1]", "list")]), FREE: at(seen=[("[2]", "list")])},
            {},
            ruling.WRONG,
        ),
        (
            FAILS,
            {"": at(seen=[("1", "int")] * 2), FREE: at(seen=[("2", "int")] * 2)},
            {},
            ruling.WRONG,
        ),
        # The code is at fault.
        (FAILS, ON_ALL, {}, ruling.GOOD),
        (FAILS, ON_ALL, {"passes_alone": True}, ruling.LEFT_BEHIND),
        (STUB, {"": None, SHOWN: FAILS}, {}, ruling.UNFINISHED),
        (STUB, {"": FAILS, SHOWN: None}, {}, open_(ruling.RESTS_ON, SHOWN)),
        (FAILS, {"": None, UNSHOWN: FAILS}, BROKEN, open_(ruling.RESTS_ON, UNSHOWN)),
        # The rules leave it open.
        (
            FAILS,
            {"": None, SHOWN: FAILS},
            {},
            open_(ruling.CHOOSES, SHOWN, is_good_red=True),
        ),
        (FAILS, {"": FAILS, UNSHOWN: None}, {}, open_(ruling.CHOOSES, UNSHOWN)),
        (FAILS, {"": FAILS, FREE: at(6)}, {}, open_(ruling.CHOOSES, FREE)),
        (
            FAILS,
            {"": at(seen=[("1", "int")]), FREE: at(seen=[("2", "int")])},
            {},
            open_(ruling.CHOOSES, FREE),
        ),
        (
            FAILS,
            {"": at(seen=[("a", "str")]), FREE: at(seen=[("b", "str")])},
            {},
            open_(ruling.CHOOSES, FREE),
        ),
        (
            FAILS,
            {"": FAILS, SHOWN: None},
            {"has_passed": True},
            open_(ruling.OUTGROWN, SHOWN),
        ),
        # It passes.
        (None, ON_NONE, BROKEN, ruling.PINS_A_BUG),
        (None, ON_NONE, {}, None),
        (None, ON_ALL, BROKEN, None),
        (None, {}, BROKEN, None),
        (None, {"": crash("TypeError")}, BROKEN, None),
        (None, {"": ENDLESS}, BROKEN, None),
        (None, {"": None, SHOWN: FAILS}, {}, None),
        (None, {"": FAILS, UNSHOWN: None}, BROKEN, open_(ruling.ASKS_MORE, UNSHOWN)),
        (None, {"": crash("TypeError"), FREE: crash("TypeError", 6)}, {}, None),
    ],
)
def test_the_first_row_that_fits_decides(failure, correct_runs, more, expected):
    assert verdict(failure, correct_runs, **more) == expected


RULINGS = [each for each in vars(ruling).values() if isinstance(each, ruling.Ruling)]


@pytest.mark.parametrize("each", RULINGS)
def test_a_sentence_never_contradicts_its_task(each):
    said = each._replace(choice="CHOICE").sentence("test_it")
    assert "{" not in said
    assert said.startswith("test_it") == ("{name}" in each.said)
    assert ("CHOICE" in said) == ("leave open" in said)
    assert not (each.task == "mend test" and (each.is_good_red or "good" in said))
    assert not (each.task == "mend code" and "at fault" in said)

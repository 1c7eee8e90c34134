"""What can be concluded about a student's test, each with its sentence and its task."""

from collections.abc import Collection
from difflib import get_close_matches
from typing import Literal, NamedTuple

from kata.common.text import shorten
from kata.judge.facts import Failure, TriedTest
from kata.war.correct_programs import CORRECT_PROGRAMS
from kata.war.promised_names import PROMISED_NAMES, WHOLE_GAME

_SHOWN = {program.choice for program in CORRECT_PROGRAMS if program.is_shown}
_FREE = {program.choice for program in CORRECT_PROGRAMS if program.is_free}
# Code that raises one of these is not just doing it in another way.
_NEVER_MEANT = ("TypeError", "AttributeError", "NameError")


class Conclusion(NamedTuple):
    task: Literal["mend code", "mend test", "check test"]
    # It may name the test and the choice.
    said: str
    next: str
    # The test fails for want of code, which is the red that a student should want.
    is_good_red: bool = False
    choice: str = ""

    @property
    def points_at_the_test(self) -> bool:
        return self.task != "mend code" or bool(self.choice and not self.is_good_red)

    def sentence(self, test: str) -> str:
        return self.said.format(name=shorten(test, _LONGEST_NAME), choice=self.choice)


_LONGEST_NAME = 50
_OPEN = "The rules leave open {choice}."
_ON_ALL = "on every correct program that we tried"
FLAWED = Conclusion("mend test", "", "mend the test.")
SHARES_STATE = Conclusion(
    "mend test",
    "It passes by itself. After the tests above it, it fails on a correct program too: "
    "they share something that they change.",
    "let each test make its own objects.",
)
UNLUCKY = Conclusion(
    "mend test",
    "It depends on luck: with other random numbers it passes.",
    "assert something that holds every time.",
)
LEFT_TO_CHANCE = Conclusion(
    "mend test",
    "The run was still left to chance: with other random numbers it goes another way.",
    "take the chance out before the call that you test.",
)
UNDECIDED = Conclusion(
    "check test",
    "Our checks pass on all the code that this test reached. Nothing shows whether the "
    "test or the code is at fault.",
    "check what the test sets up, and what it expects. If it asks for something new of "
    "your own, write that.",
)
UNTRIED = Conclusion("mend code", "", "make it pass, if it asks for what you mean.")
UNWRITTEN = Conclusion(
    "mend code", "", "write what is missing, if the test is as you mean.", True
)
WRONG = Conclusion(
    "mend test",
    f"The test is at fault: it fails {_ON_ALL}.",
    "mend the test: what it sets up, or what it expects.",
)
GOOD = Conclusion(
    "mend code", f"Your test is good: it passes {_ON_ALL}.", "make it pass.", True
)
LEFT_BEHIND = GOOD._replace(
    said="It passes by itself, but not after the tests above it. Your code keeps or "
    "changes something that they share, such as a list that it was given."
)
UNFINISHED = Conclusion(
    "mend code", "A correct program can pass your test.", GOOD.next, True
)
RESTS_ON = UNFINISHED._replace(said=f"{UNFINISHED.said} Not all do. {_OPEN}")
CHOOSES = Conclusion(
    "mend code",
    f"{_OPEN} This test asks for one way, and your code has another.",
    "make the code work that way, if you want it to. Otherwise change the test.",
)
OUTGROWN = Conclusion(
    "mend test",
    CHOOSES.said,
    "change the test, which asks for more than the rules do. Or undo your change.",
)
EXPECTS_A_MISTAKE = Conclusion(
    "mend test",
    f"{{name}} passes, but it fails {_ON_ALL}. It expects what the mistake gives.",
    "mend that test and see it fail. Then mend the code.",
)


def conclusion_on(
    tried: TriedTest,
    faulty: Collection[str],
    is_vouched_for: bool = False,
    has_smell: bool = False,
    has_passed: bool = False,
) -> Conclusion:
    """Take a failing test. The first rule that fits decides.

    `faulty` holds the methods whose checks fail. A test `is_vouched_for` if our checks
    pass on all the code that it reached.
    """
    failure = tried.failure
    assert failure
    met_a_fault = not set(faulty).isdisjoint(tried.reached)
    if has_smell or _is_a_slip(failure, tried.place.file):
        return FLAWED
    if tried.shares_state:
        return SHARES_STATE
    if tried.goes_by_chance and WHOLE_GAME in tried.reached and not met_a_fault:
        return LEFT_TO_CHANCE
    if tried.is_unlucky and not met_a_fault:
        return UNLUCKY
    if _no_correct_program_can_run(tried):
        if _lacks_something(failure):
            return UNWRITTEN
        return UNDECIDED if is_vouched_for else UNTRIED
    choices = _choices(tried)
    fails_on_our_solution = tried.correct_runs[0].failure
    if fails_on_our_solution and not choices:
        # A parameter that no program has may be the start of a feature of their own.
        return UNWRITTEN if "unexpected keyword" in failure.message else WRONG
    if not choices:
        return LEFT_BEHIND if tried.passes_alone else GOOD
    unshown = [choice for choice in choices if choice not in _SHOWN]
    is_inside = any(place.file != tried.place.file for place in failure.chain)
    has_crashed = is_inside and failure.error in _NEVER_MEANT
    if met_a_fault or has_crashed or failure.kind == "stub":
        named = choices if fails_on_our_solution else unshown
        return RESTS_ON._replace(choice=named[0]) if named else UNFINISHED
    if has_passed:
        return OUTGROWN._replace(choice=choices[0])
    return CHOOSES._replace(choice=choices[0], is_good_red=not unshown)


def expects_a_mistake(tried: TriedTest) -> bool:
    """Take a passing test that reached a faulty method."""
    if _no_correct_program_can_run(tried) or _choices(tried):
        return False
    return bool(tried.correct_runs[0].failure)


def asks_for_more(tried: TriedTest) -> str:
    """Take a passing test. Return a choice that it rests on, and that no lesson shows."""
    if _no_correct_program_can_run(tried):
        return ""
    return next((choice for choice in _choices(tried) if choice not in _SHOWN), "")


def _lacks_something(failure: Failure) -> bool:
    """Whether their program has no such name, parameter or body yet."""
    if failure.owner:
        return not failure.owner.is_builtin
    return failure.kind == "stub" or bool(failure.miscalled)


def _choices(tried: TriedTest) -> list[str]:
    """Return the open questions on which the test's result depends.

    The last of ours comes first. It is about the class that the test is of, where an earlier
    one may only upset the test's set-up.
    """
    usual = tried.correct_runs[0].failure
    return [
        run.choice
        for run in reversed(tried.correct_runs)
        if _seen(run.failure, run.choice) != _seen(usual, run.choice)
    ]


def _seen(failure: Failure | None, choice: str) -> object:
    """Where no list of answers is complete, failing in another way shows that one counts."""
    if failure is None or choice not in _FREE:
        return bool(failure)
    values = [
        value.shown for value in failure.values if value.type_name in ("int", "str")
    ]
    return failure.chain[:1], values if len(failure.values) == 1 else []


def _no_correct_program_can_run(tried: TriedTest) -> bool:
    """Whether each refuses a call that their program takes, or is too slow for the test."""
    return all(_cannot_run(each.failure, tried.failure) for each in tried.correct_runs)


def _cannot_run(there: Failure | None, own: Failure | None) -> bool:
    if there is None:
        return False
    if there.kind == "limit":
        return own is None or own.kind != "limit"
    return there.error == "TypeError" and not _stops_alike(own, there)


def _stops_alike(own: Failure | None, other: Failure) -> bool:
    """Whether their program gets no further than that line, and is not merely unwritten."""
    if own is None or not own.chain:
        return False
    line = own.chain[0].line
    if other.miscalled and not own.miscalled:  # Theirs took that call.
        line += 1
    return any(line <= place.line for place in other.chain[:1])


def _is_a_slip(failure: Failure, file: str) -> bool:
    """Whether the failure is in the test's own words, whatever the program."""
    if failure.kind == "missing fixture":
        return True
    if not failure.chain or failure.chain[-1].file != file:
        return False
    if failure.owner and failure.name not in PROMISED_NAMES:
        known = failure.owner.attributes
        return bool(get_close_matches(failure.name, known, cutoff=0.8))
    kinds = [value.type_name for value in failure.values]
    is_alias = failure.values_are_one_object and kinds == ["list", "list"]
    # If a call gave a method, it is their code that left the brackets out.
    is_uncalled = any(
        value.type_name == "method" and not value.code.endswith(")")
        for value in failure.values
    )
    return failure.error == "NameError" or is_alias or is_uncalled

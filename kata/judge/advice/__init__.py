"""Advice on refactoring. It reads a student's code, and never runs it.

Each kind of advice has a module here, with a short function for each rule.
"""

from collections import Counter, defaultdict

from kata.judge.advice import (  # noqa: F401  Importing a module adds its rules.
    global_state,
    names,
    prints_and_decides,
    reaches_inside,
    repeated,
    simpler,
    simpler_loops,
    too_much,
    unnamed_number,
    unused,
    written_again,
)
from kata.judge.advice.rules import RULES, Advice
from kata.judge.advice.their_code import TheirCode
from kata.judge.syntax import nodes_in
from kata.submission import Submission

__all__ = ["Advice", "advice_on"]

# A habit matters more than a slip, so each further place adds to a rule's worth.
_FOR_EACH_PLACE, _MOST_PLACES = 6, 5
# What is left of its worth, for each better piece of the same kind or on the same function.
_SAME_KIND, _SAME_FUNCTION = 0.5, 0.8
_MOST_OF_A_RULE = 30
# Some rules slow down as a program grows. This is three times the finished course's.
_MOST_NODES = 5000


def advice_on(submission: Submission) -> list[Advice]:
    """Return the best first."""
    code, worths = TheirCode(submission), {}
    if sum(len(nodes_in(each.node)) for each in code.program) > _MOST_NODES:
        return []
    try:
        for rule in RULES:
            found = sorted(rule.find(code), key=lambda each: -each.extra_worth)
            habit = _FOR_EACH_PLACE * min(len(found) - 1, _MOST_PLACES)
            for each in found[:_MOST_OF_A_RULE]:
                worths[Advice(rule, each)] = rule.worth + each.extra_worth + habit
    except RecursionError:  # An expression is too deep to read.
        return []
    dead = {
        a.found.place.function: a
        for a in worths
        if a.rule.find is unused.unused_function
    }
    # What should be deleted needs no tidying.
    return [a for a in _varied(worths) if dead.get(a.found.place.function, a) is a]


def _varied(worths: dict[Advice, int]) -> list[Advice]:
    """The first three should say three different things."""
    kinds: Counter[str] = Counter()
    kinds_on: dict[str, set[str]] = defaultdict(set)
    left = {}
    for advice in sorted(worths, key=lambda each: -worths[each]):
        kind, function = advice.rule.kind, advice.found.place.function
        left[advice] = worths[advice] * _SAME_KIND ** kinds[kind]
        left[advice] *= _SAME_FUNCTION ** len(kinds_on[function] - {kind})
        kinds[kind] += 1
        kinds_on[function].add(kind)
    return sorted(left, key=lambda each: -left[each])

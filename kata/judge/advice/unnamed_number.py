"""A number that is a rule, and has no name."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from kata.judge.advice.rules import Found, rule
from kata.judge.advice.their_code import TheirCode, owner_of
from kata.judge.outline import Definition
from kata.judge.syntax import every, lines_of
from kata.war.design import NAMES_OF_NUMBERS, PACK, PACK_NUMBERS

# Smaller numbers, such as the 2 of a half, explain themselves.
_SMALLEST = 3
_MOST_UNNAMED = 2


@rule("unnamed number", "name a number", worth=38)
def bare_number(code: TheirCode) -> Iterator[Found]:
    """A name says what a number means, and gives you one place to change it."""
    uses = defaultdict(list)
    limits_in = {each.name: _limits_in(each) for each in code.program}
    # A number that is returned is a code, which another rule would have replaced.
    returned = {
        getattr(each.value, "value", None)
        for _, each in code.in_the_program(ast.Return)
    }
    for function in code.program:
        ends = set(_ends_of_counts_from_one(function))
        for number, node in _numbers_in(function):
            if number not in returned:
                uses[function.source, number, node in ends].append((function, node))
    for (_, number, is_one_more), places in uses.items():
        limits = [(each, node) for each, node in places if node in limits_in[each.name]]
        if limits or len(places) > _MOST_UNNAMED:
            function, node = (limits or places)[0]
            meant = number - 1 if is_one_more else number
            yield Found(
                function.place(node),
                f"The number {number} has no name, at {lines_of(n for _, n in places)}.",
                _what_to_do(meant, " + 1" if is_one_more else "", code),
                about=str(meant),
                amount=len(places),
                extra_worth=min(3 * len(places), 12)
                + (8 if meant in NAMES_OF_NUMBERS else 0),
            )


def _ends_of_counts_from_one(function: Definition) -> Iterator[ast.expr]:
    """The 26 of `range(1, 26)` means 25."""
    for node in every(ast.Call, function.body):
        match node:
            case ast.Call(ast.Name("range"), [ast.Constant(1), end]):
                yield end


def _numbers_in(function: Definition) -> Iterator[tuple[int, ast.Constant]]:
    indexes = [each.slice for each in every(ast.Subscript, function.body)]
    in_indexes = set(every(ast.Constant, indexes))
    for node in every(ast.Constant, function.body):
        match node:
            case ast.Constant(int(number)) if (
                number >= _SMALLEST and node not in in_indexes
            ):
                if owner_of(function) not in PACK and number not in PACK_NUMBERS:
                    yield number, node


def _limits_in(function: Definition) -> set[ast.expr]:
    """Return all that it compares with, or counts up to."""
    found = set()
    for node in every(ast.expr, function.body):
        match node:
            case ast.Compare(left, _, others):
                found.update([left, *others])
            case ast.Call(ast.Name("range"), limits):
                found.update(limits)
    return found


def _what_to_do(number: int, more: str, code: TheirCode) -> str:
    for _, statement in code.top_level:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Constant(value)) if value == number:
                if name.isupper():
                    return f"write your `{name}{more}` wherever that is what it means."
    name = NAMES_OF_NUMBERS.get(number, "SOME_NAME")
    return (
        f"put a name such as `{name} = {number}` at the top of the file. Write "
        f"`{name}{more}` wherever that is what it means."
    )

"""A number that is a rule, and has no name."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from kata.judge.advice.rules import Found, rule
from kata.judge.advice.syntax import every, lines_of
from kata.judge.advice.their_code import TheirCode, owner_of
from kata.judge.outline import Definition
from kata.war.design import NAMES_OF_NUMBERS, PACK, PACK_NUMBERS

# Smaller numbers, such as the 2 of a half, explain themselves.
_SMALLEST = 3
_MOST_UNNAMED = 2


@rule("unnamed number", "name a number", worth=38)
def bare_number(code: TheirCode) -> Iterator[Found]:
    """A name says what a number means, and gives you one place to change it."""
    uses = defaultdict(list)
    limits_in = {each.name: _limits_in(each) for each in code.program}
    for function in code.program:
        for number, node in _numbers_in(function):
            uses[function.source, number].append((function, node))
    for (_, number), places in uses.items():
        limits = [(each, node) for each, node in places if node in limits_in[each.name]]
        if limits or len(places) > _MOST_UNNAMED:
            function, node = (limits or places)[0]
            is_known = number in NAMES_OF_NUMBERS
            yield Found(
                function.place(node),
                f"The number {number} has no name, at {lines_of(n for _, n in places)}.",
                _what_to_do(number, code),
                about=str(number),
                amount=len(places),
                extra_worth=min(3 * len(places), 12) + (8 if is_known else 0),
            )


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


def _what_to_do(number: int, code: TheirCode) -> str:
    for _, statement in code.top_level:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Constant(value)) if value == number:
                if name.isupper():
                    return (
                        f"write your `{name}` wherever that is what the {number} means."
                    )
    usual = NAMES_OF_NUMBERS.get(number)
    example = f", such as `{usual} = {number}`" if usual else ""
    return f"name it in capitals at the top of the file{example}, and use the name."

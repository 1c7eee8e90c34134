"""The same lines, written more than once."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, groupby
from typing import NamedTuple

from kata.judge.advice.movable import Movable, Variables
from kata.judge.advice.rules import Found, rule
from kata.judge.advice.their_code import TheirCode, owner_of
from kata.judge.outline import Definition
from kata.judge.syntax import (
    Block,
    blocks_in,
    calls_in,
    every,
    is_a_print,
    is_set,
    nodes_in,
    quoted,
    shape_of,
    span_of,
)
from kata.war.promised_names import PROMISED_NAMES

# Each difference becomes a parameter, or a variable of a loop.
_MOST_DIFFERENCES = 2
_FEWEST_COPIED, _LONGEST_COPY = 4, 30
# Of statements that have one shape, only so many are compared with each other.
_MOST_COMPARED = 8
_FEWEST_TESTS, _FEWEST_LINES_OF_SET_UP = 3, 8


class Stretch(NamedTuple):
    """Some statements that follow each other."""

    function: Definition
    statements: Block


@rule("repeated", "use a loop", worth=50)
def lines_in_a_row(code: TheirCode) -> Iterator[Found]:
    """A loop says it once, so there is only one line to read and to get right."""
    for function, row in _rows_in(code):
        size = len(every(ast.stmt, row))
        yield Found(
            function.place(row[0]),
            f"Lines {span_of(row)} do the same thing {len(row)} times.",
            "write it once, in a `for` loop over what changes.",
            amount=size,
            extra_worth=min(4 * size, 60),
        )


@rule("repeated", "extract a method", worth=75)
def twin_methods(code: TheirCode) -> Iterator[Found]:
    """A change to one has to be remembered in the other."""
    for one, other in _twins_in(code):
        differences = _differences(one.body, other.body)
        yield Found(
            other.place(),
            f"`{other.node.name}` is a copy of `{one.node.name}`{_but_for(differences)}.",
            "keep one, and give it a parameter for what differs.",
        )


@rule("repeated", "extract a method", worth=45)
def copied_lines(code: TheirCode) -> Iterator[Found]:
    """A change to one copy has to be remembered in the other."""
    told = {s for _, row in _rows_in(code) for s in every(ast.stmt, row)}
    told |= {s for _, twin in _twins_in(code) for s in every(ast.stmt, twin.body)}
    for first, second in sorted(_copies_in(code), key=lambda pair: -_size(pair[0])):
        both = every(ast.stmt, first.statements + second.statements)
        if not told.isdisjoint(both):
            continue
        differences = _differences(first.statements, second.statements)
        if differences is None or not (_movable(first) and _movable(second)):
            continue
        told.update(both)
        yield Found(
            second.function.place(second.statements[0]),
            f"Lines {span_of(second.statements)} repeat lines "
            f"{span_of(first.statements)}{_but_for(differences)}.",
            "write them once, in a method that both places call.",
            amount=_size(first),
            extra_worth=min(5 * _size(first), 55),
            hint="Whatever differs between the two becomes a parameter.",
        )


@rule("repeated", "extract a method", worth=35)
def same_set_up(code: TheirCode) -> Iterator[Found]:
    """With its set-up out of the way, a test shows only what it is about."""
    by_start = defaultdict(list)
    for test in code.tests:
        if test.node.name.lower().startswith("test") and len(test.body) > 2:
            by_start[tuple(map(shape_of, test.body[:2]))].append(test)
    for alike in by_start.values():
        by_text = defaultdict(list)
        for test in alike if len(alike) >= _FEWEST_TESTS else ():
            by_text[ast.unparse(ast.Module(test.body[:2], []))].append(test)
        for tests in by_text.values():
            set_up = _shared_start(tests)
            size = len(set_up) * len(tests)
            if len(tests) < _FEWEST_TESTS or size < _FEWEST_LINES_OF_SET_UP:
                continue
            if lines := _movable(Stretch(tests[0], set_up)):
                yield Found(
                    tests[0].place(set_up[0]),
                    f"{len(tests)} tests begin with the same lines, as at {span_of(set_up)}.",
                    "move them to a function whose name does not start with `test`.",
                    amount=size,
                    hint=lines.hint,
                )


def _rows_in(code: TheirCode) -> Iterator[Stretch]:
    """Yield each row of statements that do the same thing."""
    for function in code.program:
        for block in blocks_in(function.body):
            for _, alike in groupby(block, shape_of):
                row = list(alike)
                is_many = len(row) >= 3 and len(every(ast.stmt, row)) >= _FEWEST_COPIED
                if is_many and _does_work(row) and _could_be_a_loop(row):
                    yield Stretch(function, row)


def _could_be_a_loop(row: Block) -> bool:
    if isinstance(row[0], ast.If | ast.Assert) or is_a_print(row[0]):
        return False
    return all(_differences(row[:1], [each]) is not None for each in row[1:])


def _twins_in(code: TheirCode) -> Iterator[tuple[Definition, Definition]]:
    by_shape = defaultdict(list)
    for function in code.program:
        if function.node.name not in PROMISED_NAMES and _does_work(function.body):
            shape = tuple(map(shape_of, function.body))
            by_shape[owner_of(function), shape].append(function)
    for alike in by_shape.values():
        for one, other in combinations(alike[:2], 2):
            if _differences(one.body, other.body) is not None:
                yield one, other


def _copies_in(code: TheirCode) -> Iterator[tuple[Stretch, Stretch]]:
    """Yield pairs of runs that have the same shape."""
    starts = defaultdict(list)
    for function in code.program:
        for block in blocks_in(function.body):
            for index, statement in enumerate(block):
                key = function.source, owner_of(function), shape_of(statement)
                starts[key].append(
                    Stretch(function, block[index : index + _LONGEST_COPY])
                )
    for runs in starts.values():
        for first, second in combinations(runs[:_MOST_COMPARED], 2):
            longest = _alike_for(first.statements, second.statements)
            # The last may be a `return` or a `break`, which cannot move.
            for count in (longest, longest - 1):
                run = Stretch(first.function, first.statements[:count])
                if _size(run) >= _FEWEST_COPIED and _does_work(run.statements):
                    yield run, Stretch(second.function, second.statements[:count])


def _alike_for(first: Block, second: Block) -> int:
    """Return for how many statements they have the same shape, and do not overlap."""
    count = 0
    for one, other in zip(first, second, strict=False):
        if one is second[0] or shape_of(one) != shape_of(other):
            break
        count += 1
    return count


def _differences(first: Block, second: Block) -> dict[str, str] | None:
    """Return what the second has in place of what, or None if they are not copies."""
    nodes = ([n for each in run for n in nodes_in(each)] for run in (first, second))
    own = {name.id for name in every(ast.Name, first) if is_set(name)}
    found: dict[str, str] = {}
    for one, other in zip(*nodes, strict=True):
        match one, other:
            case (ast.Name(a), ast.Name(b)) if a != b and a not in own:
                pass
            case (ast.Attribute(_, a), ast.Attribute(_, b)) if a != b:
                if is_set(one):
                    return None  # No parameter can say which attribute to set.
            case (ast.Constant(a), ast.Constant(b)) if a != b and not isinstance(
                a, str
            ):
                pass
            case _:
                continue
        if found.setdefault(quoted(one), quoted(other)) != quoted(other):
            return None
    return found if len(found) <= _MOST_DIFFERENCES else None


def _but_for(differences: dict[str, str] | None) -> str:
    swaps = [f"{new} for {old}" for old, new in (differences or {}).items()]
    return f", with {' and '.join(swaps)}" if swaps else ", or nearly"


def _shared_start(tests: list[Definition]) -> Block:
    shared = []
    for first, *others in zip(*(test.body[:-1] for test in tests), strict=False):
        text = ast.unparse(first)
        if "assert" in text or any(ast.unparse(each) != text for each in others):
            break
        shared.append(first)
    return shared


def _movable(run: Stretch) -> Movable | None:
    return Variables(run.function).movable(run.statements)


def _size(run: Stretch) -> int:
    return len(every(ast.stmt, run.statements))


def _does_work(block: Block) -> bool:
    return bool(calls_in(block) - {"print", "str"})

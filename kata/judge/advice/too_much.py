"""A function with several jobs, or with deep nesting."""

import ast
from collections.abc import Iterator

from kata.judge.advice.movable import Movable, Variables
from kata.judge.advice.prints_and_decides import decisions_in
from kata.judge.advice.rules import Found, rule
from kata.judge.advice.their_code import TheirCode
from kata.judge.outline import Definition
from kata.judge.syntax import (
    Block,
    blocks_in,
    calls_in,
    every,
    is_a_print,
    listed,
    shape_of,
    span_of,
)
from kata.war.design import WORK, Work

# Prints are not counted: to print is the job of whatever conducts.
_LONGEST, _LONGEST_IF_DEEP, _DEEPEST = 15, 9, 3
# One that is long only because it repeats itself needs a loop instead.
_FEWEST_DIFFERENT = 6
_FEWEST_TO_MOVE, _MOST_SHARED, _MOST_GIVEN_BACK = 4, 5, 2
# To move nearly all of it would only give it another name.
_LARGEST_SHARE = 0.75
# The search for lines to move looks no further into a block.
_MOST_SEARCHED = 40


@rule("too much", "extract a method", worth=75)
def long_function(code: TheirCode) -> Iterator[Found]:
    """A method with one job is easier to read, and a test can reach it."""
    for function in code.program:
        size, depth = _size(function.body), _depth(function.body)
        excess = size - (_LONGEST_IF_DEEP if depth > _DEEPEST else _LONGEST)
        shapes = set(map(shape_of, every(ast.stmt, function.body)))
        if excess <= 0 or len(shapes) < _FEWEST_DIFFERENT:
            continue
        if lines := _best_to_move(function, code):
            yield Found(
                function.place(lines.statements[0]),
                f"{_about_the_whole(function, depth)} {_about_the_lines(lines)}",
                f"move lines {span_of(lines.statements)} to a "
                f"{'method' if lines.is_a_method else 'function'} of their own.",
                amount=excess,
                extra_worth=min(3 * excess, 45),
                hint=lines.hint,
            )


def _best_to_move(function: Definition, code: TheirCode) -> Movable | None:
    """The rules should come out, and the printing should stay."""
    variables, size = Variables(function), _size(function.body)
    found = []
    for run in _runs_in(function.body):
        if _FEWEST_TO_MOVE <= _size(run) <= size * _LARGEST_SHARE:
            lines = variables.movable(run)
            if lines and _is_simple(lines):
                found.append(lines)
    silent = [each for each in found if "print" not in calls_in(each.statements)]
    if silent or decisions_in(function, code):
        found = silent
    return max(found, key=_merit, default=None)


def _runs_in(body: Block) -> Iterator[Block]:
    for block in blocks_in(body):
        for start in range(min(len(block), _MOST_SEARCHED)):
            for end in range(start + 1, len(block) + 1):
                if _size(block[start:end]) > _LONGEST or end - start > _LONGEST:
                    break
                yield block[start:end]


def _is_simple(lines: Movable) -> bool:
    shared, given_back = len(lines.needs + lines.gives_back), len(lines.gives_back)
    is_few = shared <= _MOST_SHARED and given_back <= _MOST_GIVEN_BACK
    # Lines that only set up variables are no job.
    return is_few and bool(calls_in(lines.statements))


def _merit(lines: Movable) -> float:
    """Prefer many lines, with one job, that share little with the rest."""
    shared = len(lines.needs) / 2 + 1.5 * len(lines.gives_back)
    jobs = len(_work_in(lines.statements))
    return _size(lines.statements) - shared + (3 if jobs == 1 else 0)


def _about_the_whole(function: Definition, depth: int) -> str:
    count = len(every(ast.stmt, function.body))
    nesting = f", nested {depth} deep" if depth > _DEEPEST else ""
    jobs = [each.it_does for each in _work_in(function.body)]
    does = f"{listed(jobs)}, in" if len(jobs) > 1 else "has"
    return f"`{function.node.name}` {does} {count} statements{nesting}."


def _about_the_lines(lines: Movable) -> str:
    jobs = [each.they_do for each in _work_in(lines.statements)]
    does = "can stand alone" if jobs in ([], ["print"]) else listed(jobs)
    return f"Lines {span_of(lines.statements)} {does}. They {lines.said}."


def _work_in(block: Block) -> list[Work]:
    return [each for each in WORK if each.calls <= calls_in(block)]


def _size(block: Block) -> int:
    return sum(not is_a_print(each) for each in every(ast.stmt, block))


def _depth(block: Block) -> int:
    depths = [0]
    for statement in block:
        if isinstance(statement, ast.If | ast.For | ast.While):
            orelse = statement.orelse
            is_elif = len(orelse) == 1 and isinstance(orelse[0], ast.If)
            depths += [
                1 + _depth(statement.body),
                _depth(orelse) + (0 if is_elif else 1),
            ]
    return max(depths)

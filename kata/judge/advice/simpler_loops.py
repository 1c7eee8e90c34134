"""A loop that does by hand what `for` does."""

import ast
from collections.abc import Iterator

from kata.judge.advice.rules import Found, rule
from kata.judge.advice.their_code import TheirCode
from kata.judge.advice.written_again import counter_in
from kata.judge.syntax import (
    Block,
    every,
    is_same,
    is_set,
)


@rule("simpler", "use a loop", worth=40)
def loop_over_indexes(code: TheirCode) -> Iterator[Found]:
    """A `for` loop can hand you each item, with no index to get wrong."""
    for function, loop in code.in_the_program(ast.For):
        match loop:
            case ast.For(
                ast.Name(index),
                ast.Call(ast.Name("range"), [ast.Call(ast.Name("len"), [items])]),
                body,
            ) if _only_reads_items(body, items, index):
                text = ast.unparse(items)
                yield Found(
                    function.place(loop),
                    f"`{index}` is used only to fetch `{text}[{index}]`.",
                    f"loop over `{text}` itself, and give each item a name.",
                )


@rule("simpler", "use a loop", worth=50)
def loop_counted_by_hand(code: TheirCode) -> Iterator[Found]:
    """A `for` loop does its own counting, so it cannot forget to."""
    for function, loop in code.in_the_program(ast.While):
        match loop:
            case ast.While(
                ast.Compare(ast.Name(name), [ast.Lt() | ast.LtE()], [limit]), body
            ):
                changes = [
                    n for n in every(ast.Name, body) if n.id == name and is_set(n)
                ]
                counts = [
                    each for each in (body[0], body[-1]) if counter_in(each) == name
                ]
                is_plain = (
                    counts and len(changes) == 1 and not every(ast.Continue, body)
                )
                if is_plain and _stays_the_same(limit, body):
                    yield Found(
                        function.place(loop),
                        f"This `while` counts with `{name}`, which line {counts[0].lineno} "
                        "moves on by hand.",
                        "write a `for` loop, over a `range` or over the list itself.",
                    )


def _only_reads_items(body: Block, items: ast.expr, index: str) -> bool:
    fetches = [
        each
        for each in every(ast.Subscript, body)
        if is_same(each.value, items) and isinstance(each.ctx, ast.Load)
        if isinstance(each.slice, ast.Name) and each.slice.id == index
    ]
    uses = [each for each in every(ast.Name, body) if each.id == index]
    mentions = [each for each in every(type(items), body) if is_same(each, items)]
    return len(fetches) == len(uses) == len(mentions) > 0


def _stays_the_same(limit: ast.expr, body: Block) -> bool:
    match limit:
        case ast.Name(name):
            return not any(n.id == name and is_set(n) for n in every(ast.Name, body))
        case ast.Call(ast.Name("len"), [items]):
            fetched = [each.value for each in every(ast.Subscript, body)]
            uses = [each for each in every(type(items), body) if is_same(each, items)]
            return all(each in fetched for each in uses) and not every(ast.Delete, body)
    return isinstance(limit, ast.Constant)

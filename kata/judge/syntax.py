"""Small questions about a syntax tree, and words for its parts."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from kata.common.text import shorten

Node = TypeVar("Node", bound=ast.AST)
Block = list[ast.stmt]
_SKIPPED = ("ctx", "annotation", "returns")
_LONGEST_QUOTE = 50
_MOST_LISTED = 4


@lru_cache(maxsize=4096)
def nodes_in(root: ast.AST) -> list[ast.AST]:
    """Return it and all that is in it, parents first, without annotations."""
    found, waiting = [], [root]
    while waiting:
        node = waiting.pop()
        found.append(node)
        for field in reversed(node._fields):
            value = getattr(node, field, None)
            if isinstance(value, list):
                waiting += [each for each in value[::-1] if isinstance(each, ast.AST)]
            elif isinstance(value, ast.AST) and field not in _SKIPPED:
                waiting.append(value)
    return found


def every(kind: type[Node], roots: Iterable[ast.AST]) -> list[Node]:
    return [node for root in roots for node in nodes_in(root) if isinstance(node, kind)]


def blocks_in(block: Block) -> Iterator[Block]:
    """Yield it, and the blocks of each `if` and loop inside it."""
    yield block
    for statement in block:
        if isinstance(statement, ast.If | ast.For | ast.While):
            yield from blocks_in(statement.body)
            yield from blocks_in(statement.orelse)


def called(node: ast.AST) -> str:
    """Return the name of what it calls, if it is a call."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return ""


def calls_in(roots: Iterable[ast.AST]) -> set[str]:
    return set(map(called, every(ast.Call, roots)))


def is_a_print(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and called(statement.value) == "print"


def is_self(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id == "self"


def is_set(node: ast.Name | ast.Attribute) -> bool:
    return not isinstance(node.ctx, ast.Load)


@lru_cache(maxsize=4096)
def shape_of(root: ast.AST) -> tuple[object, ...]:
    """It is the same for code that differs only in its variables and its values."""
    return tuple(
        (type(node), called(node), len(node.args))
        if isinstance(node, ast.Call)
        else type(node)
        for node in nodes_in(root)
    )


def is_same(one: ast.AST, other: ast.AST) -> bool:
    return shape_of(one) == shape_of(other) and ast.unparse(one) == ast.unparse(other)


def quoted(node: ast.AST) -> str:
    first_line = ast.unparse(node).partition("\n")[0]
    return f"`{shorten(first_line, _LONGEST_QUOTE)}`"


def listed(items: Iterable[object]) -> str:
    """Return "a, b and c"."""
    texts = list(dict.fromkeys(map(str, items)))
    if len(texts) > _MOST_LISTED + 1:
        texts[_MOST_LISTED:] = [f"{len(texts) - _MOST_LISTED} more"]
    *first, last = texts
    return f"{', '.join(first)} and {last}" if first else last


def named(names: Iterable[str]) -> str:
    return listed(f"`{name}`" for name in names)


def lines_of(nodes: Iterable[ast.expr | ast.stmt]) -> str:
    """Return "line 3", or "lines 3, 7 and 9"."""
    numbers = sorted({node.lineno for node in nodes})
    return f"line{'s' if numbers[1:] else ''} {listed(numbers)}"


def span_of(statements: Sequence[ast.stmt]) -> str:
    """Return "3 to 9"."""
    return f"{statements[0].lineno} to {statements[-1].end_lineno}"

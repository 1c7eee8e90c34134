"""Flaws that a function's text proves, whatever it is run on."""

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from kata.judge.facts import Place
from kata.judge.outline import Definition, Outline, is_placeholder
from kata.war.readings import RETURN_NOTHING

_RETURN_NONE = {"shuffle", "sort", "reverse", "append", "extend", "insert", "remove"}
_Found = Iterator[tuple[ast.AST, tuple[str, ...]]]


@dataclass(frozen=True)
class Flaw:
    kind: str
    place: Place
    details: tuple[str, ...] = ()


def flaws_in(function: Definition, outline: Outline) -> list[Flaw]:
    """Return them, the most telling first."""
    return [
        Flaw(kind, function.place(node), details)
        for kind, find in _FINDERS.items()
        for node, details in find(function, outline)
    ]


def gives_nothing(function: Definition) -> bool:
    ways_out = (ast.Return, ast.Yield, ast.YieldFrom)
    return not any(isinstance(n, ways_out) and n.value for n in function.nodes)


def _ends_first_turn(function: Definition, _: Outline) -> _Found:
    for loop in function.nodes:
        if isinstance(loop, ast.For | ast.While) and _always_returns(loop.body):
            inner = [node for statement in loop.body for node in ast.walk(statement)]
            if not any(isinstance(node, ast.Continue | ast.Break) for node in inner):
                returns = [node for node in inner if isinstance(node, ast.Return)]
                yield max(returns, key=lambda node: node.lineno), ()


def _always_returns(body: list[ast.stmt]) -> bool:
    return any(
        isinstance(statement, ast.Return)
        or (
            isinstance(statement, ast.If)
            and _always_returns(statement.body)
            and _always_returns(statement.orelse)
        )
        for statement in body
    )


def _stores_none(function: Definition, outline: Outline) -> _Found:
    for node in function.nodes:
        match node:
            case ast.Assign([target], ast.Call(ast.Attribute(owner, name) as called)):
                theirs = [d for d in outline.program if d.name.endswith(f".{name}")]
                gives_none = name in _RETURN_NONE
                if theirs and ast.unparse(owner) != "random":
                    gives_none = name in RETURN_NOTHING and all(
                        map(gives_nothing, theirs)
                    )
                if gives_none:
                    yield node, (ast.unparse(called), ast.unparse(target))
            case ast.Assign([target], ast.Call(ast.Name("shuffle"))) if (
                not outline.find("shuffle")
            ):
                yield node, ("shuffle", ast.unparse(target))


def _stores_a_class(function: Definition, outline: Outline) -> _Found:
    for node in function.nodes:
        match node:
            case ast.Assign(value=ast.Name(name)) | ast.AnnAssign(value=ast.Name(name)):
                found = outline.find(name)
                if found and isinstance(found.node, ast.ClassDef):
                    yield node, (name,)


def _stores_another_parameter(function: Definition, _: Outline) -> _Found:
    for node in function.nodes:
        match node:
            case ast.Assign([ast.Attribute(attr=attribute)], ast.Name(name)):
                if name != attribute and {name, attribute} <= set(
                    _parameters(function)
                ):
                    yield node, (attribute, name)


def _stuck_loop(function: Definition, _: Outline) -> _Found:
    for loop in function.nodes:
        if not isinstance(loop, ast.While):
            continue
        names = {n.id for n in ast.walk(loop.test) if isinstance(n, ast.Name)}
        body = [node for statement in loop.body for node in ast.walk(statement)]
        touched = {
            n.id
            for n in body
            if isinstance(n, ast.Name) and not isinstance(n.ctx, ast.Load)
        }
        for node in body:  # A call or an attribute may change the object.
            if isinstance(node, ast.Call | ast.Attribute | ast.Subscript):
                touched |= {n.id for n in ast.walk(node) if isinstance(n, ast.Name)}
        assigned = {
            n.id
            for n in function.nodes
            if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        }
        leaves = any(isinstance(node, ast.Break) for node in body)
        # Another name may lead to the same object, so only plain values and cards count.
        asks_an_object = any(
            isinstance(n, ast.Call) and not n.args for n in ast.walk(loop.test)
        )
        leaves = leaves or asks_an_object
        if names and names <= assigned and not names & touched and not leaves:
            yield loop, (" or ".join(f"`{name}`" for name in sorted(names)),)


def _not_called(function: Definition, outline: Outline) -> _Found:
    methods = {
        d.node.name
        for d in outline.program
        if "." in d.name and not d.node.decorator_list
    }
    text = outline.submission.program_text
    for node in function.nodes:
        match node:
            case (
                ast.Expr(value)
                | ast.Return(value)
                | ast.If(value)
                | ast.While(value)
                | ast.FormattedValue(value)
            ):
                used = [value]
            case ast.Compare(left, _, others):
                used = [left, *others]
            case ast.BinOp(left, _, right):
                used = [left, right]
            case _:
                continue
        for each in used:
            is_method = isinstance(each, ast.Attribute) and each.attr in methods
            if (
                isinstance(each, ast.Attribute)
                and is_method
                and not re.search(
                    rf"\.{each.attr}\b *(:.*)?=[^=]|^ +{each.attr}:", text, re.M
                )
            ):
                yield each, (ast.unparse(each),)


def _no_effect(function: Definition, _: Outline) -> _Found:
    for node in function.nodes:
        match node:
            case ast.Expr(
                ast.Compare() | ast.BinOp() | ast.Call(ast.Name("sorted" | "reversed"))
            ):
                yield node, ()


def _plus_after_equals(function: Definition, _: Outline) -> _Found:
    for node in function.nodes:
        match node:
            case ast.Assign([target], ast.UnaryOp(ast.UAdd())):
                yield node, (ast.unparse(target),)


def _braces_without_f(function: Definition, _: Outline) -> _Found:
    known = {n.id for n in function.nodes if isinstance(n, ast.Name)} | set(
        _parameters(function)
    )
    formatted = [n.value for n in function.nodes if isinstance(n, ast.Attribute)]
    for node in function.nodes:
        if (
            isinstance(node, ast.Constant)
            and isinstance(node.value, str)
            and node not in formatted
        ):
            is_docstring = (
                node is getattr(function.node.body[0], "value", None)
                and function.body != function.node.body
            )
            if (
                known & set(re.findall(r"\{(\w+)[^{}]*\}", node.value))
                and not is_docstring
            ):
                yield node, ()


def _same_on_both_sides(function: Definition, _: Outline) -> _Found:
    for node in function.nodes:
        match node:
            case ast.Compare(left, [_], [right]) | ast.BinOp(left, ast.Sub(), right):
                text = ast.unparse(left)
                if text == ast.unparse(right) and re.fullmatch(
                    r"[\w.]+|[\w.]+\.get_\w+\(\)", text
                ):
                    yield node, (text,)


def _constant_after_or(function: Definition, _: Outline) -> _Found:
    for node in function.nodes:
        match node:
            case ast.BoolOp(
                ast.Or(), [ast.Compare(), *_, ast.Constant(value) as last]
            ) if value:
                yield node, (ast.unparse(last),)


def _never_reached(function: Definition, _: Outline) -> _Found:
    for node in [function.node, *function.nodes]:
        body = getattr(node, "body", [])
        for first, second in pairwise(body if isinstance(body, list) else []):
            if isinstance(first, ast.Return) and not is_placeholder(second):
                yield second, (str(first.lineno),)


def _local_for_attribute(function: Definition, outline: Outline) -> _Found:
    """`cards = ...` that nothing reads afterwards, where the class has `self.cards`."""
    owner = outline.find(function.name.partition(".")[0])
    attributes = (
        {n.attr for n in owner.nodes if isinstance(n, ast.Attribute)}
        if owner and "." in function.name
        else set()
    )
    reads = [
        n
        for n in function.nodes
        if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)
    ]
    in_a_loop = any(isinstance(n, ast.For | ast.While) for n in function.nodes)
    for node in function.nodes:
        match node:
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)) if (
                name in attributes
            ):
                if not any(
                    n.id == name and (in_a_loop or n.lineno > (node.end_lineno or 0))
                    for n in reads
                ):
                    yield node, (name,)


def _shared_list(function: Definition, outline: Outline) -> _Found:
    if not isinstance(function.node, ast.FunctionDef):
        return
    arguments = function.node.args
    for name, default in zip(
        arguments.args[::-1], arguments.defaults[::-1], strict=False
    ):
        stored = any(
            isinstance(n, ast.Assign)
            and ast.unparse(n.value) == name.arg
            and isinstance(n.targets[0], ast.Attribute)
            for n in function.nodes
        )
        if stored and isinstance(default, ast.List | ast.Dict | ast.Call):
            yield default, (f"{name.arg}={ast.unparse(default)}",)


def _unused_parameter(function: Definition, outline: Outline) -> _Found:
    used = {n.id for n in function.nodes if isinstance(n, ast.Name)} | {"self"}
    if (
        not function.is_stub
        and "." in function.name
        and not outline.is_test_file(function.source.name)
    ):
        for name in _parameters(function)[1:]:
            if name not in used and not name.startswith("_"):
                yield function.node, (name,)


def _parameters(function: Definition) -> list[str]:
    node = function.node
    return [a.arg for a in node.args.args] if isinstance(node, ast.FunctionDef) else []


_FINDERS: dict[str, Callable[[Definition, Outline], _Found]] = {
    "stores None": _stores_none,
    "stores a class": _stores_a_class,
    "stores another parameter": _stores_another_parameter,
    "stuck loop": _stuck_loop,
    "ends first turn": _ends_first_turn,
    "not called": _not_called,
    "local for attribute": _local_for_attribute,
    "plus after equals": _plus_after_equals,
    "no effect": _no_effect,
    "braces without f": _braces_without_f,
    "same on both sides": _same_on_both_sides,
    "constant after or": _constant_after_or,
    "never reached": _never_reached,
    "shared default": _shared_list,
    "unused parameter": _unused_parameter,
}

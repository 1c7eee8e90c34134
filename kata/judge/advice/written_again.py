"""The work of one of their own methods, or of a built-in, done by hand."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from kata.common.text import class_of
from kata.judge.advice.prints_and_decides import names_of_the_value, ordered_by
from kata.judge.advice.rules import Found, rule
from kata.judge.advice.their_code import TheirCode, owner_of, parameters_of
from kata.judge.outline import Definition
from kata.judge.syntax import (
    blocks_in,
    called,
    calls_in,
    every,
    is_same,
    is_self,
    is_set,
    lines_of,
    quoted,
)
from kata.war.design import COMPARE, COUNTS, OWNED, OWNER, SHUFFLE

_THEIRS, _PYTHONS = "use the method that you have", "use what Python has"


@rule("written again", _THEIRS, worth=85)
def list_instead_of_an_object(code: TheirCode) -> Iterator[Found]:
    """Work that is written once has only one place in which to be wrong."""
    first, methods = code.find(f"{OWNER}.__init__"), code.methods_of(OWNER)
    names = {name.id for each in methods for name in every(ast.Name, each.body)}
    if not first or OWNED in names or not code.methods_of(OWNED):
        return
    for each in every(ast.stmt, first.body):
        match each:
            case ast.Assign([attribute], ast.List([])) | ast.AnnAssign(
                attribute, _, ast.List([])
            ):
                if "pop" in calls_in(m.node for m in methods):
                    yield Found(
                        first.place(each),
                        f"`{OWNER}` keeps a list, {quoted(attribute)}, and does with it "
                        f"what your `{OWNED}` does already.",
                        f"give each `{OWNER}` a `{OWNED}()`, and call its methods.",
                    )
                return


@rule("written again", _THEIRS, worth=38)
def body_of_another_method(code: TheirCode) -> Iterator[Found]:
    """If that line ever has to change, only one method should need to know."""
    for method in code.program:
        match method.only_statement:
            case ast.Return(ast.Call(ast.Attribute()) as body):
                if parameters_of(method) == ["self"] and called(body) == "pop":
                    yield from _copies_of(body, method, code)


def _copies_of(body: ast.Call, method: Definition, code: TheirCode) -> Iterator[Found]:
    for other in code.methods_of(owner_of(method)):
        copies = [each for each in every(ast.Call, other.body) if is_same(each, body)]
        if copies and other is not method:
            yield Found(
                other.place(copies[0]),
                f"`{other.node.name}` has {quoted(body)}, which is all that your "
                f"`{method.node.name}` does.",
                f"write `self.{method.node.name}()` there.",
                about=method.name,
            )


@rule("written again", _THEIRS, worth=55)
def values_compared_by_hand(code: TheirCode) -> Iterator[Found]:
    """The rule for which is higher should live in one place."""
    if not code.find(COMPARE):
        return
    values = names_of_the_value(code)
    for function in code.program:
        tests = every(ast.Compare, function.body)
        by_hand = [each for each in tests if ordered_by(each, function) in values]
        if by_hand and owner_of(function) not in ("", class_of(COMPARE)):
            yield Found(
                function.place(by_hand[0]),
                f"`{function.node.name}` compares two values itself, at "
                f"{lines_of(by_hand)}, though you wrote `{COMPARE}` for that.",
                "call it, and look at the sign of what it returns.",
                amount=len(by_hand),
            )


@rule("written again", _PYTHONS, worth=68)
def shuffle_by_hand(code: TheirCode) -> Iterator[Found]:
    """Python's own is one line, and makes every order equally likely."""
    function = code.find(SHUFFLE)
    calls = calls_in(function.body) if function else set()
    if (
        function
        and calls & {"randint", "randrange", "choice"}
        and "shuffle" not in calls
    ):
        is_imported = any(ast.unparse(s) == "import random" for _, s in code.top_level)
        first = "" if is_imported else "put `import random` at the top, and "
        yield Found(
            function.place(),
            f"`{SHUFFLE}` picks random places itself.",
            f"{first}give the list to `random.shuffle`, which reorders it in place.",
        )


@rule("written again", _PYTHONS, worth=68)
def second_record_of_a_length(code: TheirCode) -> Iterator[Found]:
    """Two records of one fact can come to disagree."""
    for function in filter(None, map(code.find, COUNTS)):
        match function.only_statement:
            case ast.Return(ast.Attribute(owner, name) as count) if is_self(owner):
                methods = [each.node for each in code.methods_of(owner_of(function))]
                uses = every(ast.Attribute, methods)
                changes = [each for each in uses if each.attr == name and is_set(each)]
                if len(changes) > 2 and "pop" in calls_in(methods):
                    yield Found(
                        function.place(count),
                        f"{quoted(count)} is kept up to date by hand, at {lines_of(changes)}.",
                        "delete it, and ask for the length each time. A list has `len`.",
                    )


@rule("written again", _PYTHONS, worth=55)
def counting_by_hand(code: TheirCode) -> Iterator[Found]:
    """A reader knows `len` at a glance, and has to work a loop out."""
    for function, loop in code.in_the_program(ast.For):
        match loop:
            case ast.For(_, ast.Name() | ast.Attribute() as items, [only], []):
                if counter_in(only):
                    yield Found(
                        function.place(loop),
                        f"This loop only counts the items of {quoted(items)}.",
                        f"use `len({ast.unparse(items)})`.",
                    )


@rule("written again", _PYTHONS, worth=22)
def appending_each(code: TheirCode) -> Iterator[Found]:
    """One call says at a glance what the loop says in two lines."""
    for function, loop in code.in_the_program(ast.For):
        match loop:
            case ast.For(
                item,
                items,
                [ast.Expr(ast.Call(ast.Attribute(to, "append"), [new]))],
                [],
            ):
                if is_same(item, new):
                    yield Found(
                        function.place(loop),
                        f"This loop only adds each item of {quoted(items)} to {quoted(to)}.",
                        f"write `{ast.unparse(to)}.extend({ast.unparse(items)})`.",
                    )


@rule("written again", _PYTHONS, worth=28)
def reading_then_removing(code: TheirCode) -> Iterator[Found]:
    """A list can take an item out and hand it to you in one step."""
    for function in code.program:
        for first, second in (p for b in blocks_in(function.body) for p in pairwise(b)):
            match first, second:
                case ast.Assign([name], ast.Subscript(items, at) as item), ast.Delete(
                    [gone]
                ):
                    if is_same(item, gone) and not isinstance(at, ast.Slice):
                        call = f"{ast.unparse(items)}.pop({ast.unparse(at)})"
                        yield Found(
                            function.place(first),
                            f"This reads {quoted(item)}, and the next line deletes it.",
                            f"write `{ast.unparse(name)} = {call}`.",
                        )


def counter_in(statement: ast.stmt) -> str:
    """Return "n" for `n += 1` or `n = n + 1`."""
    match statement:
        case ast.AugAssign(ast.Name(name), ast.Add(), ast.Constant(1)):
            return name
        case ast.Assign(
            [ast.Name(name)], ast.BinOp(ast.Name(old), ast.Add(), ast.Constant(1))
        ):
            return name if name == old else ""
    return ""

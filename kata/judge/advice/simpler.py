"""Something that is said the long way round."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from kata.judge.advice.rules import Found, rule
from kata.judge.advice.their_code import TheirCode, parameters_of
from kata.judge.outline import Definition
from kata.judge.syntax import (
    Block,
    blocks_in,
    called,
    calls_in,
    every,
    is_same,
    lines_of,
    named,
    nodes_in,
    quoted,
    span_of,
)
from kata.war.design import COMPARE

_MOVE = "say it directly"
_FEWEST_BRANCHES = 4


@rule("simpler", _MOVE, worth=42)
def if_that_returns_true(code: TheirCode) -> Iterator[Found]:
    """A condition is already True or False."""
    for function, block, index in _ifs_in(code):
        match block[index:]:
            case [ast.If(test, [yes], [no]), *_] | [ast.If(test, [yes], []), no, *_]:
                answers = [
                    ast.unparse(each)
                    for each in (yes, no)
                    if isinstance(each, ast.Return)
                ]
                if sorted(answers) == [
                    "return False",
                    "return True",
                ] and _is_a_condition(test):
                    what = (
                        "the condition itself"
                        if "True" in answers[0]
                        else "its opposite"
                    )
                    yield Found(
                        function.place(block[index]),
                        "This `if` only chooses between `return True` and `return False`.",
                        f"return {what}, with no `if`.",
                    )


@rule("simpler", _MOVE, worth=28)
def compared_with_true(code: TheirCode) -> Iterator[Found]:
    """Without it, the line reads like a sentence."""
    for function in code.program + code.tests:
        for node in every(ast.Compare, function.body):
            match node:
                case ast.Compare(left, [ast.Eq()], [ast.Constant(bool(value))]):
                    simpler = left if value else ast.UnaryOp(ast.Not(), left)
                    yield Found(
                        function.place(node),
                        f"`== {value}` is not needed in {quoted(node)}.",
                        f"write {quoted(simpler)}.",
                        extra_worth=0 if function in code.program else -20,
                    )


@rule("simpler", _MOVE, worth=20)
def compared_with_none(code: TheirCode) -> Iterator[Found]:
    """There is only one `None`, and `is` asks whether this is that very object."""
    for function, node in code.in_the_program(ast.Compare):
        match node:
            case ast.Compare(
                _, [ast.Eq() | ast.NotEq() as operator], [ast.Constant(None)]
            ):
                better = "is None" if isinstance(operator, ast.Eq) else "is not None"
                yield Found(
                    function.place(node),
                    f"{quoted(node)} tests for `None` as if it were a value.",
                    f"write `{better}`.",
                )


@rule("simpler", "use a table", worth=50)
def chain_of_values(code: TheirCode) -> Iterator[Found]:
    """One line is quicker to read than a branch for each case."""
    for function in code.program:
        inner: set[ast.If] = set()
        for node in every(ast.If, function.body):
            chain = _chain_from(node)
            if node not in inner and len(chain) >= _FEWEST_BRANCHES:
                yield Found(
                    function.place(node),
                    f"Lines {span_of([node])} choose a value in {len(chain)} branches, "
                    "which all test the same thing.",
                    "write the line once. What differs can come from a variable, a list "
                    "or a dictionary.",
                    amount=len(chain),
                    extra_worth=min(2 * len(chain), 25),
                )
            inner.update(chain)


@rule("simpler", _MOVE, worth=24)
def sign_by_branches(code: TheirCode) -> Iterator[Found]:
    """Only the sign of the answer matters, and one subtraction has the right sign."""
    function = code.find(COMPARE)
    if not function or not every(ast.If, function.body):
        return
    users = [
        f.node
        for f in code.program + code.tests
        if function.node.name in calls_in(f.body)
    ]
    exact = [each for each in every(ast.expr, users) if _asks_for_exactly_one(each)]
    if (
        not exact
        and not calls_in(function.body) - {"get_value"}
        and _is_three_way(function)
    ):
        yield Found(
            function.place(),
            f"`{function.node.name}` has a branch for each sign.",
            "return the difference between the two values.",
        )


@rule("simpler", _MOVE, worth=45)
def attribute_of_one_method(code: TheirCode) -> Iterator[Found]:
    """An attribute tells a reader that the object must remember it, and it need not."""
    for function in code.program:
        own = [
            node
            for setter, node in code.attributes.values()
            if setter is function and _is_used_only_in(function, node, code)
        ]
        if own and function.node.name != "__init__":
            yield Found(
                function.place(own[0]),
                f"Only `{function.node.name}` uses {named(map(ast.unparse, own))}.",
                "use a plain variable, without `self.`.",
                amount=len(own),
            )


@rule("simpler", _MOVE, worth=52)
def answer_in_code(code: TheirCode) -> Iterator[Found]:
    """A reader has to learn the code, and a slip in typing it raises no error."""
    for function in code.program:
        answers = [each.value for each in every(ast.Return, function.body)]
        codes = {
            ast.unparse(each): each for each in answers if each and _is_a_code(each)
        }
        if len(codes) < 2 or function.name == COMPARE:
            continue
        callers = [
            f.node for f in code.program if function.node.name in calls_in(f.body)
        ]
        tests = [
            each
            for each in every(ast.Compare, callers)
            if isinstance(each.ops[0], ast.Eq)
        ]
        if any(ast.unparse(each.comparators[0]) in codes for each in tests):
            yield Found(
                function.place(next(iter(codes.values()))),
                f"`{function.node.name}` answers with {named(codes)}, and its caller "
                "tests for such a code.",
                "return the object that the code stands for, or `None` if there is none.",
            )


@rule("simpler", _MOVE, worth=22)
def special_method_called(code: TheirCode) -> Iterator[Found]:
    """Python calls `__str__` for you, in `str`, in `print` and in an f-string."""
    for function in code.program:
        calls = [
            each for each in every(ast.Call, function.body) if called(each) == "__str__"
        ]
        if calls and "super" not in calls_in(function.body):
            yield Found(
                function.place(calls[0]),
                f"`__str__` is called by name, at {lines_of(calls)}.",
                "write `str(...)` instead.",
                amount=len(calls),
            )


def _is_used_only_in(
    function: Definition, first: ast.Attribute, code: TheirCode
) -> bool:
    """Whether it is set and then read there, so that no call relies on an earlier one."""
    uses = code.uses_of_attribute(first.attr)
    if len(uses) < 2 or not set(uses) <= set(nodes_in(function.node)):
        return False
    for statement in function.body:
        if uses[0] in nodes_in(statement):
            is_set_here = (
                isinstance(statement, ast.Assign) and first in statement.targets
            )
            return is_set_here and uses[1] not in nodes_in(statement)
    return False


def _is_a_code(node: ast.expr) -> bool:
    """Whether it is a whole number above 0, or one word."""
    match node:
        case ast.Constant(str(text)):
            return text.isalnum()
        case ast.Constant(int(number)):
            return number > 0 and number is not True
    return False


def _ifs_in(code: TheirCode) -> Iterator[tuple[Definition, Block, int]]:
    for function in code.program:
        for block in blocks_in(function.body):
            for index, statement in enumerate(block):
                if isinstance(statement, ast.If):
                    yield function, block, index


def _is_a_condition(node: ast.expr) -> bool:
    """Whether its value is True or False, and not just something that counts as one."""
    if isinstance(node, ast.BoolOp):
        return all(map(_is_a_condition, node.values))
    return isinstance(node, ast.Compare) or isinstance(
        getattr(node, "op", None), ast.Not
    )


def _chain_from(node: ast.If) -> list[ast.If]:
    """Return it and its `elif`s, while each tests one thing for a value and gives a value."""
    chain = [node]
    while len(chain[-1].orelse) == 1 and isinstance(chain[-1].orelse[0], ast.If):
        chain.append(chain[-1].orelse[0])
    tested = []
    for each in chain:
        match each:
            case ast.If(
                ast.Compare(left, [ast.Eq()], [ast.Constant()]),
                [ast.Return() | ast.Assign()],
            ):
                tested.append(left)
    is_regular = len(tested) == len(chain) and all(
        is_same(*two) for two in pairwise(tested)
    )
    return chain if is_regular else []


def _asks_for_exactly_one(node: ast.expr) -> bool:
    """Such code relies on more than the sign."""
    match node:
        case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
            sides = [left, right]
        case ast.Call(ast.Attribute(_, "assertEqual" | "assertEquals"), sides):
            pass
        case _:
            return False
    numbers = [each for each in sides if isinstance(each, ast.Constant | ast.UnaryOp)]
    return any(ast.unparse(each) in ("1", "-1") for each in numbers)


def _is_three_way(function: Definition) -> bool:
    """Whether it has only the answers 1, 0 and -1, and no rule of its own."""
    numbers = {each.value for each in every(ast.Constant, function.body)}
    return numbers == {0, 1} and len(parameters_of(function)) == 2

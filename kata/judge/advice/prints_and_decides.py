"""A rule that a test can reach only through printing."""

import ast
from collections.abc import Iterator

from kata.judge.advice.rules import Found, rule
from kata.judge.advice.their_code import TheirCode, owner_of
from kata.judge.outline import Definition
from kata.judge.syntax import called, every, is_same, lines_of
from kata.war import design
from kata.war.promised_names import RETURN_A_VALUE, RETURN_NOTHING, WHOLE_GAME

_MOVE = "keep deciding apart from printing"
_CONDUCTOR = WHOLE_GAME.partition(".")[2]
_ORDERS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


@rule("prints and decides", _MOVE, worth=65)
def part_that_prints(code: TheirCode) -> Iterator[Found]:
    """A method that prints cannot be used, or tested, without its noise."""
    for function in code.program:
        if _should_be_silent(function) and (prints := _prints_in(function)):
            yield Found(
                function.place(prints[0]),
                f"`{function.name}` has a `print`, at {lines_of(prints)}.",
                f"take the printing out. Let `{_CONDUCTOR}` say what happens.",
                hint="If it reports a mistake, `raise ValueError(...)` instead.",
                amount=len(prints),
            )


@rule("prints and decides", _MOVE, worth=40)
def decision_among_prints(code: TheirCode) -> Iterator[Found]:
    """A test can check an answer that is returned, far more easily than one that is printed."""
    for function in code.program:
        prints, decisions = _prints_in(function), decisions_in(function, code)
        if not (prints and decisions) or _should_be_silent(function):
            continue
        name, (what, node) = function.node.name, min(decisions.items(), key=_by_weight)
        yield Found(
            function.place(node),
            f"`{name}` {what}, at line {node.lineno}, and it prints, at {lines_of(prints)}.",
            "make that decision in a method that returns the winner, and prints nothing.",
            about=what,
            extra_worth=35 if what == design.COMPARES_CARDS else 0,
        )


def decisions_in(function: Definition, code: TheirCode) -> dict[str, ast.expr]:
    """Return the first place at which it makes each kind of decision itself."""
    found: dict[str, ast.expr] = {}
    counts = {name.partition(".")[2] for name in design.COUNTS}
    for node in every(ast.expr, function.body):
        if called(node) == design.COMPARE.partition(".")[2]:
            found.setdefault(design.COMPARES_CARDS, node)
        elif what := ordered_by(node, function):
            if what in names_of_the_value(code):
                found.setdefault(design.COMPARES_CARDS, node)
            elif what in counts:
                found.setdefault(design.COMPARES_COUNTS, node)
    return found


def ordered_by(node: ast.expr, function: Definition) -> str:
    """Return "age" for `a.age < b.age` or `a.age() < b.age()`."""
    match node:
        case ast.Compare(left, [operator], [right]) if isinstance(operator, _ORDERS):
            left, right = _value_of(left, function), _value_of(right, function)
            names = {
                called(each) or getattr(each, "attr", "") for each in (left, right)
            }
            if len(names) == 1 and not is_same(left, right):
                return names.pop()
    return ""


def names_of_the_value(code: TheirCode) -> set[str]:
    """Return the method that gives what is compared, and the attribute behind it."""
    names = {design.GET_VALUE.partition(".")[2]}
    getter = code.find(design.GET_VALUE)
    match getter and getter.only_statement:
        case ast.Return(ast.Attribute(attr=name)):
            names.add(name)
    return names


def _value_of(node: ast.expr, function: Definition) -> ast.expr:
    """Look through a variable, to what it is first given."""
    for each in every(ast.Assign, function.body) if isinstance(node, ast.Name) else ():
        if is_same(each.targets[0], node):
            return each.value
    return node


def _by_weight(decision: tuple[str, ast.expr]) -> bool:
    return decision[0] != design.COMPARES_CARDS


def _prints_in(function: Definition) -> list[ast.Call]:
    return [each for each in every(ast.Call, function.body) if called(each) == "print"]


def _should_be_silent(function: Definition) -> bool:
    """A method of their own, such as `show`, may be there only to print."""
    is_promised = function.name in RETURN_A_VALUE | RETURN_NOTHING
    is_promised |= function.node.name == "__init__"
    return is_promised and owner_of(function) in design.PARTS

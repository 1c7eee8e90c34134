"""Tests that cannot do their job, found by reading them.

These only explain. Marks come from the bugs that a test catches.
"""

import ast
import re
from collections.abc import Iterator

from kata.results import TestFailure
from kata.submission import Submission
from kata.submission.source_text import parsed

_CHECKING_CALL = re.compile(r"assert.*|fail.*|raises|warns|expect.*|check.*|verify.*")
_LOOKS_AT_SOURCE = {"getsource", "getsourcelines", "__code__", "__file__"}
_CATCHES_ASSERTIONS = {"Exception", "BaseException", "AssertionError"}


def smells_in(submission: Submission) -> list[TestFailure]:
    trees = [(s, parsed(s.text)) for s in submission.tests + submission.fixtures]
    functions = {
        source: list(_functions(tree.body, "")) for source, tree in trees if tree
    }
    helpers = {f.name: f for found in functions.values() for _, f in found}
    program = "\n".join(source.text for source in submission.code)
    smells = []
    for source, found in functions.items():
        last = dict(found)
        for name, function in found:
            if not function.name.startswith("test"):
                continue
            if last[name] is not function:
                why = (
                    f"The test on line {last[name].lineno} has the same name, so this "
                    "one never runs. Rename it."
                )
            else:
                why = _why_it_cannot_fail(function, helpers, program)
            if why:
                smells.append(TestFailure(name, source.finding(why, function.lineno)))
    return smells


def _functions(
    body: list[ast.stmt], prefix: str
) -> Iterator[tuple[str, ast.FunctionDef]]:
    for node in body:
        if isinstance(node, ast.FunctionDef):
            yield prefix + node.name, node
        elif isinstance(node, ast.ClassDef):
            yield from _functions(node.body, f"{prefix}{node.name}.")


def _why_it_cannot_fail(
    test: ast.FunctionDef, helpers: dict[str, ast.FunctionDef], program: str
) -> str:
    nodes = list(ast.walk(test))
    if any(_name_of(node) in _LOOKS_AT_SOURCE for node in nodes):
        return (
            "This test reads the source code. Call the method and check what it does."
        )
    assertions = _assertions(nodes, helpers)
    if not assertions:
        return "This test has no assertion, so it cannot fail when an answer is wrong."
    swallowed = _swallowed(nodes)
    reasons = [
        "its `except` swallows the failed assertion"
        if node in swallowed
        else _always_true(node) or _compares_with_alias(node, nodes, program)
        for node in assertions
    ]
    return f"This test cannot fail: {reasons[0]}." if all(reasons) else ""


def _assertions(
    nodes: list[ast.AST], helpers: dict[str, ast.FunctionDef]
) -> list[ast.AST]:
    found: list[ast.AST] = []
    for node in nodes:
        called = _name_of(node.func) if isinstance(node, ast.Call) else ""
        if called in helpers:
            others = {name: f for name, f in helpers.items() if name != called}
            found += (
                [node] if _assertions(list(ast.walk(helpers[called])), others) else []
            )
        elif isinstance(node, ast.Assert | ast.Raise) or _CHECKING_CALL.fullmatch(
            called
        ):
            found.append(node)
    return found


def _swallowed(nodes: list[ast.AST]) -> set[ast.AST]:
    return {
        inner
        for node in nodes
        if isinstance(node, ast.Try)
        for handler in node.handlers
        if handler.type is None or _name_of(handler.type) in _CATCHES_ASSERTIONS
        if not _assertions(list(ast.walk(handler)), {})
        for statement in node.body
        for inner in ast.walk(statement)
    }


def _always_true(node: ast.AST) -> str:
    if isinstance(node, ast.Call):
        name, sides = _name_of(node.func), node.args
        if name == "assertTrue" and len(sides) == 2 and not _is_text(sides[1]):
            return "assertTrue takes its second argument as a message. Use assertEqual"
        if name == "assertTrue" and sides:
            return _always_true(ast.Assert(sides[0]))
        return _same_sides(sides) if name == "assertEqual" else ""
    test = node.test if isinstance(node, ast.Assert) else None
    if isinstance(test, ast.Tuple):
        return "a pair in brackets is always true. Drop the brackets"
    options = [test]
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.Or):
        options = [*test.values]
    if any(isinstance(option, ast.Constant) and option.value for option in options):
        return "it asserts something that is always true"
    if isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq | ast.Is):
        return _same_sides([test.left, *test.comparators])
    return ""


def _same_sides(sides: list[ast.expr]) -> str:
    same = len(sides) >= 2 and ast.dump(sides[0]) == ast.dump(sides[1])
    calls = [node for side in sides[:1] for node in ast.walk(side)]
    # Two calls of one function may well differ; two readings of one getter do not.
    has_arguments = any(isinstance(node, ast.Call) and node.args for node in calls)
    return "it compares a thing with itself" if same and not has_arguments else ""


def _compares_with_alias(assertion: ast.AST, nodes: list[ast.AST], program: str) -> str:
    """Find `before = thing.items`, later compared with `thing.items`."""
    for node in nodes:
        match node:
            case ast.Assign(
                [ast.Name(name)], ast.Attribute(attr=attribute) as original
            ):
                set_to = re.findall(rf"self\.{attribute}\b[^=\n(]*= *(\S)", program)
                used = {ast.unparse(part) for part in ast.walk(assertion)}
                if set_to == ["["] and {name, ast.unparse(original)} <= used:
                    return f"`{name}` is the very same list. Keep a copy with list(...)"
    return ""


def _is_text(node: ast.expr) -> bool:
    return not isinstance(node, ast.Constant) or isinstance(node.value, str)


def _name_of(node: ast.AST) -> str:
    return getattr(node, "attr", "") or getattr(node, "id", "")

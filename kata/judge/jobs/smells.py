"""Tests that cannot do their job, found by reading them.

Test marks never depend on these. Where a rubric weighs mutation or coverage, the tests
that cannot fail are left out of those figures.
"""

import ast
import re
from collections.abc import Iterator

from kata.judge.facts import Smell
from kata.judge.jobs.failures import place_at
from kata.submission import Submission
from kata.submission.source_text import parsed

_CHECKING_CALL = re.compile(r"assert.*|fail.*|raises|warns|expect.*|check.*|verify.*")
_LOOKS_AT_SOURCE = {"getsource", "getsourcelines", "__code__", "__file__"}
# The kind of a smell, and its detail.
_Why = tuple[str, str] | None
_CATCHES_ASSERTIONS = {"Exception", "BaseException", "AssertionError"}


def smells_in(submission: Submission) -> Iterator[Smell]:
    trees = [(s, parsed(s.text)) for s in submission.tests + submission.fixtures]
    functions = {
        source: list(_functions(tree.body, "")) for source, tree in trees if tree
    }
    helpers = {f.name: f for found in functions.values() for _, f in found}
    program = submission.program_text
    for source, found in functions.items():
        last = dict(found)
        for name, function in found:
            if not function.name.startswith("test"):
                continue
            why: _Why = "shadowed", str(last[name].lineno)
            if last[name] is function:
                why = _why_it_cannot_fail(function, helpers, program)
            if why:
                place = place_at(source, function.lineno)
                yield Smell(f"{source.name} {place.line}", name, place, *why)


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
) -> _Why:
    nodes = list(ast.walk(test))
    if any(_name_of(node) in _LOOKS_AT_SOURCE for node in nodes):
        return "reads the source", ""
    assertions = _assertions(nodes, helpers)
    if not assertions:
        return "no assertion", ""
    swallowed = _swallowed(nodes)
    reasons = [
        ("swallowed", "")
        if node in swallowed
        else _always_true(node) or _compares_with_alias(node, nodes, program)
        for node in assertions
    ]
    return reasons[0] if all(reasons) else None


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


def _always_true(node: ast.AST) -> _Why:
    if isinstance(node, ast.Call):
        name, sides = _name_of(node.func), node.args
        if name == "assertTrue" and len(sides) == 2 and not _is_text(sides[1]):
            return "assertTrue", ""
        if name == "assertTrue" and sides:
            return _always_true(ast.Assert(sides[0]))
        return _same_sides(sides) if name == "assertEqual" else None
    test = node.test if isinstance(node, ast.Assert) else None
    if isinstance(test, ast.Tuple):
        return "tuple", ""
    options = [test]
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.Or):
        options = [*test.values]
    if any(isinstance(option, ast.Constant) and option.value for option in options):
        return "always true", ""
    if isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq | ast.Is):
        return _same_sides([test.left, *test.comparators])
    return None


def _same_sides(sides: list[ast.expr]) -> _Why:
    same = len(sides) >= 2 and ast.dump(sides[0]) == ast.dump(sides[1])
    calls = [node for side in sides[:1] for node in ast.walk(side)]
    # Two calls of one function may well differ; two readings of one getter do not.
    has_arguments = any(isinstance(node, ast.Call) and node.args for node in calls)
    return ("same sides", "") if same and not has_arguments else None


def _compares_with_alias(
    assertion: ast.AST, nodes: list[ast.AST], program: str
) -> _Why:
    """Find `before = thing.items`, later compared with `thing.items`."""
    for node in nodes:
        match node:
            case ast.Assign(
                [ast.Name(name)], ast.Attribute(attr=attribute) as original
            ):
                set_to = re.findall(rf"self\.{attribute}\b[^=\n(]*= *(\S)", program)
                used = {ast.unparse(part) for part in ast.walk(assertion)}
                if set_to == ["["] and {name, ast.unparse(original)} <= used:
                    return "alias", name
    return None


def _is_text(node: ast.expr) -> bool:
    return not isinstance(node, ast.Constant) or isinstance(node.value, str)


def _name_of(node: ast.AST) -> str:
    return getattr(node, "attr", "") or getattr(node, "id", "")

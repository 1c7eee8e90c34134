"""Tests that never run, or cannot do their job.

Test marks never depend on these. Where a rubric weighs mutation or coverage, the tests
that cannot fail are left out of those figures.
"""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache

from kata.judge.facts import Smell
from kata.judge.jobs.assertions import Assertions
from kata.judge.jobs.failures import place_at
from kata.judge.jobs.own_tests import OwnTests
from kata.submission import Source, Submission
from kata.submission.names import DEFINES_A_TEST
from kata.submission.source_text import parsed

_CHECKING_CALL = re.compile(r"assert.*|fail.*|raises|warns|expect.*|check.*|verify.*")
_LOOKS_AT_SOURCE = {"getsource", "getsourcelines", "__code__", "__file__"}
# The kind of a smell, and its detail.
_Why = tuple[str, str] | None
_Scopes = tuple[ast.FunctionDef | ast.ClassDef, ...]
_CATCHES_ASSERTIONS = {"Exception", "BaseException", "AssertionError"}


def smells_in(own: OwnTests, assertions: Assertions) -> Iterator[Smell]:
    submission = own.loader.submission
    collected = {(t.item.path.stem, t.line): t for t in own.tests}
    files = {
        source: list(_functions(tree, ()))
        for source in submission.sources
        if source not in submission.code or DEFINES_A_TEST.search(source.text)
        if (tree := parsed(source.text))
    }
    helpers = {f.name: f for found in files.values() for _, f in found}
    for source, found in files.items():
        for scopes, function in found:
            start = min([function.lineno, *(d.lineno for d in function.decorator_list)])
            module = submission.tests[0] if submission.has_inline_tests else source
            test = collected.get((module.module, start))
            line, why = function.lineno, None
            if test is None:
                why = _why_it_never_runs(function, scopes, found, source, submission)
            elif own.result(test) == "skipped":
                why = "skipped", ""
            elif own.result(test) == "passed":
                why = _why_it_cannot_fail(function, helpers, submission.program_text)
                file = str(own.loader.path_of(source))
                if not why and (empty := assertions.empty_in(file, function)):
                    line, why = empty[0], (empty[1], "")
            if why:
                name = ".".join(node.name for node in [*scopes, function])
                mentions = sorted({_name_of(node) for node in ast.walk(function)})
                yield Smell(
                    f"{source.name} {line}",
                    name,
                    place_at(source, line),
                    *why,
                    mentions,
                )


def _functions(
    node: ast.AST, scopes: _Scopes
) -> Iterator[tuple[_Scopes, ast.FunctionDef]]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            yield scopes, child
        if isinstance(child, ast.FunctionDef | ast.ClassDef):
            yield from _functions(child, (*scopes, child))
        elif isinstance(child, ast.stmt):
            yield from _functions(child, scopes)


def _why_it_never_runs(
    function: ast.FunctionDef,
    scopes: _Scopes,
    found: list[tuple[_Scopes, ast.FunctionDef]],
    source: Source,
    submission: Submission,
) -> _Why:
    name = function.name
    text = "\n".join(each.text for each in submission.sources)
    is_called = len(re.findall(rf"\b{name}\b", text)) > len(
        re.findall(rf"def +{name}\b", text)
    )
    if not name.startswith("test"):
        is_hook = function.decorator_list or re.match(r"(?i)set_?up|tear_?down|_", name)
        asserts = _assertions(list(ast.walk(function)), {})
        is_test = (
            source in submission.tests and asserts and not is_hook and not is_called
        )
        return ("misnamed", "") if is_test else None
    later = [
        f
        for s, f in found
        if (s, f.name) == (scopes, name) and f.lineno > function.lineno
    ]
    if later:
        return "shadowed", str(later[-1].lineno)
    if is_called or any("fixture" in ast.unparse(d) for d in function.decorator_list):
        return None
    if source in submission.code and not submission.has_inline_tests:
        return "wrong file", source.name
    if not scopes:
        return None  # Its definition failed, and another note says how.
    if isinstance(scopes[-1], ast.FunctionDef):
        return "nested", scopes[-1].name
    if any(f.name == "__init__" for s, f in found if s == scopes):
        return "class with __init__", scopes[-1].name
    return (
        None
        if "test" in scopes[-1].name.lower()
        else ("misnamed class", scopes[-1].name)
    )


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
        if isinstance(node, ast.Assert | ast.Raise) or (
            isinstance(node, ast.Call) and _is_checking(_name_of(node.func), helpers)
        ):
            found.append(node)
    return found


def _is_checking(called: str, helpers: dict[str, ast.FunctionDef]) -> bool:
    if called not in helpers:
        return bool(_CHECKING_CALL.fullmatch(called))
    others = {name: f for name, f in helpers.items() if name != called}
    return bool(_assertions(_nodes_of(helpers[called]), others))


@lru_cache(maxsize=32)  # Every test calls the same few helpers.
def _nodes_of(helper: ast.FunctionDef) -> list[ast.AST]:
    return list(ast.walk(helper))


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
    if len(sides) < 2 or type(sides[0]) is not type(sides[1]):
        return None
    same = ast.dump(sides[0]) == ast.dump(sides[1])
    calls = [n for side in sides[:1] for n in ast.walk(side) if isinstance(n, ast.Call)]
    # Two calls of one function may well differ; two readings of one getter do not.
    only_reads = all(_name_of(call.func).startswith("get_") for call in calls)
    return ("same sides", "") if same and only_reads else None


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

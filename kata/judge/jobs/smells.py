"""Tests that never run, or cannot do their job.

Test marks never depend on these. Where a rubric weighs mutation or coverage, the tests
that cannot fail are left out of those figures.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from types import GeneratorType, MethodType

from kata.judge.facts import Place, Smell, Smells
from kata.judge.jobs.failures import place_at
from kata.judge.jobs.suite import Suite, place_of
from kata.judge.outline import Definition, Outline
from kata.judge.syntax import called
from kata.runner.loader import Loader
from kata.war.promised_names import returns_nothing

_CHECKING_CALL = re.compile(r"_*(assert|raise|warns|fail|expect|check|verify)")
_HOOK = re.compile(r"(?i)set_?up|tear_?down|_")
_CANNOT_FAIL = (
    "no assertion",
    "swallowed",
    "assertTrue",
    "tuple",
    "always true",
    "not None",
)
_TAKES_A_FAILURE = re.compile(r"except( (Base)?Exception| AssertionError|:)")


class SmellFinder:
    def __init__(self, loader: Loader) -> None:
        """Make this before the tests' first run, which it watches."""
        self._loader = loader
        self._outline = Outline(loader.submission)
        # For the assertion at each file and line, how it showed nothing each time that it
        # held. "" is for a time that it did show something.
        self._held: dict[tuple[str, int], set[str]] = defaultdict(set)
        loader.on_held = self._on_held

    def one_a_line(self, suite: Suite) -> Smells:
        first: dict[Place, Smell] = {}
        for smell in self._found_in(suite):
            first.setdefault(smell.place, smell)
        return Smells(list(first.values()))

    def _found_in(self, suite: Suite) -> Iterator[Smell]:
        self._loader.on_held = None
        for patched, test in suite.patches_left.items():
            yield Smell(test.name, place_of(test), "left a patch", [patched])
        results = {(t.source.text, t.line): o.result for t, o in suite.usual.items()}
        for each in self._outline.definitions:
            if isinstance(each.node, ast.ClassDef):
                continue
            result = results.get((each.source.text, each.first_line))
            line, kind = each.node.lineno, ""
            if result is None:
                kind = self._why_it_never_runs(each)
            elif result == "skipped":
                kind = result
            elif not self._has_an_assertion(each):
                kind = "no assertion"
            elif result == "passed":
                line, kind = self._why_it_shows_nothing(each)
            if kind:
                cannot_fail = result == "passed" and kind in _CANNOT_FAIL
                place = place_at(each.source, line)
                yield Smell(
                    each.name, place, kind, _names_called(each.node), cannot_fail
                )

    def _has_an_assertion(self, test: Definition) -> bool:
        if any(isinstance(each, ast.Assert) for each in test.statements):
            return True
        return any(_checks(each.node) for each in self._outline.behind(test.name))

    def _on_held(self, file: str, line: int, is_equality: bool) -> None:
        kind = ""
        match [value for at, _, value in self._loader.seen if at == line]:
            case [None, None] if is_equality:
                kind = "both None"
            case [one, other] if is_equality and one is other and type(one) is list:
                kind = "same list"
            case [MethodType()]:
                kind = "method"
            case [GeneratorType()]:
                kind = "generator"
        self._held[file, line].add(kind)

    def _why_it_never_runs(self, function: Definition) -> str:
        name, submission = function.node.name, self._loader.submission
        is_in_tests = function.source in submission.tests or submission.has_inline_tests
        if not (name.startswith("test") or (is_in_tests and _checks(function.node))):
            return ""
        text = self._outline.whole_text
        if function.node.decorator_list or re.search(rf"(?<!def )\b{name}\b", text):
            # It is a helper or a fixture, or another note says how it failed.
            return ""
        if not name.startswith("test"):
            is_a_helper = _HOOK.match(name) or function.source in submission.code
            return "" if is_a_helper else "misnamed"
        if self._outline.find(function.name) != function:
            return "shadowed"
        owner = self._outline.find(function.name.rpartition(".")[0])
        if owner is None:
            return "" if is_in_tests else "wrong file"
        if isinstance(owner.node, ast.FunctionDef):
            return "nested"
        is_inherited = text.count(owner.node.name) > 1
        return "" if is_inherited else "in a class"

    def _why_it_shows_nothing(self, test: Definition) -> tuple[int, str]:
        file = str(self._loader.path_of(test.source))
        held = [line for line in test.lines if (file, line) in self._held]
        for line in held:
            kind, *others = self._held[file, line]
            if kind and not others:
                return line, kind
        simple = [node for node in test.statements if "body" not in node._fields]
        checks = list(filter(_checks, simple))
        for assertion in _assertions_under_raises(test):
            if assertion.lineno not in held:
                return assertion.lineno, "after the raise"
        if any(isinstance(node, ast.Try | ast.With) for node in test.statements):
            return test.first_line, "swallowed" if _swallows(test, checks) else ""
        reasons = [_always_true(node) for node in checks]
        if reasons and all(reasons):
            return checks[0].lineno, reasons[0]
        for node in checks:
            if isinstance(node, ast.Assert) and not held:
                return node.lineno, "unreached"
        return 0, ""


def _assertions_under_raises(test: Definition) -> Iterator[ast.Assert]:
    """The first statement there may be the one that is meant to raise."""
    for node in test.statements:
        if isinstance(node, ast.With) and re.search(
            r"(?i)raises\(", ast.unparse(node.items[0])
        ):
            yield from (each for each in node.body[1:] if isinstance(each, ast.Assert))


def _names_called(node: ast.AST) -> list[str]:
    return [called(each) for each in ast.walk(node) if isinstance(each, ast.Call)]


def _checks(node: ast.AST) -> bool:
    """Whether it asserts or raises, or calls something that is named as if it did."""
    if any(isinstance(each, ast.Assert | ast.Raise) for each in ast.walk(node)):
        return True
    return any(map(_CHECKING_CALL.match, _names_called(node)))


def _swallows(test: Definition, checks: list[ast.stmt]) -> bool:
    """Whether each assertion is in a `try` whose `except` takes its failure."""

    def swallows(handler: ast.ExceptHandler) -> bool:
        checks_again = any(each in checks for each in ast.walk(handler))
        return bool(_TAKES_A_FAILURE.match(test.code_at(handler))) and not checks_again

    guarded: list[ast.AST] = []
    for node in test.statements:
        if isinstance(node, ast.Try) and any(map(swallows, node.handlers)):
            guarded += ast.walk(ast.Module(node.body, []))
    return bool(checks) and all(check in guarded for check in checks)


def _always_true(node: ast.AST) -> str:
    match node:
        case ast.Expr(
            ast.Call(ast.Attribute(attr="assertTrue"), [_, ast.Constant(int())])
        ):
            return "assertTrue"
        case ast.Assert(ast.Call(ast.Name("str")), ast.Constant()):
            return "comma"
        case ast.Assert(ast.Call(), ast.Constant(int())):
            return "comma"
        case ast.Assert(test) | ast.Expr(
            ast.Call(ast.Attribute(attr="assertTrue"), [test])
        ):
            return _always_true(test)
        case ast.Tuple():
            return "tuple"
        case ast.Constant(value) | ast.BoolOp(ast.Or(), [*_, ast.Constant(value)]):
            return "always true" if value else ""
        case ast.Compare(one, [ast.NotEq()], [other]):
            names = [called(one), called(other)]
            return "not None" if sum(map(returns_nothing, names)) == 1 else ""
        case ast.Compare(one, [ast.Eq() | ast.Is()], [other]):
            return _if_the_same(one, other)
        case ast.Expr(ast.Call(ast.Attribute(attr="assertEqual"), [one, other])):
            return _if_the_same(one, other)
    return ""


def _if_the_same(one: ast.expr, other: ast.expr) -> str:
    if type(one) is not type(other) or ast.unparse(one) != ast.unparse(other):
        return ""
    # Two calls of one function may well differ, but not two of one getter.
    return "" if re.search(r"\b(?!get_)\w+\(", ast.unparse(one)) else "always true"

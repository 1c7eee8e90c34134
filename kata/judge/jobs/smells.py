"""Tests that never run, or cannot do their job.

Test marks never depend on these. Where a rubric weighs mutation or coverage, the tests
that cannot fail are left out of those figures.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from types import GeneratorType, MethodType

from kata.judge.facts import Smell
from kata.judge.jobs.failures import place_at
from kata.judge.jobs.suite import Suite, place_of
from kata.judge.outline import Definition, Outline
from kata.runner.loader import Loader

_CHECKING_CALL = re.compile(r"_*(assert|raise|warns|fail|expect|check|verify)")
_HOOK = re.compile(r"(?i)set_?up|tear_?down|_")


class Smells:
    def __init__(self, loader: Loader) -> None:
        """Make this before the tests' first run, which it watches."""
        self._loader, self._outline = loader, Outline(loader.submission)
        # How the assertion at each file and line was empty; "" for a time that it was not.
        self._held: dict[tuple[str, int], set[str]] = defaultdict(set)
        loader.on_held = self._on_held

    def found_in(self, suite: Suite) -> Iterator[Smell]:
        self._loader.on_held = None
        for patched, test in suite.patches_left.items():
            place = place_of(test)
            yield Smell(
                f"{place.file} {place.line}",
                test.name,
                place,
                "left a patch",
                [patched],
            )
        results = {
            (t.source.text, t.line): outcome.result
            for t, outcome in suite.usual.items()
        }
        for each in self._outline.definitions:
            if isinstance(each.node, ast.ClassDef):
                continue
            result, line = (
                results.get((each.source.text, each.first_line)),
                each.node.lineno,
            )
            kind = self._why_it_never_runs(each) if not result else ""
            if result == "skipped":
                kind = result
            elif result and not self._has_an_assertion(each):
                kind = "no assertion"
            elif result == "passed":
                line, kind = self._why_it_shows_nothing(each)
            if kind:
                place, is_idle = place_at(each.source, line), result == "passed"
                yield Smell(
                    f"{place.file} {line}",
                    each.name,
                    place,
                    kind,
                    _names_called(each.node),
                    is_idle and kind in _IDLE,
                )

    def _has_an_assertion(self, test: Definition) -> bool:
        if any(isinstance(each, ast.Assert) for each in test.statements):
            return True
        return any(_checks(each.node) for each in self._outline.behind(test.name))

    def _on_held(self, file: str, line: int, is_equality: bool) -> None:
        values = [value for at, _, value in self._loader.seen if at == line]
        kinds: dict[type, str] = {}
        if is_equality and len(values) == 2 and values[0] is values[1]:
            kinds = {type(None): "both None", list: "same list"}
        elif len(values) == 1:
            kinds = {MethodType: "method", GeneratorType: "generator"}
        self._held[file, line].add(kinds.get(type(values[0]), "") if kinds else "")

    def _why_it_never_runs(self, function: Definition) -> str:
        name, node, submission = (
            function.node.name,
            function.node,
            self._loader.submission,
        )
        is_in_tests = function.source in submission.tests or submission.has_inline_tests
        if not (name.startswith("test") or (is_in_tests and _checks(node))):
            return ""
        text = self._outline.whole_text
        if node.decorator_list or re.search(rf"(?<!def )\b{name}\b", text):
            return (
                ""  # It is a helper or a fixture, or another note says how it failed.
            )
        if not name.startswith("test"):
            return (
                ""
                if _HOOK.match(name) or function.source in submission.code
                else "misnamed"
            )
        if self._outline.find(function.name) != function:
            return "shadowed"
        owner = self._outline.find(function.name.rpartition(".")[0])
        if owner and isinstance(owner.node, ast.FunctionDef):
            return "nested"
        if owner:
            is_inherited = text.count(owner.node.name) > 1
            return "" if is_inherited else "in a class"
        return "" if is_in_tests else "wrong file"

    def _why_it_shows_nothing(self, test: Definition) -> tuple[int, str]:
        file, lines = str(self._loader.path_of(test.source)), test.lines
        held = {
            line: self._held[file, line] for line in lines if (file, line) in self._held
        }
        for line, kinds in held.items():
            if len(kinds) == 1 and "" not in kinds:
                return line, min(kinds)
        checks = [
            node
            for node in test.statements
            if "body" not in node._fields and _checks(node)
        ]
        if any(isinstance(node, ast.Try | ast.With) for node in test.statements):
            return lines[0], "swallowed" if _swallows(test, checks) else ""
        reasons = [_always_true(node) for node in checks]
        if reasons and all(reasons):
            return checks[0].lineno, reasons[0]
        written = [node.lineno for node in checks if isinstance(node, ast.Assert)]
        return (written[0], "unreached") if written and not held else (0, "")


_IDLE = ("no assertion", "swallowed", "assertTrue", "tuple", "always true")


def _names_called(node: ast.AST) -> list[str]:
    called = [each.func for each in ast.walk(node) if isinstance(each, ast.Call)]
    return [getattr(each, "attr", None) or getattr(each, "id", "") for each in called]


def _checks(node: ast.AST) -> bool:
    """Whether it asserts or raises, or calls something that is named as if it did."""
    if any(isinstance(each, ast.Assert | ast.Raise) for each in ast.walk(node)):
        return True
    return any(map(_CHECKING_CALL.match, _names_called(node)))


def _swallows(test: Definition, checks: list[ast.stmt]) -> bool:
    """Whether each assertion is in a `try` whose `except` takes its failure."""
    guarded = [
        inner
        for node in test.statements
        if isinstance(node, ast.Try)
        for handler in node.handlers
        if re.match(
            r"except( (Base)?Exception| AssertionError|:)", test.code_at(handler)
        )
        if not any(each in checks for each in ast.walk(handler))
        for statement in node.body
        for inner in ast.walk(statement)
    ]
    return bool(checks) and all(check in guarded for check in checks)


def _always_true(node: ast.AST) -> str:
    match node:
        case ast.Expr(
            ast.Call(ast.Attribute(attr="assertTrue"), [_, ast.Constant(int())])
        ):
            return "assertTrue"
        case ast.Assert(ast.Call(ast.Name("str")), ast.Constant()) | ast.Assert(
            ast.Call(), ast.Constant(int())
        ):
            return "comma"
        case ast.Assert(test) | ast.Expr(
            ast.Call(ast.Attribute(attr="assertTrue"), [test])
        ):
            return _always_true(test)
        case ast.Tuple():
            return "tuple"
        case ast.Constant(value) | ast.BoolOp(ast.Or(), [*_, ast.Constant(value)]):
            return "always true" if value else ""
        case ast.Compare(one, [ast.Eq() | ast.Is()], [other]) | ast.Expr(
            ast.Call(ast.Attribute(attr="assertEqual"), [one, other])
        ) if type(one) is type(other) and (text := ast.unparse(one)) == ast.unparse(
            other
        ):
            # Two calls of one function may well differ; two readings of one getter do not.
            return "" if re.search(r"\b(?!get_)\w+\(", text) else "always true"
    return ""

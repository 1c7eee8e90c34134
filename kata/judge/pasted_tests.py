"""Given tests that were pasted into a student's own file. They earn nothing."""

import ast
from functools import cache, lru_cache

from kata import course
from kata.judge.outline import Definition, Outline, definitions_in
from kata.submission import Source


def pasted_tests(outline: Outline) -> list[Definition]:
    """One that anybody might write alike counts only beside two that are surely pasted."""
    given = _given_tests()
    tests = filter(_is_a_test, outline.definitions)
    alike = [test for test in tests if _without_names(test) in given]
    sure = [
        test
        for test in alike
        if _has_chosen_values(test) or test.node.name == given[_without_names(test)]
    ]
    return alike if len(sure) >= 2 else sure


@cache
def _given_tests() -> dict[str, str]:
    """Return their names by their statements, without any that a lesson has students type."""
    steps = [step for step in course.all_steps() if not step.is_on_their_own]
    given = [
        test
        for step in steps
        for test in _tests_in(step.given_tests.read_text("utf-8"))
    ]
    blocks = [block for step in steps for block in step.lesson_code]
    typed = {_without_names(test) for block in blocks for test in _tests_in(block)}
    return {
        _without_names(t): t.node.name for t in given if _without_names(t) not in typed
    }


def _tests_in(text: str) -> list[Definition]:
    return [*filter(_is_a_test, definitions_in(Source("", "", text)))]


def _is_a_test(definition: Definition) -> bool:
    node = definition.node
    return isinstance(node, ast.FunctionDef) and node.name.startswith("test")


@lru_cache(maxsize=512)  # Most saves leave the tests as they were.
def _without_names(test: Definition) -> str:
    """Return its statements, whatever its variables and helpers are called."""
    names: dict[str, int] = {}
    parts: list[object] = []
    for statement in test.body:
        # An assertion's message changes nothing.
        node = statement.test if isinstance(statement, ast.Assert) else statement
        for each in ast.walk(node):
            if isinstance(each, ast.Name):
                parts.append(names.setdefault(each.id, len(names)))
            elif isinstance(each, ast.Constant):
                parts.append(repr(each.value))
            else:
                parts.append(getattr(each, "attr", type(each).__name__))
    return str(parts)


def _has_chosen_values(test: Definition) -> bool:
    """Two people would hardly pick the same two, zero apart."""
    nodes = [node for statement in test.body for node in ast.walk(statement)]
    values = {node.value for node in nodes if isinstance(node, ast.Constant)}
    return len(values - {0}) >= 2

"""Spotting the published solution under other names. A flag never changes a score."""

import ast
from collections.abc import Iterator
from functools import cache

from kata import course
from kata.judge import catalog
from kata.submission import Submission
from kata.submission.source_text import parsed

# Fewer functions than this match by honest chance.
_FEWEST = {"class": 4, "tests": 10}
_SHARE = 0.9
_NAME_FIELDS = ("id", "attr", "arg", "name")
_IGNORED_FIELDS = ("annotation", "returns", "ctx", "type_comment", "simple")


def copied_parts(submission: Submission) -> list[str]:
    flags = []
    for kind, sources, what in [
        ("class", submission.code, " and ".join(_free_classes())),
        ("tests", submission.tests, "The test suite"),
    ]:
        own = {shape for source in sources for shape in _shapes(source.text, kind)}
        if any(len(own & model) >= _SHARE * len(model) for model in _published(kind)):
            flags.append(
                f"{what} is the published solution's, apart from names and comments."
            )
    return flags


@cache
def _free_classes() -> list[str]:
    """The classes that students design themselves; the others are alike in honest work."""
    fixed = {bug.subject for bug in catalog.graded_bugs()}
    subjects = {check.subject for check in catalog.checks_of(course.graded_steps())}
    return sorted(subjects - fixed)


@cache
def _published(kind: str) -> list[frozenset[str]]:
    name = course.CODE_FILE if kind == "class" else course.TEST_FILE
    # The lessons' hints give away most of a class, but never the last graded step's.
    first = course.graded_steps()[-1].number if kind == "class" else 0
    steps = [step for step in course.all_steps() if step.number >= first]
    found = [
        frozenset(_shapes((s.solution / name).read_text("utf-8"), kind)) for s in steps
    ]
    return [shapes for shapes in found if len(shapes) >= _FEWEST[kind]]


def _shapes(text: str, kind: str) -> Iterator[str]:
    tree = parsed(text)
    scopes = [*tree.body] if tree else []
    if kind == "class":
        scopes = [
            s
            for s in scopes
            if isinstance(s, ast.ClassDef) and s.name in _free_classes()
        ]
    for scope in scopes:
        for node in scope.body if isinstance(scope, ast.ClassDef) else [scope]:
            if isinstance(node, ast.FunctionDef):
                yield _shape(node)


def _shape(function: ast.FunctionDef) -> str:
    """Return the function with each name numbered as it first appears, and no wording."""
    numbers: dict[str, int] = {}
    words = []
    waiting: list[object] = [function]
    while waiting:
        match part := waiting.pop():
            case ast.Expr(ast.Constant(str())):
                pass
            case ast.AnnAssign(target, value=ast.expr() as value):
                waiting.append(ast.Assign([target], value))
            case ast.Constant(value):
                words.append("text" if isinstance(value, str) else repr(value))
            case ast.AST():
                words.append(type(part).__name__)
                for field, value in ast.iter_fields(part):
                    if field in _NAME_FIELDS and isinstance(value, str):
                        name = f"{field == 'attr'} {value}"
                        words.append(str(numbers.setdefault(name, len(numbers))))
                    elif field not in _IGNORED_FIELDS:
                        waiting.append(value)
            case list():
                waiting += part
    return " ".join(words)

"""What is left of some code once its names, comments and wording are gone.

A fingerprint is the hash of a short run of syntax. Two texts are alike if they share most.
"""

import ast
import zlib
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from textwrap import indent
from typing import NamedTuple

from kata import course
from kata.course.rubric import Rubric
from kata.judge import catalog
from kata.submission import Source, Submission
from kata.submission.source_text import parsed

KINDS = ("code", "tests")
_RUN = 8
_IGNORED_FIELDS = ("annotation", "returns", "ctx")


class Located(NamedTuple):
    fingerprint: int
    source: Source
    line: int


def fingerprints_of(submission: Submission, rubric: Rubric) -> dict[str, list[int]]:
    """Leave out those that every student is given."""
    return {
        kind: sorted({each.fingerprint for each in located(submission, kind, rubric)})
        for kind in KINDS
    }


def located(submission: Submission, kind: str, rubric: Rubric) -> Iterator[Located]:
    for source in submission.code if kind == "code" else submission.tests:
        for fingerprint, line in _own_fingerprints(source.text, kind, rubric.last_step):
            yield Located(fingerprint, source, line)


@lru_cache(maxsize=64)  # A text that was copied is shown beside each of its copies.
def _own_fingerprints(text: str, kind: str, last_step: int) -> list[tuple[int, int]]:
    tree, classes = parsed(text), free_classes(last_step)
    scopes = tree.body if tree else []
    if kind == "code":
        scopes = [
            s for s in scopes if isinstance(s, ast.ClassDef) and s.name in classes
        ]
    given = _given(last_step)
    return [found for found in _fingerprints(scopes) if found[0] not in given]


@cache
def free_classes(last_step: int) -> list[str]:
    """The classes that students design themselves. The others are alike in honest work."""
    waived = course.waived_among(course.all_steps()[:last_step])
    return sorted({check.subject for check in catalog.checks_of(waived)})


@cache
def _given(last_step: int) -> frozenset[int]:
    given = [course.WAR / "starter_tests.txt", *course.supplied().values()]
    texts = [path.read_text("utf-8") for path in given]
    for step in course.all_steps()[:last_step]:
        texts += step.lesson_code
        texts += [hint for hints in step.hints.values() for hint in hints]
        texts += [
            path.read_text("utf-8") for path in step.folder.glob(course.GIVEN_TESTS)
        ]
        if step.part == 1:  # A later stub holds the whole answer to part one.
            texts.append((step.folder / course.CODE_FILE).read_text("utf-8"))
    trees = filter(
        None, (parsed("def given():\n" + indent(text, "    ")) for text in texts)
    )
    return frozenset(
        fingerprint for tree in trees for fingerprint, _ in _fingerprints(tree.body)
    )


@cache
def _fixed_names() -> set[str]:
    """The methods that nobody can rename."""
    steps = [step for step in course.steps_through(1) if not step.waived_by]
    return {c.about.partition(".")[2] for c in catalog.checks_of(steps) if c.graded}


def _fingerprints(scopes: Iterable[ast.AST]) -> Iterator[tuple[int, int]]:
    """No run leaves its function, so their order does not matter."""
    waiting = list(scopes)
    for node in waiting:
        if isinstance(node, ast.FunctionDef):
            placed = list(_words(node, waiting))
            words = [word for word, _ in placed]
            for start in range(len(words) - _RUN + 1):
                run = " ".join(words[start : start + _RUN])
                yield zlib.crc32(run.encode()), placed[start + _RUN // 2][1]
        elif isinstance(node, ast.ClassDef):
            waiting += node.body


def _words(
    function: ast.FunctionDef, scopes: list[ast.AST]
) -> Iterator[tuple[str, int]]:
    """Inner functions and classes are added to `scopes` instead."""
    waiting: list[object] = [*reversed(function.body), *function.decorator_list]
    line = function.lineno
    while waiting:
        part = waiting.pop()
        line = getattr(part, "lineno", line)
        match part:
            # The commonest come first, as this runs for every node of a class's work.
            case list():
                waiting += reversed(part)
            case ast.Name():
                yield "Name", line
            case None | str():
                pass
            case ast.FunctionDef() | ast.ClassDef():
                scopes.append(part)
            case ast.Expr(ast.Constant()):
                pass
            case ast.AnnAssign(target, value=ast.expr() as value):
                waiting.append(ast.Assign([target], value))
            case ast.JoinedStr(values):
                yield "text", line
                waiting += [
                    v.value for v in values[::-1] if isinstance(v, ast.FormattedValue)
                ]
            case ast.Constant(int() as number):
                yield str(number % 10**6), line
            case ast.Constant(str()):
                yield "text", line
            case ast.Constant(constant):
                yield type(constant).__name__, line
            case ast.AST():
                name = getattr(part, "attr", "")
                yield name if name in _fixed_names() else type(part).__name__, line
                waiting += [
                    getattr(part, field, None) for field in _in_order(part._fields)
                ]


@cache
def _in_order(fields: tuple[str, ...]) -> list[str]:
    """Return those that matter, the last first."""
    return [field for field in reversed(fields) if field not in _IGNORED_FIELDS]

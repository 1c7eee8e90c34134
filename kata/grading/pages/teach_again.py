"""Who needs help, and with what: how far each got, and the commonest mistakes."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import NamedTuple

from kata.author import Bug, Check
from kata.common.text import plain_words
from kata.course import Step
from kata.course.rubric import Rubric
from kata.grading.batch import whole_report
from kata.grading.entries.replacements import submission_of
from kata.grading.grade import Grade
from kata.grading.results.folder import ResultsFolder
from kata.judge import catalog
from kata.judge.outline import Definition, Outline

_MOST_LISTED = 10
_MOST_TRIED, _LONGEST_EXAMPLE = 3, 30


class Reached(NamedTuple):
    # The last step whose checks all pass, or 0; and the earlier ones where some do not.
    step: int
    gaps: tuple[int, ...]

    def __str__(self) -> str:
        gaps = ", ".join(map(str, self.gaps))
        return f"{self.step} (not {gaps})" if gaps else str(self.step)


class Example(NamedTuple):
    said: str
    code: str


@dataclass
class CommonMistake:
    item: Check | Bug
    grades: list[Grade]
    # A private check has none.
    lesson: Step | None
    example: Example | None


def steps_reached(grades: list[Grade], rubric: Rubric) -> dict[Grade, Reached]:
    """Leave out work that could not run, of which nothing is known."""
    graded = {check.id for check in catalog.graded_checks(rubric)}
    checks = {
        step.number: graded.intersection(c.id for c in catalog.checks_of([step]))
        for step in rubric.marked_steps
    }
    found = {}
    for grade in grades:
        if grade.judged.report["ran"]:
            unmet = [n for n in checks if checks[n] - grade.judged.passed_checks]
            last = max((n for n in checks if checks[n] and n not in unmet), default=0)
            found[grade] = Reached(last, tuple(n for n in unmet if n < last))
    return found


def commonest(
    items: Sequence[Check | Bug],
    ids_of: dict[Grade, list[str]],
    rubric: Rubric,
    folder: ResultsFolder,
) -> Iterator[CommonMistake]:
    """Take the checks that each student fails, or the bugs that they miss."""
    who = defaultdict(list)
    for grade, ids in ids_of.items():
        for id in ids:
            who[id].append(grade)
    lessons = {
        item.id: step
        for step in rubric.steps
        for item in catalog.checks_of([step]) + catalog.bugs_of([step])
    }
    ranked = sorted(items, key=lambda item: -len(who[item.id]))
    for item in ranked[:_MOST_LISTED]:
        if grades := who[item.id]:
            examples = (_example(item, each, folder) for each in grades[:_MOST_TRIED])
            example = next(filter(None, examples), None)
            yield CommonMistake(item, grades, lessons.get(item.id), example)


def _example(item: Check | Bug, grade: Grade, folder: ResultsFolder) -> Example | None:
    """Return none that has its author's name in it."""
    outline = Outline(submission_of(grade.student))
    if isinstance(item, Check):
        checks = whole_report(grade.judged, folder)["checks"]
        result = next(check for check in checks if check["id"] == item.id)
        said = result["message"].partition(f" ({result['file']}, line")[0]
        at_the_line = [
            each
            for each in outline.program
            if each.source.name == result["file"] and result["line"] in each.lines
        ]
        # The message may be about two methods that do not agree.
        named = [f"{item.subject}.{name}" for name in re.findall(r"`(\w+)", said)]
        found = [*at_the_line[-1:], *map(outline.find, [item.about, *named])]
    else:
        found = [_shortest_test_of(item.about, outline)]
        said = "This test calls that method, and does not catch the bug."
    functions = [
        f for f in dict.fromkeys(found) if f and isinstance(f.node, ast.FunctionDef)
    ]
    if not functions:
        return None
    lines = "\n\n".join(map(_without_its_prose, functions)).splitlines()
    code = "\n".join(
        lines[:_LONGEST_EXAMPLE] + ["..."] * bool(lines[_LONGEST_EXAMPLE:])
    )
    student = grade.student
    names = plain_words(" ".join([student.shown_name, student.id, *student.aliases]))
    is_anonymous = set(plain_words(f"{said} {code}")).isdisjoint(
        name for name in names if len(name) > 2
    )
    return Example(said, code) if is_anonymous else None


def _shortest_test_of(method: str, outline: Outline) -> Definition | None:
    call = "str(" if method.endswith("__str__") else f".{method.rpartition('.')[2]}("
    tests = [
        each
        for each in outline.definitions
        if each.node.name.startswith("test") and call in each.text
    ]
    return min(tests, key=lambda each: len(each.text), default=None)


def _without_its_prose(function: Definition) -> str:
    """A comment or a docstring may tell who wrote it."""
    node = deepcopy(function.node)
    node.body = function.body or [ast.Pass()]
    return ast.unparse(node)

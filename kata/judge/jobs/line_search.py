"""The job that looks for the faulty line, once a check has failed.

It notes which lines run in that check and in no passing one. Then it tries small changes,
at those lines first. A line is found if one change to it makes every check pass.
"""

import ast
import contextlib
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import indent
from types import FrameType
from typing import Any

from kata.author import Check
from kata.common.text import class_of
from kata.judge.catalog import Plan
from kata.judge.facts import LineSearch, Place
from kata.judge.jobs.failures import place_at
from kata.judge.jobs.program import Program, ProgramJob
from kata.judge.jobs.war_view import WarView
from kata.judge.outline import Outline, tree_of
from kata.judge.small_changes import Change, SmallChanges
from kata.runner.loader import Loader
from kata.submission import Source

# The work is counted in imports of the program, so that a busy machine finds the same.
_IMPORTS_TO_FOLLOW, _IMPORTS_TO_SEARCH = 40, 300
# Many changes make a loop endless.
_OPERATIONS_AT_FIRST = 20_000
Line = tuple[str, int]


@dataclass(frozen=True)
class Part:
    """A function, or a constant, that the failing check used."""

    name: str
    source: Source
    node: ast.stmt


@dataclass(frozen=True)
class LineSearchJob(ProgramJob):
    plan: Plan
    # The ids of checks: the one to explain, and the others, with the functions that each enters.
    failing: str
    passing: dict[str, list[str]]
    also_failing: dict[str, list[str]]
    suspects: list[str]
    needs_pytest = False

    def run(self, program: Program) -> None:
        program.report(_Search(self, program).result())


class _Search:
    def __init__(self, job: LineSearchJob, program: Program) -> None:
        self._job, self._program, self._loader = job, program, program.loader
        self._checks = {check.id: check for check in job.plan.checks}
        self._failing = self._checks[job.failing]

    def result(self) -> LineSearch:
        ran = self._lines_run_by([self._failing])
        passing = [self._checks[id] for id in self._job.passing]
        passing = [each for each in passing if each.subject == self._failing.subject]
        only_failing = ran - self._lines_run_by(passing)
        parts = self._parts()
        parts.sort(key=lambda part: not _places_in(part, only_failing))
        places = [place for part in parts for place in _places_in(part, only_failing)]
        return LineSearch(self._mendable(parts, ran), places)

    def _parts(self) -> list[Part]:
        outline = Outline(self._loader.submission)
        found = map(outline.find, self._job.suspects)
        functions = [each for each in found if each and each in outline.program]
        parts = [Part(each.name, each.source, each.node) for each in functions]
        constants = outline.constants_used_by(functions).values()
        for source in dict.fromkeys(each.source for each in functions):
            body = tree_of(source).body
            parts += [
                Part("", source, each) for each in body if each.lineno in constants
            ]
        return parts

    def _mendable(self, parts: list[Part], ran: set[Line]) -> list[Place]:
        found: list[Place] = []
        last_import = self._loader.imports_made + _IMPORTS_TO_SEARCH
        for part in parts:
            for change in list(SmallChanges(tree_of(part.source)).to(part.node)):
                place = place_at(part.source, change.line, part.name)
                if self._loader.imports_made > last_import:
                    return found
                if place not in found and self._may_matter(change, part, ran):
                    found += [place] if self._mends(part, change) else []
        return found

    def _may_matter(self, change: Change, part: Part, ran: set[Line]) -> bool:
        """A line that is indented wrongly may be at fault for not running."""
        is_a_move = len(change.edits) > 1
        was_followed = bool(_places_in(part, ran))
        return is_a_move or not was_followed or (part.source.name, change.line) in ran

    def _mends(self, part: Part, change: Change) -> bool:
        others = self._job.also_failing | self._job.passing
        bearing = [id for id in others if not part.name or part.name in others[id]]
        with contextlib.suppress(SyntaxError), _changed(part, change, self._loader):
            war = self._view()
            war.operations = _OPERATIONS_AT_FIRST
            if war.outcome_of(self._failing).failed:
                return False
            war = self._view()
            return not any(war.outcome_of(self._checks[id]).failed for id in bearing)
        return False

    def _lines_run_by(self, checks: list[Check]) -> set[Line]:
        lines: set[Line] = set()

        def on_call(frame: FrameType, *_: object) -> Any:
            source = self._loader.source_at(frame.f_code.co_filename)

            def on_line(frame: FrameType, *_: object) -> Any:
                lines.add((source.name if source else "", frame.f_lineno))
                return on_line

            return source and on_line

        war, before = self._view(), sys.gettrace()
        war.operations = _OPERATIONS_AT_FIRST
        last_import = self._loader.imports_made + _IMPORTS_TO_FOLLOW
        sys.settrace(on_call)
        try:
            for check in checks:
                if self._loader.imports_made < last_import:
                    war.outcome_of(check)
        finally:
            sys.settrace(before)
        return lines

    def _view(self) -> WarView:
        war = WarView(
            self._program, self._job.plan.rubric.settings, stage="line search"
        )
        war.spare_operations = 0
        return war


def _places_in(part: Part, lines: set[Line]) -> list[Place]:
    """Return those of its statements that are among the lines."""
    statements = [each for each in ast.walk(part.node) if isinstance(each, ast.stmt)][
        1:
    ]
    numbers = sorted(
        {s.lineno for s in statements if (part.source.name, s.lineno) in lines}
    )
    return [place_at(part.source, number, part.name) for number in numbers]


@contextlib.contextmanager
def _changed(part: Part, change: Change, loader: Loader) -> Iterator[None]:
    with change.made():
        text = ast.unparse(part.node if part.name else tree_of(part.source))
    if "." in part.name:
        text = f"class {class_of(part.name)}:\n{indent(text, ' ')}"
    with loader.substituting(part.source, text, only=part.name):
        yield

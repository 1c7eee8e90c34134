"""The job behind `kata why`: one test or check, run line by line."""

import ast
import contextlib
import sys
from collections.abc import Callable, Set
from dataclasses import dataclass, field
from functools import lru_cache, partial
from types import FrameType
from typing import Any

from kata.common.text import class_of
from kata.course import Step
from kata.judge.catalog import Plan
from kata.judge.facts import Pile, Trace
from kata.judge.jobs.program import Program, ProgramJob
from kata.judge.jobs.suite_job import collect_given
from kata.judge.jobs.trace_rows import Line, TracedCall, rows_of
from kata.judge.jobs.war_view import WarView
from kata.runner.limits import CHECK_OPERATIONS
from kata.runner.loader import Loader
from kata.submission import Source
from kata.war.card_layout import Layout, attributes_of

MOST_LINES = 6000
# Two screens, four with a call opened for the reader, and more if they ask or can scroll.
_FEW_ROWS, _MORE_ROWS, _MANY_ROWS = 35, 70, 150


@dataclass(frozen=True)
class TraceJob(ProgramJob):
    plan: Plan
    # A check's id, or the name of a test: their own, or a given one of this step.
    name: str
    is_check: bool = False
    given: Step | None = None
    # Calls of these classes and methods are summed up in one row.
    trusted: set[str] = field(default_factory=set)
    # Unless they are among these, which the reader has asked for.
    opened: frozenset[str] = frozenset()
    # On a page, the rows that were left out can be opened.
    can_open: bool = False

    def run(self, program: Program) -> None:
        war = WarView(program, self.plan.rubric.settings, stage="layout")
        war.spare_operations = 0
        war.restart()
        new_tracer = partial(_Tracer, program.loader, self.trusted, Layout(war))
        tracer, most = new_tracer(self.opened), _FEW_ROWS
        if self.is_check:
            self._trace_the_check(program, tracer)
        else:
            self._trace_the_test(program, tracer)
            if at_issue := _summed_up_at_the_end(tracer.calls):
                tracer, most = new_tracer(self.opened | at_issue), _MORE_ROWS
                self._trace_the_test(program, tracer)
        cut_short = tracer.lines > MOST_LINES
        most = _MANY_ROWS if self.can_open or self.opened else most
        program.report(Trace(rows_of(tracer.calls, cut_short, self.can_open, most)))

    def _trace_the_check(self, program: Program, tracer: "_Tracer") -> None:
        """A check may start the program many times. Only the run that failed is traced."""
        check = next(check for check in self.plan.checks if check.id == self.name)

        def run_it(on_restart: Callable[[], None]) -> None:
            war = WarView(program, self.plan.rubric.settings, stage=check.id)
            war.on_restart, war.is_traced = on_restart, True
            war.outcome_of(check)

        restarts: list[None] = []
        run_it(lambda: restarts.append(None))
        with contextlib.ExitStack() as stack:

            def trace_if_it_is_the_last() -> None:
                del restarts[:1]
                if not restarts:
                    stack.enter_context(tracer)

            run_it(trace_if_it_is_the_last)
        about = [
            c for c in tracer.calls if c.name.startswith(check.subject) or c.raised
        ]
        tracer.calls = about or tracer.calls

    def _trace_the_test(self, program: Program, tracer: "_Tracer") -> None:
        if self.given:
            tests = collect_given(self.given, program)
        else:
            program.loader.load()
            tests = program.session.collect(program.loader.submission.tests)
        # The tests before it run too, in case it depends on them.
        tests = tests[: [test.name for test in tests].index(self.name) + 1]
        outcomes = program.session.run(tests, lambda _: (CHECK_OPERATIONS, 0))
        for _ in tests[:-1]:
            next(outcomes)
        with tracer:
            list(outcomes)


def _summed_up_at_the_end(calls: list[TracedCall]) -> set[str]:
    """Return what a test called in its failing line, and in the last line before it that acted."""
    *earlier, failing = (
        calls[-1].lines if calls and calls[-1].lines else [Line(0, "", 0)]
    )
    acts = [line for line in earlier if line.calls and line.changes]
    made = [call for line in [*acts[-1:], failing] for call in line.calls]
    return {c.name for c in made if c.is_summed_up and not c.name.endswith("__init__")}


class _Tracer:
    def __init__(
        self, loader: Loader, trusted: set[str], layout: Layout, opened: Set[str]
    ) -> None:
        self._loader, self._trusted, self._layout = loader, trusted, layout
        self._opened = opened
        self._open: dict[FrameType, TracedCall] = {}
        self.calls: list[TracedCall] = []
        self.lines = 0

    def __enter__(self) -> None:
        self._before = sys.gettrace()
        sys.settrace(self._on_call)

    def __exit__(self, *_: object) -> None:
        sys.settrace(self._before)

    def _on_call(self, frame: FrameType, *_: object) -> Any:
        source, name = self._source_of(frame), frame.f_code.co_qualname
        is_unnamed = name.endswith((">", "__annotate__"))
        if not source or is_unnamed or self.lines > MOST_LINES:
            return None
        caller, ours = frame.f_back, []
        while caller and caller not in self._open:
            if not (self._source_of(caller) and caller.f_code.co_name.endswith(">")):
                ours.append(caller)
            caller = caller.f_back
        if caller and not _is_their_own_call(frame, ours):
            return None
        if not caller and any(map(self._source_of, ours)):
            return None
        call = TracedCall(name, source.name, self._arguments(frame))
        call.is_summed_up = not self._trusted.isdisjoint([name, class_of(name)])
        call.is_summed_up |= bool(caller) and not self._loader.is_program(frame.f_code)
        if caller and not (call.is_summed_up or self._loader.is_program(caller.f_code)):
            self._open[caller].is_summed_up = False  # A helper must not hide a suspect.
        if self._is_asked_for(name):
            for each in [call, *self._open.values()]:
                each.is_summed_up = False
        siblings = self._open[caller].lines[-1].calls if caller else self.calls
        siblings.append(call)
        self._open[frame], call.variables = call, self._variables(frame)
        return self._on_event

    def _is_asked_for(self, name: str) -> bool:
        """A method's helpers, in its own class, are opened with it."""
        callers = [each.name for each in self._open.values()]
        alike = [each for each in callers if class_of(each) == class_of(name)]
        return not self._opened.isdisjoint([name, *alike])

    def _on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        call, source = self._open[frame], self._source_of(frame)
        assert source
        if event == "line" and self.lines <= MOST_LINES:
            call.raised = ""  # It was caught.
            statement = _statements_of(source).get(frame.f_lineno)
            number = statement.lineno if statement else frame.f_lineno
            if not call.lines or call.lines[-1].number != number:
                self._note_changes(call, frame)
                is_loop = isinstance(statement, ast.For | ast.While)
                end = getattr(statement, "end_lineno", 0) if is_loop else 0
                call.lines.append(Line(number, source.lines[number - 1].strip(), end))
                call.lines[-1].before = [] if call.is_summed_up else self._piles()
                if is_loop or not call.is_summed_up:
                    self.lines += 1
        elif event == "exception" and value[0] not in (StopIteration, GeneratorExit):
            call.raised = (
                value[0].__name__ if issubclass(value[0], Exception) else "stopped"
            )
        elif event == "return":
            self._note_changes(call, frame, at_the_end=True)
            call.gave = self._layout.describe(value)
            del self._open[frame]
        return self._on_event

    def _note_changes(
        self, call: TracedCall, frame: FrameType, at_the_end: bool = False
    ) -> None:
        if call.lines and (at_the_end or not call.is_summed_up):
            now = self._variables(frame)
            changed = [name for name in now if now[name] != call.variables.get(name)]
            call.lines[-1].changes += [f"{name} = {now[name]}" for name in changed]
            call.lines[-1].after = self._piles() if changed else None
            call.variables = now

    def _arguments(self, frame: FrameType) -> str:
        names = frame.f_code.co_varnames[: frame.f_code.co_argcount]
        values = [frame.f_locals.get(name) for name in names if name != "self"]
        return ", ".join(map(self._layout.describe, values))

    def _variables(self, frame: FrameType) -> dict[str, str]:
        values = _values(frame).items()
        return {name: self._layout.describe(v) for name, v in values if name != "self"}

    def _piles(self) -> list[Pile]:
        """Each pile is drawn once, and those of the callers stay in sight."""
        piles: dict[int, Pile] = {}
        for frame in self._open:
            for variable in _values(frame).items():
                for name, cards_in in self._layout.piles_in(*variable):
                    home, faces, is_top_first, is_known = cards_in
                    pile = Pile(name, faces, is_top_first, is_known)
                    known = piles.get(id(home))
                    if not known or (pile.is_top_first and not known.is_top_first):
                        piles[id(home)] = pile
        return list(piles.values())

    def _source_of(self, frame: FrameType) -> Source | None:
        return self._loader.source_at(frame.f_code.co_filename)


@lru_cache(maxsize=4)
def _statements_of(source: Source) -> dict[int, ast.stmt]:
    """Return the innermost statement at each line."""
    nodes = [n for n in ast.walk(ast.parse(source.text)) if isinstance(n, ast.stmt)]
    return {line: n for n in nodes for line in range(n.lineno, (n.end_lineno or 0) + 1)}


def _is_their_own_call(frame: FrameType, between: list[FrameType]) -> bool:
    """The referee passes a call on through two frames, and makes others of its own."""
    if not between:
        return True
    real = between[-1].f_locals.get("real")
    return len(between) <= 2 and getattr(real, "__code__", None) is frame.f_code


def _values(frame: FrameType) -> dict[str, Any]:
    values = {n: v for n, v in frame.f_locals.items() if n != "_" and n[:2] != "__"}
    own = {} if "test" in frame.f_code.co_name else attributes_of(values.get("self"))
    return values | {f"self.{name}": value for name, value in own.items()}

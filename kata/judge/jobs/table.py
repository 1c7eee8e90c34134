"""The table of runs: a student's tests, on their program and on changes of it."""

import contextlib
import os
import sys
from collections.abc import Callable, Collection, Generator, Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from kata.judge.facts import FailedTest, Failure, Place, SuiteRun
from kata.judge.jobs.failures import failure_in, names_of, place_at
from kata.judge.jobs.program import Program
from kata.runner import meter
from kata.runner.cell import Cell
from kata.runner.limits import CHECK_STEPS, SPARE_TEST_STEPS, TEST_STEPS
from kata.runner.suite import Test

MAX_TESTS = 50_000
# Repeating a heavier test would take most of a verdict's time.
_HEAVY_STEPS = 5_000
_MOST_EXPLAINED = 50


@dataclass(frozen=True)
class Column:
    """A program to run on: theirs as it is, with a bug, as a mutant, or a correct one."""

    name: str = ""
    # The entry of `meter.reached` that a run which can meet the change leaves.
    marker: str = ""
    # Told whether the program is about to be imported afresh.
    applied: Callable[[bool], contextlib.AbstractContextManager[object]] = (
        contextlib.nullcontext
    )
    # How to import it, if it cannot do without.
    load: Callable[[], object] | None = None
    # How many times its usual steps a test may take before it counts as hanging. With 0
    # it has a check's steps: on another program, the usual ones say nothing.
    patience: int = 5


AS_IT_IS = Column()


def place_of(test: Test) -> Place:
    return place_at(test.source, test.line)


class Table:
    def __init__(
        self,
        program: Program,
        load: Callable[[], object],
        ignoring: Collection[str] = (),
        patient: bool = False,
    ) -> None:
        """Fill the first column. `load` imports the student's program afresh."""
        self.program, self.load, self._loader = program, load, program.loader
        self._suite, self.is_stale = program.suite, False
        self._live: list[Test] = []
        self._by_program, self._at_import = self._import(AS_IT_IS, [])
        self.tests, state = self._live, self._state()
        self._usual_problems = len(self._loader.failed_statements)
        self.usual: dict[Test, Cell] = {}
        # What a test replaced for good, such as `random.shuffle`, with that test.
        self.patches_left: dict[str, Test] = {}
        self.first_run = self._run_once(ignoring, patient)
        # Such tests could compare a run with a bug against an earlier one without.
        self.is_stateful = self._state() != state or bool(
            self._at_import or self.patches_left
        )
        # Whether a test needs those before it, which only running them otherwise shows.
        self.is_ordered = False

    @property
    def passing(self) -> list[Test]:
        return [test for test, cell in self.usual.items() if cell.result == "passed"]

    @property
    def import_broke(self) -> bool:
        """Whether the latest import went worse than the first."""
        return (
            len(self._loader.failed_statements) > self._usual_problems or not self._live
        )

    @property
    def may_share_state(self) -> bool:
        return self.is_stateful or bool(self._suite.reached_by_shared_fixtures)

    def is_heavy(self, test: Test) -> bool:
        return self.usual[test].steps >= _HEAVY_STEPS

    def reaches(self, test: Test, marker: str) -> bool:
        return (
            marker in self.usual[test].reached
            or marker in self._suite.reached_by_shared_fixtures
            or marker in self._at_import
            or marker in self._by_program
        )

    def reaching(self, marker: str) -> list[Test]:
        """Return the passing tests that leave this in `meter.reached`, the cheapest first."""
        tests = [test for test in self.passing if self.reaches(test, marker)]
        return sorted(tests, key=lambda test: self.usual[test].steps)

    def functions_behind(self, cell: Cell) -> set[str]:
        """Return those that its run entered, and those that shared set-up did."""
        shared = [*self._suite.reached_by_shared_fixtures, *self._at_import]
        return set(names_of([*cell.reached, *shared]))

    def failure_in(self, cell: Cell) -> Failure:
        return failure_in(cell, self._loader, self.program.environment.printed())

    def cells(
        self,
        tests: Sequence[Test],
        column: Column = AS_IT_IS,
        seed: int = 0,
        until: Callable[[Cell], bool] = lambda cell: False,
    ) -> dict[Test, Cell]:
        """Run these tests in turn, after those that they may depend on."""
        run, wanted = tests, set(tests)
        if self.is_ordered:
            usable = [t for t, cell in self.usual.items() if cell.result != "limit"]
            run = [test for test in usable if test in wanted or not self.is_heavy(test)]
        found = {}
        with contextlib.closing(self.running(run, column, seed)) as running:
            for test, cell in running:
                if not self.is_ordered or test in wanted:
                    found[test] = cell
                    if until(cell):
                        break
        return found

    def running(
        self, tests: Sequence[Test], column: Column, seed: int = 0
    ) -> Generator[tuple[Test, Cell], None, None]:
        """Run just these. It imports afresh only if something could be left over."""
        # Shared set-up is charged to whichever test happens to run first.
        shared = CHECK_STEPS if self._suite.reached_by_shared_fixtures else 0

        def steps(test: Test) -> tuple[int, int]:
            usual = self.usual[test].steps
            most = max(TEST_STEPS, 2 * usual)
            return min(column.patience * (usual + 400) + shared, most) or CHECK_STEPS, 0

        afresh = (
            self.is_stateful or self.is_ordered or column.marker in self._by_program
        )
        afresh = afresh or bool(column.load)
        with column.applied(afresh):
            if afresh or self.is_stale:
                self._import(column, tests if afresh else [])
            self.is_stale = afresh
            live = {test: test for test in self._live}
            tests = [live[test] for test in tests if test in live]
            yield from self._suite.run(tests, steps, f"{column.name} {seed}", seed)

    def _import(
        self, column: Column, only: Sequence[Test]
    ) -> tuple[dict[str, None], dict[str, None]]:
        """Return the functions entered by importing the program, and by the tests."""
        self._loader.stage_prefix, meter.reached = f"import {column.name}", {}
        sources, self._live = self._loader.submission.tests, []
        try:
            (column.load or self.load)()
        except BaseException:  # Only a mutant can: the program has loaded before.
            return meter.reached, {}
        by_program, meter.reached = meter.reached, {}
        if only and all(test.is_plain and not test.params for test in only):
            modules = [self._suite.imported(source) for source in sources]
            self._live = list(only) if all(modules) else []
        else:
            ids = [test.id for test in only]
            self._live = self._suite.collect(sources, only=ids)[:MAX_TESTS]
        return by_program, meter.reached

    def _state(self) -> list[object]:
        """Return a rough picture of what the student's modules and folder hold."""
        modules = filter(
            None, (sys.modules.get(s.module) for s in self._loader.sources)
        )
        values = [v for m in modules for name, v in vars(m).items() if name[:2] != "__"]
        for value in values[:]:
            if isinstance(value, FunctionType) and not hasattr(value, "hypothesis"):
                values += [vars(value), *(value.__defaults__ or ())]
            elif isinstance(value, type) and "setUpClass" not in vars(value):
                own = vars(value).keys() - {
                    "tearDown_exceptions"
                }  # That is unittest's.
                values += [vars(value)[name] for name in sorted(own) if name[0] != "_"]
        sizes = [len(v) if type(v) in (list, dict, set) else id(v) for v in values]
        variables = os.environ.keys() - {"PYTEST_CURRENT_TEST"}
        return [self._loader.leftovers(), len(variables), *sizes]

    def _run_once(self, ignoring: Collection[str], patient: bool) -> SuiteRun:
        submission, statements = self._loader.submission, self._loader.failed_statements
        problems = [
            self.program.problem_of(s)
            for s in statements
            if s.source not in submission.code
        ]
        classes = [
            Place(source.name, 0, "", name)
            for source in submission.tests
            for name, value in vars(sys.modules.get(source.module, object)).items()
            if isinstance(value, type) and value.__module__ == source.module
        ]
        failed: list[FailedTest] = []
        allowed = (10 * TEST_STEPS if patient else TEST_STEPS), SPARE_TEST_STEPS

        def steps(_: Test) -> tuple[int, int]:
            return allowed

        tests = [t for t in self.tests if t.function not in ignoring]
        patches = self._loader.watch_for_patches()
        patched_by: dict[tuple[Any, str], Test] = {}
        for test, cell in self._suite.run(tests, steps):
            self.usual[test] = cell
            patched_by = {
                each: patched_by.get(each, test) for each in patches.in_force()
            }
            if cell.failed and len(failed) < _MOST_EXPLAINED:
                failed.append(
                    FailedTest(test.name, place_of(test), self.failure_in(cell))
                )
            if cell.result == "limit" or isinstance(cell.error, MemoryError):
                allowed = CHECK_STEPS, 0  # The next tests probably meet the same loop.
        for owner, name in patches.in_force():
            if (owner, name) in patched_by:
                self.patches_left[f"{owner.__name__}.{name}"] = patched_by[owner, name]
        reached = {
            name for t in self.passing for name in names_of(self.usual[t].reached)
        }
        passed, count = [test.name for test in self.passing], len(self.tests)
        return SuiteRun(
            count,
            count == MAX_TESTS,
            passed,
            failed,
            problems,
            classes,
            sorted(reached),
        )

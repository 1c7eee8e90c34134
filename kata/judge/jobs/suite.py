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
from kata.runner import counter
from kata.runner.limits import CHECK_OPERATIONS, SPARE_TEST_OPERATIONS, TEST_OPERATIONS
from kata.runner.outcome import Outcome
from kata.runner.pytest_session import Test

MAX_TESTS = 50_000
# Repeating a heavier test would take most of a verdict's time.
_HEAVY_OPERATIONS = 5_000
_MOST_EXPLAINED = 50


@dataclass(frozen=True)
class Version:
    """A program to run on: theirs as it is, with a bug, as a mutant, or a correct one."""

    name: str = ""
    # The entry of `counter.reached` that a run which can meet the change leaves.
    trigger: str = ""
    # Told whether the program is about to be imported afresh.
    applied: Callable[[bool], contextlib.AbstractContextManager[object]] = (
        contextlib.nullcontext
    )
    # How to import it, if it cannot do without.
    load: Callable[[], object] | None = None
    # How many times its usual steps a test may take before it counts as hanging. With 0
    # it has a check's steps: on another program, the usual ones say nothing.
    patience: int = 5


AS_IT_IS = Version()


def place_of(test: Test) -> Place:
    return place_at(test.source, test.line)


class Suite:
    def __init__(
        self,
        program: Program,
        load: Callable[[], object],
        ignoring: Collection[str] = (),
        patient: bool = False,
    ) -> None:
        """Fill the first column. `load` imports the student's program afresh."""
        self.program, self.load, self._loader = program, load, program.loader
        self._session, self.is_stale = program.session, False
        self._live: list[Test] = []
        self._by_program, self._at_import = self._import(AS_IT_IS, [])
        self.tests, state = self._live, self._state()
        self._usual_problems = len(self._loader.failed_statements)
        self.usual: dict[Test, Outcome] = {}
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
        return [
            test for test, outcome in self.usual.items() if outcome.result == "passed"
        ]

    @property
    def import_broke(self) -> bool:
        """Whether the latest import went worse than the first."""
        return (
            len(self._loader.failed_statements) > self._usual_problems or not self._live
        )

    @property
    def may_share_state(self) -> bool:
        return self.is_stateful or bool(self._session.reached_by_shared_fixtures)

    def is_heavy(self, test: Test) -> bool:
        return self.usual[test].operations >= _HEAVY_OPERATIONS

    def reaches(self, test: Test, trigger: str) -> bool:
        return (
            trigger in self.usual[test].reached
            or trigger in self._session.reached_by_shared_fixtures
            or trigger in self._at_import
            or trigger in self._by_program
        )

    def reaching(self, trigger: str) -> list[Test]:
        """Return the passing tests that leave this in `counter.reached`, the cheapest first."""
        tests = [test for test in self.passing if self.reaches(test, trigger)]
        return sorted(tests, key=lambda test: self.usual[test].operations)

    def functions_behind(self, outcome: Outcome) -> set[str]:
        """Return those that its run entered, and those that shared set-up did."""
        shared = [*self._session.reached_by_shared_fixtures, *self._at_import]
        return set(names_of([*outcome.reached, *shared]))

    def failure_in(self, outcome: Outcome) -> Failure:
        return failure_in(outcome, self._loader, self.program.environment.printed())

    def outcomes(
        self,
        tests: Sequence[Test],
        version: Version = AS_IT_IS,
        seed: int = 0,
        until: Callable[[Outcome], bool] = lambda outcome: False,
    ) -> dict[Test, Outcome]:
        """Run these tests in turn, after those that they may depend on."""
        run, wanted = tests, set(tests)
        if self.is_ordered:
            usable = [
                t for t, outcome in self.usual.items() if outcome.result != "limit"
            ]
            run = [test for test in usable if test in wanted or not self.is_heavy(test)]
        found = {}
        with contextlib.closing(self.running(run, version, seed)) as running:
            for test, outcome in running:
                if not self.is_ordered or test in wanted:
                    found[test] = outcome
                    if until(outcome):
                        break
        return found

    def running(
        self, tests: Sequence[Test], version: Version, seed: int = 0
    ) -> Generator[tuple[Test, Outcome], None, None]:
        """Run just these. It imports afresh only if something could be left over."""
        # Shared set-up is charged to whichever test happens to run first.
        shared = CHECK_OPERATIONS if self._session.reached_by_shared_fixtures else 0

        def operations(test: Test) -> tuple[int, int]:
            usual = self.usual[test].operations
            most = max(TEST_OPERATIONS, 2 * usual)
            return min(
                version.patience * (usual + 400) + shared, most
            ) or CHECK_OPERATIONS, 0

        afresh = (
            self.is_stateful or self.is_ordered or version.trigger in self._by_program
        )
        afresh = afresh or bool(version.load)
        with version.applied(afresh):
            if afresh or self.is_stale:
                self._import(version, tests if afresh else [])
            self.is_stale = afresh
            live = {test: test for test in self._live}
            tests = [live[test] for test in tests if test in live]
            yield from self._session.run(
                tests, operations, f"{version.name} {seed}", seed
            )

    def _import(
        self, version: Version, only: Sequence[Test]
    ) -> tuple[dict[str, None], dict[str, None]]:
        """Return the functions entered by importing the program, and by the tests."""
        self._loader.stage_prefix, counter.reached = f"import {version.name}", {}
        sources, self._live = self._loader.submission.tests, []
        try:
            (version.load or self.load)()
        except BaseException:  # Only a mutant can: the program has loaded before.
            return counter.reached, {}
        by_program, counter.reached = counter.reached, {}
        if only and all(test.is_plain and not test.params for test in only):
            modules = [self._session.imported(source) for source in sources]
            self._live = list(only) if all(modules) else []
        else:
            ids = [test.id for test in only]
            self._live = self._session.collect(sources, only=ids)[:MAX_TESTS]
        return by_program, counter.reached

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
        allowed = (
            (10 * TEST_OPERATIONS if patient else TEST_OPERATIONS),
            SPARE_TEST_OPERATIONS,
        )

        def operations(_: Test) -> tuple[int, int]:
            return allowed

        tests = [t for t in self.tests if t.function not in ignoring]
        patches = self._loader.watch_for_patches()
        patched_by: dict[tuple[Any, str], Test] = {}
        for test, outcome in self._session.run(tests, operations):
            self.usual[test] = outcome
            patched_by = {
                each: patched_by.get(each, test) for each in patches.in_force()
            }
            if outcome.failed and len(failed) < _MOST_EXPLAINED:
                failed.append(
                    FailedTest(test.name, place_of(test), self.failure_in(outcome))
                )
            if outcome.result == "limit" or isinstance(outcome.error, MemoryError):
                allowed = (
                    CHECK_OPERATIONS,
                    0,
                )  # The next tests probably meet the same loop.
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

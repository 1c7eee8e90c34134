"""A student's own tests, and how they fare on the student's code as it is."""

import os
import sys
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from types import FunctionType

from kata.judge.facts import FailedTest, Place, SuiteRun
from kata.judge.jobs.failures import failed_assertion, failure_of, place_at
from kata.judge.jobs.program import Program
from kata.runner import meter
from kata.runner.limits import CHECK_STEPS, SPARE_TEST_STEPS, TEST_STEPS
from kata.runner.suite import Outcome, Test

MAX_TESTS = 50_000
# Repeating a heavier test would take most of a verdict's time.
_HEAVY_STEPS = 5_000
_MOST_EXPLAINED = 50


def failed_test(outcome: Outcome, program: Program) -> FailedTest:
    """Describe a test that has only just failed."""
    assert outcome.error
    output = "\n".join(program.environment.printed()[-400:].splitlines()[-3:])
    describe = failed_assertion if outcome.result == "assertion" else failure_of
    meter.visited = set(outcome.visited)
    failure = replace(describe(outcome.error, program.loader), output=output)
    return FailedTest(outcome.test.name, place_of(outcome.test), failure)


def place_of(test: Test) -> Place:
    return place_at(test.source, test.line)


class OwnTests:
    def __init__(
        self,
        program: Program,
        load: Callable[[], object],
        ignoring: Collection[str] = (),
        patient: bool = False,
    ) -> None:
        """Run them once. `load` imports the student's program afresh."""
        self.suite, self.loader, self._load = program.suite, program.loader, load
        self.visited_by_program, self.visited_at_import = self.import_afresh()
        self.tests = self.live
        self._usual_problems = len(self.loader.failed_statements)
        self.baseline: dict[str, Outcome] = {}
        state = self._state()
        self.first_run = self._run_once(program, ignoring, patient)
        # Such tests could compare a run with a bug against an earlier one without.
        self.remember = bool(self.loader.leftovers()) or self._state() != state

    @property
    def passing(self) -> list[Test]:
        return [test for test in self.tests if self.result(test) == "passed"]

    @property
    def import_broke(self) -> bool:
        """Whether the latest import went worse than the first."""
        return (
            len(self.loader.failed_statements) > self._usual_problems or not self.live
        )

    def is_heavy(self, test: Test) -> bool:
        return self.baseline[test.id].steps >= _HEAVY_STEPS

    def result(self, test: Test) -> str | None:
        return self.baseline[test.id].result if test.id in self.baseline else None

    def reaching(self, marker: str) -> list[Test]:
        """Return the passing tests that leave this in `meter.visited`, the cheapest first."""
        shared = self.suite.visited_by_shared_fixtures | self.visited_at_import
        everyone = marker in shared or marker in self.visited_by_program
        tests = [
            t for t in self.passing if everyone or marker in self.baseline[t.id].visited
        ]
        return sorted(tests, key=lambda test: self.baseline[test.id].steps)

    def budget(self, patience: int = 5) -> Callable[[Test], int]:
        """Allow each test so many times its usual steps before it counts as hanging."""
        # Shared set-up is charged to whichever test happens to run first.
        shared = CHECK_STEPS if self.suite.visited_by_shared_fixtures else 0

        def steps(test: Test) -> int:
            usual = self.baseline[test.id].steps
            return min(patience * (usual + 400) + shared, max(TEST_STEPS, 2 * usual))

        return steps

    def import_afresh(
        self, label: str = "", only: Sequence[str] = ()
    ) -> tuple[set[str], set[str]]:
        """Return the functions entered by importing the program, and by the tests."""
        self.loader.stage_prefix = f"import {label}"
        # The tests of the latest import, which are the ones that can be run.
        self.live: list[Test] = []
        meter.visited = set()
        try:
            self._load()
        except BaseException:
            # Only a mutant can do this: the program has loaded before.
            return meter.visited, set()
        by_program, meter.visited = meter.visited, set()
        self.live = self.suite.collect(self.loader.submission.tests, only=only)[
            :MAX_TESTS
        ]
        by_tests, meter.visited = meter.visited, set()
        return by_program, by_tests

    def _state(self) -> list[object]:
        """Return a rough picture of what the student's modules hold."""
        modules = filter(None, (sys.modules.get(s.module) for s in self.loader.sources))
        values = [
            v for module in modules for n, v in vars(module).items() if n[:2] != "__"
        ]
        for value in values[:]:
            if isinstance(value, FunctionType) and not hasattr(value, "hypothesis"):
                values += [vars(value), *(value.__defaults__ or ())]
            elif isinstance(value, type) and "setUpClass" not in vars(value):
                values += [v for n, v in vars(value).items() if n[:1] != "_"]
        sizes = [len(v) if type(v) in (list, dict, set) else id(v) for v in values]
        return [len(os.environ.keys() - {"PYTEST_CURRENT_TEST"}), *sizes]

    def _run_once(
        self, program: Program, ignoring: Collection[str], patient: bool
    ) -> SuiteRun:
        submission = self.loader.submission
        problems = [
            program.problem_of(failed)
            for failed in self.loader.failed_statements
            if failed.source not in submission.code
        ]
        classes = [
            Place(source.name, 0, "", name)
            for source in submission.tests
            for name, value in getattr(
                sys.modules.get(source.module), "__dict__", {}
            ).items()
            if isinstance(value, type) and value.__module__ == source.module
        ]
        failed: list[FailedTest] = []
        stopped: list[Test] = []

        # After one endless loop, the next tests probably meet the same one.
        def budget(_: Test) -> int:
            return (
                CHECK_STEPS if stopped else SPARE_TEST_STEPS if patient else TEST_STEPS
            )

        def reserve() -> int:
            return 0 if stopped or patient else SPARE_TEST_STEPS

        tests = [t for t in self.tests if t.name.partition("[")[0] not in ignoring]
        for outcome in self.suite.run(tests, budget, reserve=reserve):
            self.baseline[outcome.test.id] = outcome
            stopped += [outcome.test] * (outcome.result == "limit")
            if outcome.failed and len(failed) < _MOST_EXPLAINED:
                failed.append(failed_test(outcome, program))
        passed = [test.name for test in self.passing]
        return SuiteRun(
            len(self.tests),
            len(self.tests) == MAX_TESTS,
            passed,
            failed,
            problems,
            classes,
        )

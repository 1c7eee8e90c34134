"""A student's tests, run on their program and on other versions of it."""

import contextlib
import sys
from collections.abc import Callable, Collection, Generator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from kata.judge.facts import FailedTest, Place, SuiteRun
from kata.judge.jobs.failures import names_of, place_at
from kata.judge.jobs.program import Program
from kata.judge.jobs.shared_state import shared_state
from kata.runner import counter
from kata.runner.collected import Test
from kata.runner.limits import CHECK_OPERATIONS, SPARE_TEST_OPERATIONS, TEST_OPERATIONS
from kata.runner.outcome import Outcome

MAX_TESTS = 50_000
# Repeating a heavier test would take most of a verdict's time.
_HEAVY_OPERATIONS = 5_000
_MOST_EXPLAINED = 50


@dataclass(frozen=True)
class Version:
    """A program to run on: theirs as it is, with a bug, as a mutant, or a correct one."""

    name: str = ""
    # A run can meet the change only if this is in its `reached`.
    trigger: str = ""
    # Puts the change in place. It is told whether a fresh import will follow.
    applied: Callable[[bool], contextlib.AbstractContextManager[object]] = (
        contextlib.nullcontext
    )
    # How to import it, if it needs an import of its own.
    load: Callable[[], object] | None = None
    # How many times its usual operations a test may take before it counts as hanging.
    # With 0 it has those of a check: on another program, the usual ones say nothing.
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
        """Run the tests once. `load` imports the student's program afresh."""
        self.program = program
        self.load = load
        self._loader = program.loader
        self._session = program.session
        # What importing the program reaches, and what importing the tests does.
        self._by_program, self._at_import = self._import(AS_IT_IS)
        self._reusable_import = self._loader.imports_made
        self._usual_problems = len(self._loader.failed_statements)
        self.tests = self._imported_tests
        # What each test does on their own program.
        self.usual: dict[Test, Outcome] = {}
        # What a test replaced for good, such as `random.shuffle`, with that test.
        self.patches_left: dict[str, Test] = {}
        before = shared_state(self._loader)
        self.first_run = self._run_once(ignoring, patient)
        has_changed = shared_state(self._loader) != before
        # Such tests could compare a run with a bug against an earlier one without.
        self.is_stateful = has_changed or bool(self._at_import or self.patches_left)
        # Whether a test needs those before it, which only running them otherwise shows.
        self._is_ordered = False

    @property
    def passing(self) -> list[Test]:
        return [test for test in self.usual if self.usual[test].result == "passed"]

    @property
    def repeatable(self) -> list[Test]:
        """Those that are quick enough to try in other orders, and with other seeds."""
        ended = [
            t for t in self.usual if self.usual[t].result not in ("limit", "skipped")
        ]
        return [test for test in ended if not self.is_heavy(test)]

    @property
    def import_broke(self) -> bool:
        """Whether the latest import went worse than the first."""
        problems = len(self._loader.failed_statements)
        return problems > self._usual_problems or not self._imported_tests

    @property
    def may_share_state(self) -> bool:
        return self.is_stateful or bool(self._session.reached_by_shared_fixtures)

    @property
    def reached_by_set_up(self) -> set[str]:
        """What shared fixtures and the tests' imports reach, on behalf of every test."""
        return {*self._session.reached_by_shared_fixtures, *self._at_import}

    def is_heavy(self, test: Test) -> bool:
        return self.usual[test].operations >= _HEAVY_OPERATIONS

    def reaches(self, test: Test, trigger: str) -> bool:
        """Shared fixtures and imports reach things on behalf of every test."""
        return (
            trigger in self.usual[test].reached
            or trigger in self._session.reached_by_shared_fixtures
            or trigger in self._at_import
            or trigger in self._by_program
        )

    def reaching(self, trigger: str) -> list[Test]:
        """Return the passing tests that can meet a change, the cheapest first."""
        tests = [test for test in self.passing if self.reaches(test, trigger)]
        return sorted(tests, key=lambda test: self.usual[test].operations)

    def try_backwards(self) -> list[Test]:
        """Return the tests whose result changes. From now on, order is kept if it matters."""
        changed = []
        for test, outcome in self.running(self.repeatable[::-1], AS_IT_IS):
            usual = self.usual[test]
            if outcome.failed != usual.failed:
                changed.append(test)
            if changed or outcome.reached.keys() != usual.reached.keys():
                self._is_ordered = True
        return changed[::-1]

    def has_worn_out(self, test: Test) -> bool:
        """Whether it fails now on their own program. If so, each later run imports afresh."""
        if self._is_ordered:
            return False
        self._is_ordered = self.fails(test)
        return self._is_ordered

    def fails(self, test: Test, version: Version = AS_IT_IS, seed: int = 0) -> bool:
        """A test that cannot be imported there fails too."""
        outcome = self.outcomes([test], version, seed).get(test)
        return outcome is None or outcome.failed

    def outcomes(
        self,
        tests: Sequence[Test],
        version: Version = AS_IT_IS,
        seed: int = 0,
        until: Callable[[Outcome], bool] = lambda outcome: False,
    ) -> dict[Test, Outcome]:
        """Run these tests in turn, after any that they depend on."""
        wanted = set(tests)
        if self._is_ordered:
            ended = [t for t in self.usual if self.usual[t].result != "limit"]
            tests = [t for t in ended if t in wanted or not self.is_heavy(t)]
        found = {}
        with contextlib.closing(self.running(tests, version, seed)) as running:
            for test, outcome in running:
                if test in wanted:
                    found[test] = outcome
                    if until(outcome):
                        break
        return found

    def running(
        self, tests: Sequence[Test], version: Version, seed: int = 0
    ) -> Generator[tuple[Test, Outcome], None, None]:
        """Run just these. It imports afresh only if something could be left over."""
        needs_own_import = bool(
            self.is_stateful
            or self._is_ordered
            or version.load
            or version.trigger in self._by_program
        )
        with version.applied(needs_own_import):
            if needs_own_import:
                self._import(version, tests)
            elif self._reusable_import != self._loader.imports_made:
                self._import(version)
                self._reusable_import = self._loader.imports_made
            # Tests of different imports are equal, and only the latest can run.
            latest = {test: test for test in self._imported_tests}
            yield from self._session.run(
                [latest[test] for test in tests if test in latest],
                partial(self._operations_for, version),
                f"{version.name} {seed}",
                seed,
            )

    def _operations_for(self, version: Version, test: Test) -> tuple[int, int]:
        usual = self.usual[test].operations
        allowed = version.patience * (usual + 400)
        if self._session.reached_by_shared_fixtures:
            # Whichever test runs first is charged for them.
            allowed += CHECK_OPERATIONS
        most = max(TEST_OPERATIONS, 2 * usual)
        return min(allowed, most) or CHECK_OPERATIONS, 0

    def _import(
        self, version: Version, only: Sequence[Test] = ()
    ) -> tuple[dict[str, None], dict[str, None]]:
        """Return the functions entered by importing the program, and by the tests."""
        self._loader.stage_prefix = f"import {version.name}"
        self._imported_tests: list[Test] = []
        sources = self._loader.submission.tests
        by_program = counter.reached = {}
        try:
            (version.load or self.load)()
        except BaseException:  # Only a mutant can: the program has loaded before.
            return by_program, {}
        by_tests = counter.reached = {}
        if only and all(test.is_plain and not test.params for test in only):
            # These are called by name, so pytest need not collect them again.
            modules = [self._session.imported(source) for source in sources]
            if all(modules):
                self._imported_tests = list(only)
        else:
            ids = [test.id for test in only]
            self._imported_tests = self._session.collect(sources, only=ids)[:MAX_TESTS]
        counter.reached = {}
        return by_program, by_tests

    def _run_once(self, ignoring: Collection[str], patient: bool) -> SuiteRun:
        problems = [
            self.program.problem_of(statement)
            for statement in self._loader.failed_statements
            if statement.source not in self._loader.submission.code
        ]
        tests = [test for test in self.tests if test.function not in ignoring]
        most = 10 * TEST_OPERATIONS if patient else TEST_OPERATIONS
        allowed = most, SPARE_TEST_OPERATIONS
        patches = self._loader.watch_for_patches()
        patched_by: dict[tuple[Any, str], Test] = {}
        failed: list[FailedTest] = []
        running = self._session.run(tests, lambda _: allowed)
        for test, outcome in running:
            self.usual[test] = outcome
            patched_by = {
                each: patched_by.get(each, test) for each in patches.in_force()
            }
            if outcome.failed and len(failed) < _MOST_EXPLAINED:
                failed.append(failed_test(test, outcome, self.program))
            if outcome.result == "limit" or isinstance(outcome.error, MemoryError):
                allowed = CHECK_OPERATIONS, 0  # The next probably meet the same loop.
        for owner, name in patches.in_force():
            if test_that_did := patched_by.get((owner, name)):
                self.patches_left[f"{owner.__name__}.{name}"] = test_that_did
        reached = {name for test in self.passing for name in self.usual[test].reached}
        return SuiteRun(
            count=len(self.tests),
            is_cut_off=len(self.tests) == MAX_TESTS,
            passed=[test.name for test in self.passing],
            failed=failed,
            problems=problems,
            classes=self._classes_in_test_files(),
            reached=sorted(names_of(reached)),
        )

    def _classes_in_test_files(self) -> list[Place]:
        return [
            Place(source.name, 0, "", name)
            for source in self._loader.submission.tests
            for name, value in vars(sys.modules.get(source.module, object)).items()
            if isinstance(value, type) and value.__module__ == source.module
        ]


def failed_test(test: Test, outcome: Outcome, program: Program) -> FailedTest:
    """Describe a test that has only just failed."""
    return FailedTest(test.name, place_of(test), program.failure_of_a_test(outcome))

"""A student's own tests: how they fare as they are, and whether they notice a change."""

import contextlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace

from kata.judge.explain import explain, explain_assertion
from kata.judge.habits import stumble_notes
from kata.results import TestFailure
from kata.runner import meter
from kata.runner.inside import Bench
from kata.runner.limits import CHECK_STEPS, TEST_STEPS
from kata.runner.suite import Outcome, Suite, Test

MAX_TESTS = 5000
_OTHER_SEEDS = 16
_STEPS_FOR_OTHER_SEEDS = 500_000
_MOST_EXPLAINED = 50
_ORDER = (
    "Whether this test passes depends on which tests ran before it. Let each test make "
    "its own objects."
)


@dataclass(frozen=True)
class Change:
    """A bug or a mutant."""

    name: str
    # The entry of `meter.visited` that a run which can meet the change leaves.
    trace: str
    # Told whether the program is about to be imported afresh.
    applied: Callable[[bool], contextlib.AbstractContextManager[object]]
    needs_import: bool = False
    # How many times its usual steps a test may take before it counts as hanging.
    patience: int = 5


def failure_of(outcome: Outcome, bench: Bench) -> TestFailure:
    """Explain a test that has only just failed."""
    assert outcome.error
    output = "\n".join(bench.surroundings.printed()[-400:].splitlines()[-3:])
    explained = explain_assertion if outcome.result == "assertion" else explain
    finding = explained(outcome.error, bench.loader)
    test = outcome.test
    if not finding.line:
        text = finding.text
        if missing := getattr(outcome.error, "argname", None):
            text = f"pytest has nothing to pass as `{missing}`. Remove that parameter."
        finding = test.source.finding(text, test.line)
    return TestFailure(test.name, replace(finding, output=output))


class OwnTests:
    def __init__(self, bench: Bench, suite: Suite, load: Callable[[], object]) -> None:
        """`load` imports the student's program afresh."""
        self._bench, self._suite, self._load = bench, suite, load
        self.baseline: dict[str, Outcome] = {}
        self.failures: list[TestFailure] = []
        self._passing_seeds: dict[str, list[int]] = {}
        self._seeds_tried = 0
        self._order_matters = False
        # Whether what is imported now has had a change in it, or been used.
        self._changed_import = False
        self._visited_by_program, self._visited_at_import = self._import_afresh()
        code = bench.loader.submission.code
        in_tests = [s for s in bench.loader.stumbles if s.source not in code]
        self.import_notes = stumble_notes(in_tests, bench.loader)
        self._usual_stumbles = len(bench.loader.stumbles)

    @property
    def passing(self) -> list[Test]:
        return [t for t in self.tests if self._result(t) == "passed"]

    def run_once(self, ignoring: Collection[str] = ()) -> None:
        def steps(_: Test) -> int:
            # After one endless loop, the next tests probably meet the same one.
            return CHECK_STEPS if hangs else TEST_STEPS

        hangs = 0
        tests = [t for t in self.tests if t.name.partition("[")[0] not in ignoring]
        for outcome in self._suite.run(tests, steps):
            self.baseline[outcome.test.id] = outcome
            hangs += outcome.result == "runaway"
            if outcome.result not in ("passed", "skipped"):
                explained = len(self.failures) < _MOST_EXPLAINED
                self.failures += [failure_of(outcome, self._bench)] if explained else []

    def unreliable(self, *, try_seeds: bool = True) -> list[TestFailure]:
        """Run the tests in other orders and with other luck. Name those that waver."""
        self._import_afresh()
        # A hang would only cost its time again.
        usable = ("passed", "assertion", "crash")
        tests = [test for test in self.tests if self._result(test) in usable]
        backwards = list(self._suite.run(tests[::-1], self._steps(5)))
        again = list(self._suite.run(tests, self._steps(5)))
        wavering = {o.test.id: _ORDER for o in backwards if self._differs(o)}
        self._order_matters = bool(wavering) or any(
            self._differs(o) or o.visited != self.baseline[o.test.id].visited
            for o in again
        )
        if try_seeds:
            wavering |= self._lucky([t for t in tests if self.baseline[t.id].used_luck])
        return [
            TestFailure(test.name, test.source.finding(wavering[test.id], test.line))
            for test in tests
            if test.id in wavering
        ]

    def meeting(self, trace: str) -> list[Test]:
        """Return the passing tests that can meet a change, the cheapest first."""
        shared = self._suite.visited_by_shared_fixtures | self._visited_at_import
        everyone = trace in shared or trace in self._visited_by_program
        tests = [
            t for t in self.passing if everyone or trace in self.baseline[t.id].visited
        ]
        return sorted(tests, key=lambda test: self.baseline[test.id].steps)

    def noticing(
        self, change: Change, counts: Callable[[Outcome], bool], most: int
    ) -> list[Outcome] | None:
        """Return the outcomes that the change spoils, up to `most` that `count`.

        None means that none counts, but importing the tests failed with the change.
        """
        suspects = [test.id for test in self.meeting(change.trace)]
        spoiled = self._spoiled(suspects, change, counts, most, seed=0)
        if not spoiled:
            return spoiled
        # A test that now fails with no change at all has noticed nothing.
        counted = [outcome.test.id for outcome in spoiled if counts(outcome)]
        failing = self._spoiled(counted, None, counts, most, seed=0) if counted else []
        if failing and not self._order_matters:
            self._order_matters = True
            return self.noticing(change, counts, most)
        return [o for o in spoiled if o.test not in [f.test for f in failing or []]]

    def notices_whatever_the_luck(self, outcome: Outcome, change: Change) -> bool:
        seeds = self._passing_seeds.get(outcome.test.id)
        if seeds is None:
            return True
        runs = self._seeds_tried + 1
        # A test that sometimes fails anyway has to notice every time, and mostly pass.
        others = seeds[1:4] if len(seeds) == runs else seeds[1:]
        return len(seeds) > 2 / 3 * runs and all(
            self._spoiled([outcome.test.id], change, lambda _: True, 1, seed)
            for seed in others
        )

    def _spoiled(
        self,
        ids: list[str],
        change: Change | None,
        counts: Callable[[Outcome], bool],
        most: int,
        seed: int,
    ) -> list[Outcome] | None:
        spoiled: list[Outcome] = []
        found = 0
        with self._running(ids, change, seed) as outcomes:
            stumbled = len(self._bench.loader.stumbles) > self._usual_stumbles
            for outcome in outcomes:
                if outcome.result not in ("passed", "skipped"):
                    spoiled.append(outcome)
                    found += counts(outcome)
                if found >= most or (found and outcome.steps > CHECK_STEPS // 100):
                    break
        return None if (stumbled or not self.tests) and not found else spoiled

    @contextlib.contextmanager
    def _running(
        self, ids: list[str], change: Change | None, seed: int
    ) -> Iterator[Iterator[Outcome]]:
        """Run these tests, importing afresh only if something could be left over."""
        in_program = bool(
            change and (change.needs_import or change.trace in self._visited_by_program)
        )
        afresh = in_program or self._order_matters or bool(self._visited_at_import)
        label = f"{change.name if change else ''} {seed}"
        with change.applied(afresh) if change else contextlib.nullcontext():
            if afresh or self._changed_import:
                self._import_afresh(label)
            self._changed_import = afresh
            by_id = {test.id: test for test in self.tests}
            tests = [by_id[each] for each in ids if each in by_id]
            if self._order_matters:
                tests = [
                    t for t in self.tests if self._result(t) not in (None, "runaway")
                ]
            steps = self._steps(change.patience if change else 5)
            outcomes = self._suite.run(tests, steps, seed=seed, label=label)
            wanted = set(ids)
            with contextlib.closing(outcomes):
                yield (outcome for outcome in outcomes if outcome.test.id in wanted)

    def _lucky(self, tests: list[Test]) -> dict[str, str]:
        cost = sum(self.baseline[test.id].steps + 200 for test in tests)
        seeds = range(1, 1 + min(_OTHER_SEEDS, _STEPS_FOR_OTHER_SEEDS // (cost + 1)))
        if not tests or len(seeds) < 3:
            return {}
        passing = {t.id: [0] if self._result(t) == "passed" else [] for t in tests}
        for seed in seeds:
            with self._running(list(passing), None, seed) as outcomes:
                for outcome in outcomes:
                    if outcome.result in ("passed", "runaway"):
                        passing[outcome.test.id].append(seed)
        self._passing_seeds, self._seeds_tried = passing, len(seeds)
        runs = len(seeds) + 1
        return {
            test_id: f"This test depends on luck: it passed {len(passed)} of {runs} "
            "runs. Assert something that holds every time."
            for test_id, passed in passing.items()
            if 0 < len(passed) < runs
        }

    def _import_afresh(self, label: str = "") -> tuple[set[str], set[str]]:
        """Return the functions entered by importing the program, and by the tests."""
        loader = self._bench.loader
        loader.piece_prefix = f"import {label}"
        self._changed_import = False
        self.tests: list[Test] = []
        meter.visited = set()
        try:
            self._load()
        except BaseException:
            # Only a mutant can do this: the program has loaded before.
            return meter.visited, set()
        by_program, meter.visited = meter.visited, set()
        self.tests = self._suite.collect(loader.submission.tests)[:MAX_TESTS]
        by_tests, meter.visited = meter.visited, set()
        return by_program, by_tests

    def _result(self, test: Test) -> str | None:
        return self.baseline[test.id].result if test.id in self.baseline else None

    def _differs(self, outcome: Outcome) -> bool:
        return (outcome.result == "passed") != (self._result(outcome.test) == "passed")

    def _steps(self, patience: int) -> Callable[[Test], int]:
        # Shared set-up is charged to whichever test happens to run first.
        shared = CHECK_STEPS if self._suite.visited_by_shared_fixtures else 0

        def steps(test: Test) -> int:
            usual = self.baseline[test.id].steps
            return min(TEST_STEPS, patience * (usual + 400) + shared)

        return steps

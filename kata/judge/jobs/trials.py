"""Running a student's tests again under a change: a bug, a mutant or another seed."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from kata.judge.jobs.own_tests import OwnTests
from kata.runner.suite import Outcome, Test

Counts = Callable[[Outcome], bool]


@dataclass(frozen=True)
class Change:
    name: str
    # The entry of `meter.visited` that a run which can meet the change leaves.
    marker: str
    # Told whether the program is about to be imported afresh.
    applied: Callable[[bool], contextlib.AbstractContextManager[object]]
    needs_import: bool = False
    # How many times its usual steps a test may take before it counts as hanging.
    patience: int = 5


NO_CHANGE = Change("", "", contextlib.nullcontext)


class Trials:
    def __init__(self, own: OwnTests, tests_share_state: bool) -> None:
        self.own = own
        self._tests_share_state = tests_share_state
        # Whether what is imported now has had a change in it, or been used.
        self._is_stale = False
        # Whether the latest search left tests untried.
        self.stopped_early = False
        # The tests that passed under a control, each with that control's marker.
        self._steady: set[tuple[str, str]] = set()

    def failures_under(
        self, change: Change, counts: Counts, most: int, control: Change = NO_CHANGE
    ) -> list[Outcome] | None:
        """Return the failures that the change causes and the control does not.

        It stops at `most` that count. None means that none counts, but importing the tests
        failed with the change.
        """
        suspects, failures = self.own.reaching(change.marker), []
        self.stopped_early = False
        light = [test for test in suspects if not self.own.is_heavy(test)]
        for batch in [light, *([test] for test in suspects[len(light) :])]:
            found = self._caused(batch, change, counts, most, control)
            if found is None:
                return None
            failures += found
            if any(map(counts, found)) and most <= len(self.own.tests):
                self.stopped_early = True
                break
        return failures

    def passes(self, test: Test, control: Change) -> bool:
        """Whether it passes with no change that matters."""
        return not self._failing_anyway([test], control)

    def _failing_anyway(self, tests: list[Test], control: Change) -> list[Test]:
        # Asking again finds a test that wears out, which one imported afresh cannot.
        keys = {
            t: (t.id, "" if self.own.is_heavy(t) else control.marker) for t in tests
        }
        asked = [test for test in tests if keys[test] not in self._steady]
        ids = [test.id for test in asked]
        failures = self.failures(ids, control, lambda _: True, len(ids)) if ids else []
        failed = ids if failures is None else [outcome.test.id for outcome in failures]
        for test in asked:
            if test.id not in failed and (self._is_stale or self.own.is_heavy(test)):
                self._steady.add(keys[test])
        return [test for test in asked if test.id in failed]

    def _caused(
        self,
        tests: list[Test],
        change: Change,
        counts: Counts,
        most: int,
        control: Change,
    ) -> list[Outcome] | None:
        failures = (
            self.failures([test.id for test in tests], change, counts, most)
            if tests
            else []
        )
        self.stopped_early |= sum(map(counts, failures or [])) >= most
        counted = [outcome.test for outcome in failures or [] if counts(outcome)]
        anyway = self._failing_anyway(counted, control)
        if (
            anyway
            and not self._tests_share_state
            and not self.passes(anyway[0], NO_CHANGE)
        ):
            self._tests_share_state = True
            return self._caused(tests, change, counts, most, control)
        return failures and [o for o in failures if o.test not in anyway]

    def failures(
        self, ids: list[str], change: Change, counts: Counts, most: int, seed: int = 0
    ) -> list[Outcome] | None:
        failures: list[Outcome] = []
        with self.running(ids, change, seed) as outcomes:
            import_broke = self.own.import_broke
            found = 0
            for outcome in filter(lambda outcome: outcome.failed, outcomes):
                failures.append(outcome)
                if (found := found + counts(outcome)) >= most:
                    break
        return None if import_broke and not found else failures

    @contextlib.contextmanager
    def running(
        self, ids: list[str], change: Change, seed: int
    ) -> Iterator[Iterator[Outcome]]:
        """Run these tests, importing afresh only if something could be left over."""
        own, label, wanted = self.own, f"{change.name} {seed}", set(ids)
        in_program = change.needs_import or change.marker in own.visited_by_program
        afresh = (
            in_program
            or self._tests_share_state
            or own.remember
            or bool(own.visited_at_import)
        )
        with change.applied(afresh):
            if afresh or self._is_stale:
                own.import_afresh(label, ids * (afresh and not self._tests_share_state))
            self._is_stale = afresh
            by_id = {test.id: test for test in own.live}
            tests = [by_id[each] for each in ids if each in by_id]
            if self._tests_share_state:
                tests = [
                    t
                    for t in own.live
                    if own.result(t) not in (None, "limit")
                    and (t.id in wanted or not own.is_heavy(t))
                ]
            budget = own.budget(change.patience)
            outcomes = own.suite.run(tests, budget, seed=seed, label=label)
            with contextlib.closing(outcomes):
                yield (outcome for outcome in outcomes if outcome.test.id in wanted)

"""Running a student's tests again under a change: a bug, a mutant or another seed."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from kata.judge.jobs.own_tests import OwnTests
from kata.runner.limits import CHECK_STEPS
from kata.runner.suite import Outcome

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

    def failures_under(
        self, change: Change, counts: Counts, most: int
    ) -> list[Outcome] | None:
        """Return the failures that the change causes, up to `most` that count.

        None means that none counts, but importing the tests failed with the change.
        """
        suspects = [test.id for test in self.own.reaching(change.marker)]
        failures = self.failures(suspects, change, counts, most)
        if not failures:
            return failures
        # A test that now fails with no change at all has noticed nothing.
        counted = [outcome.test.id for outcome in failures if counts(outcome)]
        anyway = self.failures(counted, NO_CHANGE, counts, most) if counted else []
        if anyway and not self._tests_share_state:
            self._tests_share_state = True
            return self.failures_under(change, counts, most)
        return [o for o in failures if o.test not in [f.test for f in anyway or []]]

    def failures(
        self, ids: list[str], change: Change, counts: Counts, most: int, seed: int = 0
    ) -> list[Outcome] | None:
        failures: list[Outcome] = []
        found = 0
        with self.running(ids, change, seed) as outcomes:
            import_broke = self.own.import_broke
            for outcome in outcomes:
                if outcome.failed:
                    failures.append(outcome)
                    found += counts(outcome)
                if found >= most or (found and outcome.steps > CHECK_STEPS // 100):
                    break
        return None if import_broke and not found else failures

    @contextlib.contextmanager
    def running(
        self, ids: list[str], change: Change, seed: int
    ) -> Iterator[Iterator[Outcome]]:
        """Run these tests, importing afresh only if something could be left over."""
        own, label, wanted = self.own, f"{change.name} {seed}", set(ids)
        in_program = change.needs_import or change.marker in own.visited_by_program
        afresh = in_program or self._tests_share_state or bool(own.visited_at_import)
        with change.applied(afresh):
            if afresh or self._is_stale:
                own.import_afresh(label)
            self._is_stale = afresh
            by_id = {test.id: test for test in own.tests}
            tests = [by_id[each] for each in ids if each in by_id]
            if self._tests_share_state:
                tests = [t for t in own.tests if own.result(t) not in (None, "limit")]
            budget = own.budget(change.patience)
            outcomes = own.suite.run(tests, budget, seed=seed, label=label)
            with contextlib.closing(outcomes):
                yield (outcome for outcome in outcomes if outcome.test.id in wanted)

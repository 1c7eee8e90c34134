"""Deciding whether a student's tests really catch a bug."""

import traceback
from dataclasses import replace

from kata import course
from kata.author import Bug
from kata.judge import catalog, private
from kata.judge.facts import Hunt, NearMiss
from kata.judge.jobs.flakiness import Seeds
from kata.judge.jobs.planting import Planter, decoy_of, marker_of
from kata.judge.jobs.stand_ins import REFERENCE_FILE
from kata.judge.jobs.trials import Change, Trials
from kata.runner.suite import Outcome, Test


class Hunter:
    def __init__(
        self, plan: catalog.Plan, planter: Planter, trials: Trials, seeds: Seeds
    ) -> None:
        self._plan, self._planter = plan, planter
        self._trials, self._own, self._seeds = trials, trials.own, seeds
        # For each test, by its id: the bugs that one of its assertions catches, or misses.
        self._asserts_against: dict[str, dict[str, bool]] = {}
        self._vetted: set[tuple[str, str]] = set()

    def hunt(self, bug: Bug) -> Hunt:
        marker, own = marker_of(bug), self._own
        usual = {o.result for o in own.baseline.values() if marker in o.visited}
        missed = Hunt(
            bug.id,
            has_crashing_test="crash" in usual,
            has_failing_test="assertion" in usual,
        )
        if not own.reaching(marker):
            return replace(missed, reached=False)
        for variant in range(bug.variants):
            change, decoy = self._change(bug, variant), self._change(decoy_of(bug))
            # A flaky or a cheating test must not hide an honest one that comes after it.
            for most in (self._plan.most_catchers, len(own.tests) + 1):
                failures = self._trials.failures_under(
                    change, _by_assertion, most, decoy
                )
                if catchers := self._catchers(failures or [], bug, variant):
                    return Hunt(bug.id, catchers)
                if not self._trials.stopped_early:
                    break
            if failures and not missed.near_miss:
                first = failures[0]
                missed = replace(
                    missed,
                    near_miss=NearMiss(
                        first.test.name, first.result, type(first.error).__name__
                    ),
                )
        return replace(missed, broke_the_import=failures is None)

    def _catchers(self, failures: list[Outcome], bug: Bug, variant: int) -> list[str]:
        asserting = [outcome.test for outcome in failures if _by_assertion(outcome)]
        for index, test in enumerate(asserting):
            if self._is_honest(test, bug, variant):
                self._asserts_against.setdefault(test.id, {})[bug.id] = True
                rest, baseline = asserting[index + 1 :], self._own.baseline
                steady = [test, *(t for t in rest if not baseline[t.id].used_random)]
                return [each.name for each in steady[: self._plan.most_catchers]]
        crashing = [o.test for o in failures if not (_by_assertion(o) or _is_ours(o))]
        for test in crashing:
            if (
                self._asserts_something(test, bug)
                and self._trials.passes(test, self._change(decoy_of(bug)))
                and self._is_honest(test, bug, variant)
            ):
                return [test.name]
        return []

    def _is_honest(self, test: Test, bug: Bug, variant: int) -> bool:
        """It must fail under other seeds too, and with the bug planted for every caller."""
        is_heavy = self._own.is_heavy(test)
        # Once for each method is enough, and once in all if the test is slow.
        key = test.id, "" if is_heavy else bug.about
        if is_heavy and key in self._vetted:
            return True
        if not self._seeds.always_notices(test, self._change(bug, variant)):
            return False
        real = self._change(replace(bug, everywhere=True), variant)
        if bug.everywhere or key in self._vetted:
            return True
        if self._trials.failures([test.id], real, lambda _: True, 1) == []:
            return False
        self._vetted.add(key)
        return True

    def _asserts_something(self, test: Test, crashing: Bug) -> bool:
        """A crash counts only in a test whose assertions are seen to catch another bug."""
        graded = self._plan.graded_bug_ids
        known = self._asserts_against.setdefault(test.id, {})
        for bug in sorted(self._plan.bugs, key=lambda bug: not known.get(bug.id)):
            # What is graded must not hang on a bug that only the watch screen plants.
            if bug == crashing or (crashing.id in graded and bug.id not in graded):
                continue
            if bug.id not in known and test in self._own.reaching(marker_of(bug)):
                known[bug.id] = self._catches_by_assertion(test, bug)
            if known.get(bug.id):
                return True
        return False

    def _catches_by_assertion(self, test: Test, bug: Bug) -> bool:
        failures = self._trials.failures([test.id], self._change(bug), _by_assertion, 1)
        return (
            any(map(_by_assertion, failures or []))
            and self._trials.passes(test, self._change(decoy_of(bug)))
            and self._is_honest(test, bug, 0)
        )

    def _change(self, bug: Bug, variant: int = 0) -> Change:
        name = f"{bug.id} {bug.about} {variant} {bug.everywhere}"
        return Change(
            name, marker_of(bug), lambda _: self._planter.planted(bug, variant)
        )


def _by_assertion(outcome: Outcome) -> bool:
    return outcome.result == "assertion"


def _is_ours(outcome: Outcome) -> bool:
    """Whether the bug's own code tripped or ran on, which no real bug would have done."""
    frames = traceback.walk_tb(outcome.error.__traceback__ if outcome.error else None)
    files = [frame.f_code.co_filename for frame, _ in frames]
    at_fault = files if outcome.result == "limit" else files[-1:]
    ours = (str(course.WAR), private.PREFIX)
    return any(file.startswith(ours) and file != REFERENCE_FILE for file in at_fault)

"""Deciding whether a student's tests really catch a bug."""

import traceback
from collections.abc import Iterator
from dataclasses import replace

from kata import course
from kata.author import Bug
from kata.judge import private
from kata.judge.catalog import Plan
from kata.judge.facts import BugRun
from kata.judge.jobs.flakiness import Passes
from kata.judge.jobs.planting import Planter, harmless_like, trigger_of
from kata.judge.jobs.stand_ins import REFERENCE_FILE
from kata.judge.jobs.suite import Suite, Version
from kata.judge.outline import Outline
from kata.judge.pasted_tests import pasted_tests
from kata.runner.collected import Test
from kata.runner.outcome import Outcome


class BugCatcher:
    def __init__(
        self, plan: Plan, planter: Planter, suite: Suite, passes: Passes
    ) -> None:
        self._plan = plan
        self._planter = planter
        self._suite = suite
        self._passes = passes
        # Whether an assertion of a test catches a bug, by their ids.
        self._asserts: dict[tuple[str, str], bool] = {}
        # The tests that were found honest, each with the method that it was tried on.
        self._honest: set[tuple[str, str]] = set()
        outline = Outline(suite.program.loader.submission)
        self._pasted = {test.name for test in pasted_tests(outline)}

    def bug_run(self, bug: Bug) -> BugRun:
        suite, trigger = self._suite, trigger_of(bug)
        tests = [t for t in suite.reaching(trigger) if t.function not in self._pasted]
        # How the bug made tests fail, in ways that do not count.
        near_misses: list[list[str]] = []
        for variant in range(bug.variants):
            crashing = []
            for test, outcome in self._failures(tests, bug, variant, near_misses):
                if _asserted(outcome) and self._is_honest(test, bug, variant):
                    self._asserts[test.id, bug.id] = True
                    assertion = f"{test.id} {outcome.assertions_held}"
                    return BugRun(bug.id, test.name, assertion=assertion)
                near_misses.append([test.name, type(outcome.error).__name__])
                if not (_asserted(outcome) or _is_ours(outcome)):
                    crashing.append(test)
            for test in crashing:
                if self._catches_another(test, bug) and self._is_honest(
                    test, bug, variant
                ):
                    return BugRun(bug.id, test.name)
        reaching = set(tests)
        usual = [each for each in suite.usual.values() if trigger in each.reached]
        return BugRun(
            bug.id,
            callers=[test.name for test in suite.passing if test in reaching],
            near_miss=near_misses[0] if near_misses else [],
            usual_results=sorted({outcome.result for outcome in usual}),
        )

    def _failures(
        self, tests: list[Test], bug: Bug, variant: int, near_misses: list[list[str]]
    ) -> Iterator[tuple[Test, Outcome]]:
        """Pause at each failed assertion. If that test is not honest, a later one may be."""
        version = self._version(bug, variant)
        while tests:
            outcomes = self._suite.outcomes(tests, version, until=_is_enough)
            if not outcomes:
                return
            if self._suite.import_broke and not any(map(_asserted, outcomes.values())):
                near_misses.insert(0, ["Your test file", "ImportError"])
                return
            yield from (each for each in outcomes.items() if each[1].failed)
            if any(map(_bug_hangs, outcomes.values())):
                return
            tests = [test for test in tests if test not in outcomes]

    def _is_honest(self, test: Test, bug: Bug, variant: int) -> bool:
        """Whether it notices the bug itself, and not the planting or a lucky seed."""
        suite = self._suite
        # Once for each method is enough. A slow test is tried once, and only for a grade.
        key = test.id, "" if suite.is_heavy(test) else bug.about
        is_known = key in self._honest
        if suite.is_heavy(test) and (is_known or not self._plan.is_grade):
            return True
        if not is_known and suite.fails(test, self._version(harmless_like(bug))):
            return False
        if suite.usual[test].used_random and not self._is_reliable(test, bug, variant):
            return False
        # A real bug would act for every caller.
        everywhere = self._version(replace(bug, everywhere=True), variant)
        if is_known or bug.everywhere or suite.fails(test, everywhere):
            self._honest.add(key)
        return key in self._honest

    def _is_reliable(self, test: Test, bug: Bug, variant: int) -> bool:
        """A test that sometimes fails anyway has to notice every time, and mostly pass."""
        passes = self._passes.get(test, [True, True])
        seeds = [seed for seed, has_passed in enumerate(passes) if has_passed]
        others = seeds[1:3] if all(passes) else seeds[1:]
        version = self._version(bug, variant)
        notices = all(self._suite.fails(test, version, seed) for seed in others)
        return notices and len(seeds) > 2 / 3 * len(passes)

    def _catches_another(self, test: Test, crashing: Bug) -> bool:
        """A crash counts only in a test whose assertions are seen to catch another bug."""
        others = [bug for bug in self._plan.bugs if bug != crashing]
        graded = self._plan.graded_bug_ids
        # It must not hang on a bug that only the screen plants.
        if crashing.id in graded:
            others = [bug for bug in others if bug.id in graded]
        if any(self._asserts.get((test.id, bug.id)) for bug in others):
            return True
        for bug in others:
            key = test.id, bug.id
            if key not in self._asserts and self._suite.reaches(test, trigger_of(bug)):
                outcome = self._suite.outcomes([test], self._version(bug)).get(test)
                noticed = outcome is not None and _asserted(outcome)
                self._asserts[key] = noticed and self._is_honest(test, bug, 0)
                if self._asserts[key]:
                    return True
        return False

    def _version(self, bug: Bug, variant: int = 0) -> Version:
        name = f"{bug.id} {bug.about} {variant} {bug.everywhere}"
        return Version(
            name, trigger_of(bug), lambda _: self._planter.planted(bug, variant)
        )


def _asserted(outcome: Outcome) -> bool:
    return outcome.result == "assertion"


def _bug_hangs(outcome: Outcome) -> bool:
    """On their code it does so whatever the test."""
    return outcome.result == "limit" and _is_ours(outcome)


def _is_enough(outcome: Outcome) -> bool:
    return _asserted(outcome) or _bug_hangs(outcome)


def _is_ours(outcome: Outcome) -> bool:
    """Whether the bug's own code tripped or ran on, which no real bug would have done."""
    frames = traceback.walk_tb(outcome.error.__traceback__ if outcome.error else None)
    files = [frame.f_code.co_filename for frame, _ in frames]
    at_fault = files if outcome.result == "limit" else files[-1:]
    ours = (str(course.WAR), private.PREFIX)
    return any(file.startswith(ours) and file != REFERENCE_FILE for file in at_fault)

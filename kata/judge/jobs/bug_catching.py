"""Deciding whether a student's tests really catch a bug."""

import traceback
from dataclasses import replace

from kata import course
from kata.author import Bug
from kata.judge import catalog, private
from kata.judge.facts import BugRun
from kata.judge.jobs.planting import Planter, harmless_like, trigger_of
from kata.judge.jobs.stand_ins import REFERENCE_FILE
from kata.judge.jobs.suite import Suite, Version
from kata.judge.outline import Outline
from kata.judge.pasted_tests import pasted_tests
from kata.runner.outcome import Outcome
from kata.runner.pytest_session import Test


class BugCatcher:
    def __init__(
        self,
        plan: catalog.Plan,
        planter: Planter,
        suite: Suite,
        passes: dict[Test, list[bool]],
    ) -> None:
        """`passes` says under which seeds each test that draws a random number passes."""
        self._plan, self._planter, self._suite, self._passes = (
            plan,
            planter,
            suite,
            passes,
        )
        # Whether an assertion of a test catches a bug, by their ids.
        self._asserts: dict[tuple[str, str], bool] = {}
        self._vetted: set[tuple[str, str]] = set()
        outline = Outline(suite.program.loader.submission)
        self._pasted = {test.name for test in pasted_tests(outline)}

    def bug_run(self, bug: Bug) -> BugRun:
        trigger, suite = trigger_of(bug), self._suite
        tests = [t for t in suite.reaching(trigger) if t.function not in self._pasted]
        near_miss: list[str] = []
        reaching = set(tests)
        callers = [test.name for test in suite.passing if test in reaching]
        usual = sorted(
            {str(c.result) for c in suite.usual.values() if trigger in c.reached}
        )
        for variant in range(bug.variants):
            untried, crashing = tests, []
            # A flaky or a cheating test must not hide an honest one that comes after it.
            while untried and (
                outcomes := suite.outcomes(
                    untried, self._version(bug, variant), until=_is_enough
                )
            ):
                untried = [test for test in untried if test not in outcomes]
                if suite.import_broke and not any(map(_asserted, outcomes.values())):
                    near_miss = ["Your test file", "ImportError"]
                    break
                for test, outcome in outcomes.items():
                    if _asserted(outcome) and self._is_honest(test, bug, variant):
                        self._asserts[test.id, bug.id] = True
                        assertion = f"{test.id} {outcome.assertions_held}"
                        return BugRun(bug.id, test.name, assertion=assertion)
                    if _is_enough(outcome) and not _asserted(outcome):
                        untried = []  # The bug hangs on their code, whatever the test.
                    if outcome.failed:
                        near_miss = near_miss or [
                            test.name,
                            type(outcome.error).__name__,
                        ]
                        if not (_asserted(outcome) or _is_ours(outcome)):
                            crashing.append(test)
            for test in crashing:
                if self._asserts_something(test, bug) and self._is_honest(
                    test, bug, variant
                ):
                    return BugRun(bug.id, test.name)
        return BugRun(bug.id, "", callers, near_miss, usual)

    def _is_honest(self, test: Test, bug: Bug, variant: int) -> bool:
        """It passes with a decoy, and fails under other seeds and with the bug everywhere."""
        # Once for each method is enough. A slow test is tried once in all, and only for a grade.
        is_heavy = self._suite.is_heavy(test)
        key = test.id, "" if is_heavy else bug.about
        if is_heavy and (key in self._vetted or not self._plan.is_grade):
            return True
        if key not in self._vetted and self._fails(test, harmless_like(bug)):
            return False
        if self._suite.usual[test].used_random:
            passes = self._passes.get(test, [True, True])
            seeds = [seed for seed, has_passed in enumerate(passes) if has_passed]
            # A test that sometimes fails anyway has to notice every time, and mostly pass.
            others = seeds[1:3] if all(passes) else seeds[1:]
            notices = all(self._fails(test, bug, variant, seed) for seed in others)
            if not notices or len(seeds) <= 2 / 3 * len(passes):
                return False
        real = replace(bug, everywhere=True)
        if bug.everywhere or key in self._vetted or self._fails(test, real, variant):
            self._vetted.add(key)
        return key in self._vetted

    def _asserts_something(self, test: Test, crashing: Bug) -> bool:
        """A crash counts only in a test whose assertions are seen to catch another bug."""
        graded, known = self._plan.graded_bug_ids, self._asserts
        for bug in sorted(
            self._plan.bugs, key=lambda b: not known.get((test.id, b.id))
        ):
            # What is graded must not hang on a bug that only the watch screen plants.
            if bug == crashing or (crashing.id in graded and bug.id not in graded):
                continue
            is_untried = (test.id, bug.id) not in known
            if is_untried and self._suite.reaches(test, trigger_of(bug)):
                outcome = self._suite.outcomes([test], self._version(bug)).get(test)
                is_caught = (
                    outcome and _asserted(outcome) and self._is_honest(test, bug, 0)
                )
                known[test.id, bug.id] = bool(is_caught)
            if known.get((test.id, bug.id)):
                return True
        return False

    def _fails(self, test: Test, bug: Bug, variant: int = 0, seed: int = 0) -> bool:
        outcome = self._suite.outcomes([test], self._version(bug, variant), seed).get(
            test
        )
        return not outcome or outcome.failed

    def _version(self, bug: Bug, variant: int = 0) -> Version:
        name = f"{bug.id} {bug.about} {variant} {bug.everywhere}"
        return Version(
            name, trigger_of(bug), lambda _: self._planter.planted(bug, variant)
        )


def _asserted(outcome: Outcome) -> bool:
    return outcome.result == "assertion"


def _is_enough(outcome: Outcome) -> bool:
    return _asserted(outcome) or (outcome.result == "limit" and _is_ours(outcome))


def _is_ours(outcome: Outcome) -> bool:
    """Whether the bug's own code tripped or ran on, which no real bug would have done."""
    frames = traceback.walk_tb(outcome.error.__traceback__ if outcome.error else None)
    files = [frame.f_code.co_filename for frame, _ in frames]
    at_fault = files if outcome.result == "limit" else files[-1:]
    ours = (str(course.WAR), private.PREFIX)
    return any(file.startswith(ours) and file != REFERENCE_FILE for file in at_fault)

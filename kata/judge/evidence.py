"""The evidence on one submission, for the watch screen and for the grade alike.

Two jobs run side by side. Each question waits only for the facts that answer it, which
is why a red verdict comes before any bug is planted.
"""

import contextlib
from collections.abc import Iterator
from itertools import chain

from kata import course
from kata.author import Bug, Check
from kata.course import Step
from kata.judge import facts
from kata.judge.catalog import Plan
from kata.judge.jobs.checks import CheckJob
from kata.judge.jobs.plain_pytest import PytestJob
from kata.judge.jobs.rows import RowsJob
from kata.judge.jobs.suite_job import SuiteJob
from kata.judge.outline import Outline
from kata.judge.scoring import BugResult, CheckResult, check_result
from kata.runner.job import Executor, F
from kata.submission import Submission


class Evidence(contextlib.ExitStack):
    def __init__(self, submission: Submission, plan: Plan, executor: Executor) -> None:
        super().__init__()
        self.submission, self.plan, self._executor = submission, plan, executor
        self.outline = Outline(submission)
        self._results: dict[str, CheckResult] = {}
        self._unjudged = iter(plan.checks)
        with contextlib.ExitStack() as runs:
            # Apart, so that no test can tamper with a check.
            jobs = [SuiteJob(plan)] * bool(submission.tests or plan.given) + [
                CheckJob(plan)
            ]
            self._runs = [runs.enter_context(executor(j, submission)) for j in jobs][
                ::-1
            ]
            self.push(runs.pop_all())
        self._checks, self._tests = self._runs[0], self._runs[-1]

    @property
    def limits(self) -> list[str]:
        return self._checks.limits

    def opened(self) -> facts.Opened:
        """Ask this first: if it holds a failure, there is nothing more to ask."""
        opened = [run.fact(facts.Opened) for run in self._runs]
        for each in opened:
            if each.failure:
                return each
        # What another part supplies is no business of this one.
        asked = {name for step in self.plan.steps for name in step.supplies}
        others = course.supplied().keys() - asked
        problems = [p for p in opened[0].problems if p.place.file not in others]
        return facts.Opened(None, problems)

    def check(self, check: Check) -> CheckResult:
        while check.id not in self._results:
            following = next(self._unjudged)
            run = self._checks.fact(facts.CheckRun, following.id)
            self._results[run.id] = check_result(following, run, self._results)
        return self._results[check.id]

    def own_tests(self) -> facts.SuiteRun:
        return self._tests.fact(facts.SuiteRun)

    def smells(self) -> list[facts.Smell]:
        self.own_tests()  # They come before it.
        return list(self._tests.so_far(facts.Smell))

    def row(self, test: facts.FailedTest) -> facts.Row:
        return self._tests.fact(facts.Row, test.name)

    def rows_reaching(self, method: str) -> list[facts.Row]:
        """Those of the passing tests."""
        if method not in self.own_tests().reached:
            return []
        with self._executor(RowsJob(self.plan, (), method), self.submission) as run:
            return run.fact(facts.Rows).rows

    def pytests_report(self, test: facts.FailedTest) -> list[str]:
        with self._executor(PytestJob(test.place.file), self.submission) as run:
            return run.fact(facts.PytestReport).lines

    def given_tests(self, step: Step) -> facts.GivenRun:
        if step.is_on_their_own:
            return facts.GivenRun(step.id, [])
        return self._tests.fact(facts.GivenRun, step.id)

    def flaky_tests(self) -> list[facts.FlakyTest]:
        return self._tests.fact(facts.Flakiness).tests

    def hunt(self, bug: Bug) -> facts.Hunt:
        return self._tests.fact(facts.Hunt, bug.id)

    def witness(self, bug: Bug) -> facts.Witness:
        return self._checks.fact(facts.Witness, bug.id)

    def so_far(self, kind: type[F]) -> Iterator[F]:
        return chain.from_iterable(run.so_far(kind) for run in self._runs)

    def bugs(self) -> list[BugResult]:
        """A good test fails on a broken class, so it is also tried on a stand-in."""
        bugs = self.plan.bugs
        unmet = [c for c in self.plan.checks if self.check(c).status != "pass"]
        failing = {check.subject for check in unmet}
        replaceable = [bug for bug in bugs if self.plan.has_a_stand_in(bug)]
        broken = failing & {bug.subject for bug in replaceable}
        planted = [bug for bug in bugs if self.witness(bug).is_plantable]
        idle = [smell.name for smell in self.smells()]
        failed = [test for test in self.own_tests().failed if test.name not in idle]
        was_stopped = any(test.failure.endless_loop for test in failed)
        if was_stopped and not (broken or all(self.hunt(b).catcher for b in planted)):
            patiently = self._executor(
                SuiteJob(self.plan, patient=True), self.submission
            )
            self._runs[-1] = self._tests = self.enter_context(patiently)
        results = {bug.id: BugResult(bug, self.hunt(bug)) for bug in planted}
        unplanted = [bug for bug in replaceable if bug not in planted]
        missed = [b for b in replaceable if b in planted and not results[b.id].caught]
        if retried := unplanted + (missed if broken else []):
            stand_ins = sorted(broken | {bug.subject for bug in unplanted})
            job = SuiteJob(self.plan, stand_ins, [bug.id for bug in retried])
            with self._executor(job, self.submission) as run:
                for bug in retried:
                    hunt = run.fact(facts.Hunt, bug.id)
                    if hunt.catcher:
                        results[bug.id] = BugResult(bug, hunt)
                    elif bug in unplanted:
                        # Neither is the student's fault: tests that do not fit the
                        # stand-in, or a bug that cannot be planted in correct code.
                        blocked = "crash" in hunt.usual_results or not broken
                        results[bug.id] = BugResult(bug, hunt, blocked)
        for bug in bugs:
            if bug.id not in results:  # With no stand-in, a good test can only fail.
                hunt = self.hunt(bug)
                is_good = "assertion" in hunt.usual_results
                blocked = not hunt.catcher and (is_good or not failing)
                results[bug.id] = BugResult(bug, hunt, blocked)
        return [results[bug.id] for bug in bugs]

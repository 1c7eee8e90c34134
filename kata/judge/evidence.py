"""The evidence on one submission, for the watch screen and for the grade alike.

Two jobs run side by side. Each question waits only for the facts that answer it, which
is why a red verdict comes before any bug is planted.
"""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from kata import course
from kata.author import Bug, Check
from kata.course import Step
from kata.judge import facts
from kata.judge.catalog import Plan
from kata.judge.jobs.checks import CheckJob
from kata.judge.jobs.on_correct_programs import PassingTestsJob
from kata.judge.jobs.plain_pytest import PytestJob
from kata.judge.jobs.suite_job import SuiteJob
from kata.judge.outline import Outline
from kata.judge.scoring import BugResult, CheckResult, check_result
from kata.runner.job import Abandoned, Executor, F, Job, Run
from kata.submission import Submission


class Evidence(contextlib.ExitStack):
    def __init__(self, submission: Submission, plan: Plan, executor: Executor) -> None:
        super().__init__()
        self.submission, self.plan, self._executor = submission, plan, executor
        self.outline = Outline(submission)
        self._results: dict[str, CheckResult] = {}
        self._unjudged = iter(plan.checks)
        self._runs: list[Run] = []
        with contextlib.ExitStack() as if_it_fails:
            if_it_fails.callback(self.close)
            # Apart, so that no test can tamper with a check.
            if not plan.is_grade:
                self._tests = self._hunting = self._start(SuiteJob(plan))
            self._checks = self._start(CheckJob(plan))
            if_it_fails.pop_all()

    def _start(self, job: Job) -> Run:
        self._runs.append(self.enter_context(self._executor(job, self.submission)))
        return self._runs[-1]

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
        problems = [p for p in opened[-1].problems if p.place.file not in others]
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

    def row(self, test: facts.FailedTest) -> facts.TriedTest:
        return self._tests.fact(facts.TriedTest, test.name)

    def rows_reaching(self, method: str) -> list[facts.TriedTest]:
        """Those of the passing tests."""
        if method not in self.own_tests().reached:
            return []
        with self._executor(
            PassingTestsJob(self.plan, (), method), self.submission
        ) as run:
            return run.fact(facts.TriedTests).rows

    def pytests_report(self, test: facts.FailedTest) -> list[str]:
        with self._executor(PytestJob(test.place.file), self.submission) as run:
            return run.fact(facts.PytestReport).lines

    def given_tests(self, step: Step) -> facts.GivenRun:
        if step.is_on_their_own:
            return facts.GivenRun(step.id, [])
        return self._tests.fact(facts.GivenRun, step.id)

    def flaky_tests(self) -> list[facts.FlakyTest]:
        return self._hunting.fact(facts.Flakiness).tests

    def bug_run(self, bug: Bug) -> facts.BugRun:
        return self._tests.fact(facts.BugRun, bug.id)

    def witness(self, bug: Bug) -> facts.Witness:
        return self._checks.fact(facts.Witness, bug.id)

    def so_far(self, kind: type[F]) -> Iterator[F]:
        return chain.from_iterable(run.so_far(kind) for run in self._runs[::-1])

    def bugs(self) -> list[BugResult]:
        """Run the tests for a grade. The checks come first, and say where to plant bugs."""
        bugs = self.plan.bugs
        failing = {
            c.subject for c in self.plan.checks if self.check(c).status != "pass"
        }
        replaceable = [bug for bug in bugs if self.plan.has_a_stand_in(bug)]
        broken = failing & {bug.subject for bug in replaceable}
        # A good test fails on a broken class, so a correct one stands in for it.
        moved = [b for b in replaceable if broken or not self.witness(b).is_plantable]
        staying = [bug for bug in bugs if bug not in moved]
        results = self._on_their_program(staying, bool(failing))
        if moved:
            results += self._on_stand_ins(moved, broken)
        return sorted(results, key=lambda result: bugs.index(result.bug))

    def _on_their_program(self, bugs: list[Bug], has_a_fault: bool) -> list[BugResult]:
        job = SuiteJob(self.plan, only=[bug.id for bug in bugs])
        self._tests = self._hunting = self._start(job)
        if self._tests.fact(facts.Opened).failure:
            raise Abandoned("it could be imported once, but not twice")
        planted = [bug for bug in bugs if self.witness(bug).is_plantable]
        if self._stopped_a_test() and not all(self.bug_run(b).catcher for b in planted):
            self._runs.remove(self._tests)
            self._tests = self._hunting = self._start(replace(job, patient=True))
        results = []
        for bug in bugs:
            bug_run = self.bug_run(bug)
            # Where the bug cannot be planted, a good test can only fail.
            is_excused = "assertion" in bug_run.usual_results or not has_a_fault
            blocked = bug not in planted and not bug_run.catcher and is_excused
            results.append(BugResult(bug, bug_run, blocked))
        return results

    def _stopped_a_test(self) -> bool:
        idle = [smell.name for smell in self.smells()]
        failed = [test for test in self.own_tests().failed if test.name not in idle]
        return any(test.failure.endless_loop for test in failed)

    def _on_stand_ins(self, bugs: list[Bug], broken: set[str]) -> list[BugResult]:
        unplanted = [bug for bug in bugs if not self.witness(bug).is_plantable]
        classes = sorted(broken | {bug.subject for bug in unplanted})
        bug_runs, run = self._bug_runs(bugs, classes)
        if len(bugs) == len(self.plan.bugs):
            self._hunting = run
        # A test may rest on something that only their own class has.
        misfits = {*self.own_tests().passed} - {*run.fact(facts.SuiteRun).passed}
        missed = [b for b in bugs if b not in unplanted and not bug_runs[b.id].catcher]
        if misfits and missed:
            bug_runs |= self._bug_runs(missed, [])[0]
        results = []
        for bug in bugs:
            bug_run = bug_runs[bug.id]
            # Neither is the student's fault: tests that do not fit the stand-in, or a
            # bug that cannot be planted in correct code.
            is_excused = "crash" in bug_run.usual_results or not broken
            blocked = bug in unplanted and not bug_run.catcher and is_excused
            results.append(BugResult(bug, bug_run, blocked))
        return results

    def _bug_runs(
        self, bugs: list[Bug], stand_ins: list[str]
    ) -> tuple[dict[str, facts.BugRun], Run]:
        job = SuiteJob(self.plan, stand_ins, [bug.id for bug in bugs], is_first=False)
        run = self.enter_context(self._executor(job, self.submission))
        return {bug.id: run.fact(facts.BugRun, bug.id) for bug in bugs}, run

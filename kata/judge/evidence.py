"""The evidence on one submission, for the watch screen and for the grade alike.

Two jobs run side by side. Each question waits only for the facts that answer it, which
is why a failing test is on the screen before any bug is planted.
"""

import contextlib

from kata import course
from kata.author import Bug, Check
from kata.course import Step
from kata.judge import facts
from kata.judge.catalog import Plan
from kata.judge.jobs.checks import CheckJob
from kata.judge.jobs.old_mistake_job import OldMistakeJob
from kata.judge.jobs.on_correct_programs import PassingTestsJob
from kata.judge.jobs.plain_pytest import PytestJob
from kata.judge.jobs.suite_job import SuiteJob
from kata.judge.old_mistake import OldMistake
from kata.judge.outline import Outline
from kata.judge.scoring import CheckResult, check_result
from kata.runner.job import Abandoned, Executor, F, Fact, Job, Run
from kata.submission import Submission


class Evidence(contextlib.ExitStack):
    def __init__(self, submission: Submission, plan: Plan, executor: Executor) -> None:
        super().__init__()
        self.submission = submission
        self.plan = plan
        self.outline = Outline(submission)
        # By the check that saw the mistake.
        self.mistake_runs: dict[str, facts.OldMistakeRun] = {}
        self._executor = executor
        self._results: dict[str, CheckResult] = {}
        self._unjudged = iter(plan.checks)
        # The runs of the tests and of the checks are apart, so no test can sway a check.
        self._tests: Run | None = None
        try:
            # For a grade, the checks say where to plant the bugs.
            if not plan.is_grade:
                self._tests = self.start(SuiteJob(plan))
            self._checks = self.start(CheckJob(plan))
        except BaseException:
            self.close()
            raise

    @property
    def limits(self) -> list[str]:
        return self._checks.limits

    def import_failure(self) -> facts.Failure | None:
        """Ask this first: with a failure, there is nothing more to ask."""
        failures = (run.fact(facts.Opened).failure for run in self._runs())
        return next(filter(None, failures), None)

    def import_problems(self) -> list[facts.ImportProblem]:
        """Those of the code, and then those of the tests, if they have run."""
        # What another part supplies is no business of this one.
        asked = {name for step in self.plan.steps for name in step.supplies}
        others = course.supplied().keys() - asked
        problems = self._checks.fact(facts.Opened).problems
        problems = [each for each in problems if each.place.file not in others]
        return problems + self.own_tests().problems if self._tests else problems

    def check(self, check: Check) -> CheckResult:
        while check.id not in self._results:
            following = next(self._unjudged)
            run = self._checks.fact(facts.CheckRun, following.id)
            self._results[run.id] = check_result(following, run, self._results)
        return self._results[check.id]

    def witness(self, bug: Bug) -> facts.Witness:
        return self._checks.fact(facts.Witness, bug.id)

    def own_tests(self) -> facts.SuiteRun:
        return self._of_the_tests(facts.SuiteRun)

    def smells(self) -> list[facts.Smell]:
        return self._of_the_tests(facts.Smells).found

    def tried(self, test: facts.FailedTest) -> facts.TriedTest:
        return self._of_the_tests(facts.TriedTest, test.name)

    def given_tests(self, step: Step) -> facts.GivenRun:
        if step.is_on_their_own:
            return facts.GivenRun(step.id, [])
        return self._of_the_tests(facts.GivenRun, step.id)

    def flaky_tests(self) -> list[facts.FlakyTest]:
        return self._of_the_tests(facts.Flakiness).tests

    def bug_run(self, bug: Bug) -> facts.BugRun:
        return self._of_the_tests(facts.BugRun, bug.id)

    def old_mistake_run(self, mistake: OldMistake) -> facts.OldMistakeRun:
        run = facts.OldMistakeRun(fits=False)
        with contextlib.suppress(Abandoned):  # That must not keep them from going on.
            run = self.start(OldMistakeJob(self.plan, mistake)).fact(
                facts.OldMistakeRun
            )
        self.mistake_runs[mistake.check] = run
        return run

    def passing_tests_reaching(self, method: str) -> list[facts.TriedTest]:
        if method not in self.own_tests().reached:
            return []
        job = PassingTestsJob(self.plan, reaching=method)
        return self.start(job).fact(facts.TriedTests).tests

    def pytests_report(self, test: facts.FailedTest) -> list[str]:
        return self.start(PytestJob(test.place.file)).fact(facts.PytestReport).lines

    def so_far(self, kind: type[F]) -> list[F]:
        """Return the facts of this kind that have come, without waiting for more."""
        return [f for run in self._runs() for f in run.so_far() if isinstance(f, kind)]

    def asides(self) -> list[Fact]:
        """Return the facts so far that nothing asks for, but that are worth a note."""
        kinds = facts.UnwantedCall, facts.CheckNote, facts.Smells
        return [fact for kind in kinds for fact in self.so_far(kind)]

    def run_the_tests(self, job: SuiteJob) -> None:
        """For a grade. Questions about the tests are then answered from this run."""
        self._tests = self.start(job)
        if self._tests.fact(facts.Opened).failure:
            raise Abandoned("it could be imported once, but not twice")

    def _of_the_tests(self, kind: type[F], id: str = "") -> F:
        assert self._tests
        return self._tests.fact(kind, id)

    def _runs(self) -> list[Run]:
        return [run for run in (self._tests, self._checks) if run]

    def start(self, job: Job) -> Run:
        return self.enter_context(self._executor(job, self.submission))

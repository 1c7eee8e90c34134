"""The job that runs a student's tests, in the order in which the screen needs them."""

import contextlib
from dataclasses import dataclass, field

from kata.course import Step
from kata.judge.catalog import Plan
from kata.judge.facts import FailedTest, Flakiness, GivenRun
from kata.judge.jobs import flakiness
from kata.judge.jobs.bug_catching import BugCatcher
from kata.judge.jobs.failures import failure_in
from kata.judge.jobs.on_correct_programs import rows_of_failures
from kata.judge.jobs.program import Program, ProgramJob
from kata.judge.jobs.smells import Smells
from kata.judge.jobs.suite import Suite, place_of
from kata.judge.jobs.war_view import WarView
from kata.runner import counter
from kata.runner.limits import CHECK_SECONDS, TEST_OPERATIONS
from kata.runner.pytest_session import Test
from kata.submission import Source


@dataclass(frozen=True)
class SuiteJob(ProgramJob):
    plan: Plan
    stand_ins: list[str] = field(default_factory=list)
    # The ids of the bugs to plant, if not all of the plan's.
    only: list[str] | None = None
    # Give even a `while` loop the time that an honest test could need.
    patient: bool = False
    # Only the first job on a submission has to explain the tests.
    is_first: bool = True

    def run(self, program: Program) -> None:
        plan, report = self.plan, program.report
        war = WarView(program, plan.rubric.settings, self.stand_ins, plan.bugs)
        program.session.before_each = war.planter.memory.clear
        smells = Smells(program.loader) if self.is_first else None
        suite = Suite(program, war.load, patient=self.patient)
        for smell in smells.found_in(suite) if smells else []:
            report(smell)
        report(suite.first_run)
        for row in rows_of_failures(suite, plan) if self.is_first else []:
            report(row)
        if self.only == []:
            return
        for step in plan.given:
            report(_given_run(step, program))
        suite.is_stale = suite.is_stale or bool(plan.given)
        flaky = flakiness.in_another_order(suite)
        passes = flakiness.under_other_seeds(suite)
        report(
            Flakiness([*{t.name: t for t in flaky + flakiness.lucky(passes)}.values()])
        )
        counter.time_loops(
            False
        )  # A planted bug must not make a good loop look endless.
        catcher = BugCatcher(plan, war.planter, suite, passes)
        for bug in plan.bugs:
            if self.only is None or bug.id in self.only:
                report(catcher.bug_run(bug))


def collect_given(step: Step, program: Program) -> list[Test]:
    """Import the course's copy of the given tests, whatever became of the workspace's."""
    path = step.given_tests
    source = Source(path.stem, f"steps/{step.id}/{path.name}", path.read_text("utf-8"))
    program.loader.add(source)
    program.loader.load()
    return program.session.collect([source], fixtures=False)


def _given_run(step: Step, program: Program) -> GivenRun:
    tests, passed = collect_given(step, program), list[str]()
    for failed in program.loader.failed_statements:
        if failed.source == tests[0].source and (
            why := program.problem_of(failed).failure
        ):
            return GivenRun(
                step.id, [], FailedTest(tests[0].name, place_of(tests[0]), why)
            )
    outcomes = program.session.run(
        tests, lambda _: (TEST_OPERATIONS // 3, 0), "given", 0, CHECK_SECONDS
    )
    with contextlib.closing(outcomes):
        for test, outcome in outcomes:
            if outcome.failed:
                why = failure_in(outcome, program.loader, program.environment.printed())
                return GivenRun(
                    step.id, passed, FailedTest(test.name, place_of(test), why)
                )
            passed.append(test.name)
    return GivenRun(step.id, passed)

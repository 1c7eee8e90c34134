"""The job that runs a student's tests, in the order in which the screen needs them."""

import contextlib
from dataclasses import dataclass, field

from kata.course import Step
from kata.judge.catalog import Plan
from kata.judge.facts import FailedTest, GivenRun
from kata.judge.jobs.bug_catching import BugCatcher
from kata.judge.jobs.failures import failure_of
from kata.judge.jobs.flakiness import flakiness_of
from kata.judge.jobs.on_correct_programs import tried_failures
from kata.judge.jobs.program import Program, ProgramJob
from kata.judge.jobs.smells import SmellFinder
from kata.judge.jobs.suite import Suite, failed_test, place_of
from kata.judge.jobs.war_view import WarView
from kata.runner import counter
from kata.runner.collected import Test
from kata.runner.limits import CHECK_SECONDS, TEST_OPERATIONS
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
        smells = SmellFinder(program.loader) if self.is_first else None
        suite = Suite(program, war.load, patient=self.patient)
        if smells:
            report(smells.one_a_line(suite))
        report(suite.first_run)
        if self.is_first:
            for tried in tried_failures(suite, plan):
                report(tried)
        if self.only == []:
            return
        for step in plan.given:
            report(_given_run(step, program))
        flakiness, passes = flakiness_of(suite)
        report(flakiness)
        # A planted bug must not make a good loop look endless.
        counter.time_loops(False)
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
    tests = collect_given(step, program)
    first = tests[0]
    for statement in program.loader.failed_statements:
        if statement.source == first.source and statement.error:
            why = failure_of(statement.error, program.loader)
            return GivenRun(step.id, [], FailedTest(first.name, place_of(first), why))
    passed: list[str] = []
    running = program.session.run(
        tests, lambda _: (TEST_OPERATIONS // 3, 0), "given", seconds=CHECK_SECONDS
    )
    with contextlib.closing(running):
        for test, outcome in running:
            if outcome.failed:
                return GivenRun(step.id, passed, failed_test(test, outcome, program))
            passed.append(test.name)
    return GivenRun(step.id, passed)

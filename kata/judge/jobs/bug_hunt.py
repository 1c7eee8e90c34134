"""The job that runs a student's tests, and then plants the named bugs in front of them."""

from dataclasses import dataclass, field, replace

from kata.course import Step
from kata.judge.catalog import Plan
from kata.judge.facts import FailedTest, Flakiness, GivenRun
from kata.judge.jobs.assertions import watching_assertions
from kata.judge.jobs.flakiness import Seeds, in_other_orders
from kata.judge.jobs.hunter import Hunter
from kata.judge.jobs.own_tests import OwnTests, failed_test, place_of
from kata.judge.jobs.program import Program
from kata.judge.jobs.returns import with_returns
from kata.judge.jobs.second_opinion import second_opinion
from kata.judge.jobs.smells import smells_in
from kata.judge.jobs.trials import Trials
from kata.judge.jobs.war_view import WarView
from kata.runner.job import Context
from kata.runner.limits import CHECK_SECONDS, TEST_STEPS
from kata.runner.suite import Test
from kata.submission import Source


@dataclass(frozen=True)
class BugHunt:
    plan: Plan
    stand_ins: list[str] = field(default_factory=list)
    # The ids of the bugs to plant, if not all of the plan's.
    only: list[str] | None = None
    # Give even a `while` loop the time that an honest test could need.
    patient: bool = False

    def __call__(self, context: Context) -> None:
        program = Program(context)
        if program.open():
            program.suite.within_a_session(lambda: self._hunt(program))

    def _hunt(self, program: Program) -> None:
        plan, report = self.plan, program.report
        war = WarView(program, plan.rubric.settings, self.stand_ins, plan.bugs)
        program.suite.before_each = war.planter.memory.clear
        with watching_assertions(program.loader) as assertions:
            own = OwnTests(program, war.load, patient=self.patient)
        for smell in smells_in(own, assertions):
            report(smell)
        failing = [o.test for o in own.baseline.values() if o.failed]
        run = own.first_run
        if plan.given and failing:  # The screen shows only the first.
            first = with_returns(run.failed[0], failing[0], program)
            run = replace(run, failed=[first, *run.failed[1:]])
        report(run)
        if plan.given and failing:
            report(
                second_opinion(failing[0], run.failed[0].failure, program, plan.rubric)
            )
        for step in plan.given:
            report(_given_run(step, program))
        orders = in_other_orders(own)
        trials = Trials(own, orders.share_state)
        seeds = Seeds(trials)
        report(Flakiness([*{t.name: t for t in orders.flaky + seeds.flaky}.values()]))
        hunter = Hunter(plan, war.planter, trials, seeds)
        for bug in plan.bugs:
            if self.only is None or bug.id in self.only:
                report(hunter.hunt(bug))


def collect_given(step: Step, program: Program) -> list[Test]:
    """Import the course's copy of the given tests, whatever became of the workspace's."""
    path = step.given_tests
    source = Source(path.stem, f"steps/{step.id}/{path.name}", path.read_text("utf-8"))
    program.loader.add(source)
    program.loader.load()
    return program.suite.collect([source], fixtures=False)


def _given_run(step: Step, program: Program) -> GivenRun:
    tests = collect_given(step, program)
    for failed in program.loader.failed_statements:
        if failed.source == tests[0].source and (
            why := program.problem_of(failed).failure
        ):
            return GivenRun(
                step.id, [], FailedTest(tests[0].name, place_of(tests[0]), why)
            )
    passed: list[str] = []
    outcomes = program.suite.run(
        tests, lambda _: TEST_STEPS // 3, label="given", seconds=CHECK_SECONDS
    )
    for outcome in outcomes:
        if outcome.failed:
            failure = failed_test(outcome, program)
            outcomes.close()
            return GivenRun(
                step.id, passed, with_returns(failure, outcome.test, program)
            )
        passed.append(outcome.test.name)
    return GivenRun(step.id, passed)

"""The job that runs a student's tests, and then plants the named bugs in front of them."""

from dataclasses import dataclass, field, replace

from kata.author import Bug
from kata.course import Step
from kata.judge.catalog import Plan
from kata.judge.facts import FailedTest, Flakiness, GivenRun, Hunt, NearMiss
from kata.judge.jobs.flakiness import Seeds, in_other_orders
from kata.judge.jobs.own_tests import OwnTests, failed_test
from kata.judge.jobs.planting import Planter, marker_of
from kata.judge.jobs.program import Program
from kata.judge.jobs.smells import smells_in
from kata.judge.jobs.trials import Change, Trials
from kata.judge.jobs.war_view import WarView
from kata.runner.job import Context
from kata.runner.limits import CHECK_SECONDS, TEST_STEPS
from kata.runner.suite import Outcome
from kata.submission import Source


@dataclass(frozen=True)
class BugHunt:
    plan: Plan
    stand_ins: list[str] = field(default_factory=list)

    def __call__(self, context: Context) -> None:
        program = Program(context)
        if program.open():
            program.suite.within_a_session(lambda: self._hunt(program))

    def _hunt(self, program: Program) -> None:
        plan, report = self.plan, program.report
        war = WarView(program, plan.rubric.settings, self.stand_ins, plan.bugs)
        program.suite.before_each = war.planter.memory.clear
        own = OwnTests(program, war.load)
        report(own.first_run)
        for step in plan.given:
            report(GivenRun(step.id, _failed_given_test(step, program)))
        for smell in smells_in(program.loader.submission):
            report(smell)
        orders = in_other_orders(own)
        trials = Trials(own, orders.share_state)
        seeds = Seeds(trials)
        report(Flakiness([*{t.name: t for t in orders.flaky + seeds.flaky}.values()]))
        for bug in plan.bugs:
            report(self._plant(bug, war.planter, trials, seeds))

    def _plant(self, bug: Bug, planter: Planter, trials: Trials, seeds: Seeds) -> Hunt:
        marker, baseline = marker_of(bug), trials.own.baseline.values()
        crashes = any(o.result == "crash" and marker in o.visited for o in baseline)
        missed = Hunt(bug.id, has_crashing_test=crashes)
        if not trials.own.reaching(marker):
            return replace(missed, reached=False)
        change = Change(bug.id, marker, lambda _: planter.planted(bug))
        failures = trials.failures_under(change, _by_assertion, self.plan.most_catchers)
        if not failures:
            return replace(missed, broke_the_import=failures is None)
        asserting = [outcome.test for outcome in failures if _by_assertion(outcome)]
        if catchers := [t.name for t in asserting if seeds.always_notices(t, change)]:
            return Hunt(bug.id, catchers)
        first = failures[0]
        near_miss = NearMiss(first.test.name, first.result, type(first.error).__name__)
        return replace(missed, near_miss=near_miss)


def _by_assertion(outcome: Outcome) -> bool:
    return outcome.result == "assertion"


def _failed_given_test(step: Step, program: Program) -> FailedTest | None:
    """Run the course's copy of the given tests, whatever became of the workspace's."""
    path, loader, suite = step.given_tests, program.loader, program.suite
    source = Source(path.stem, f"steps/{step.id}/{path.name}", path.read_text("utf-8"))
    loader.add(source)
    loader.load()
    tests = suite.collect([source], fixtures=False)
    for problem in map(program.problem_of, loader.failed_statements):
        if problem.place.file == source.name and problem.failure:
            return FailedTest("its import line", problem.place, problem.failure)
    outcomes = suite.run(
        tests, lambda _: TEST_STEPS // 3, label="given", seconds=CHECK_SECONDS
    )
    return next(
        (failed_test(o, program) for o in outcomes if o.result != "passed"), None
    )

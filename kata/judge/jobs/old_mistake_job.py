"""The job that puts a student's own mistake back, to see whether a test of theirs fails."""

import contextlib
from dataclasses import dataclass

from kata.judge.catalog import Plan
from kata.judge.facts import OldMistakeRun
from kata.judge.jobs.failures import failure_in
from kata.judge.jobs.program import Program, ProgramJob
from kata.judge.jobs.suite import Suite, Version
from kata.judge.jobs.war_view import WarView
from kata.judge.old_mistake import OldMistake


@dataclass(frozen=True)
class OldMistakeJob(ProgramJob):
    plan: Plan
    mistake: OldMistake

    def run(self, program: Program) -> None:
        loader = program.loader
        suite = Suite(program, loader.load)
        texts = self.mistake.put_back_in(loader.submission)
        with contextlib.ExitStack() as stack:
            for source in loader.submission.code:
                if text := texts.get(source.module):
                    stack.enter_context(loader.substituting(source, text))
            if not self._fails_as_it_did(program):
                program.report(OldMistakeRun(fits=False))
                return
            version = Version("old mistake", load=loader.load, patience=0)
            tests = [test for test in suite.passing if not suite.is_heavy(test)]
            tests += filter(suite.is_heavy, suite.passing)
            outcomes = suite.outcomes(tests, version, until=lambda each: each.failed)
        catchers = (test.name for test, outcome in outcomes.items() if outcome.failed)
        program.report(
            OldMistakeRun(fits=bool(outcomes) or not tests, catcher=next(catchers, ""))
        )

    def _fails_as_it_did(self, program: Program) -> bool:
        check = next(each for each in self.plan.checks if each.id == self.mistake.check)
        war = WarView(program, self.plan.rubric.settings, stage="old mistake")
        outcome = war.outcome_of(check)
        return (
            outcome.failed
            and failure_in(outcome, program.loader).error == self.mistake.error
        )

"""The job that watches a student's own game, so that it can be shown."""

import json
from dataclasses import dataclass

from kata.author import Check, Failed, War
from kata.judge.catalog import Plan
from kata.judge.facts import GameFrames
from kata.judge.jobs.failures import failure_of
from kata.judge.jobs.program import Program, ProgramJob
from kata.judge.jobs.war_view import WarView
from kata.war.referee.frames import frames_of, is_refereed, shuffled_game


@dataclass(frozen=True)
class FramesJob(ProgramJob):
    plan: Plan
    # With none, it is the first game in which the referee sees a foul, if there is one.
    seed: int | None
    needs_pytest = False

    def run(self, program: Program) -> None:
        war, games = WarView(program, self.plan.rubric.settings, stage="frames"), []

        def watch(war: War) -> None:
            record = shuffled_game(war, self.seed or 0)
            games.append(frames_of(record))
            if record.error:
                raise record.error

        checks = self.plan.checks if self.seed is None else []
        for check in filter(is_refereed, checks):
            error = war.outcome_of(check).error
            if isinstance(error, Failed) and error.foul:
                games.append(frames_of(*error.foul))
                break
        else:
            error = war.outcome_of(Check(watch, "")).error
        failure = None if error is None else failure_of(error, program.loader)
        program.report(GameFrames(json.dumps(games[0]) if games else "", failure))

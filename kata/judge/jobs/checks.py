"""The job that runs the checks, and tries each bug's witness."""

from dataclasses import dataclass
from typing import Any

from kata.author import Bug, Check, Failed, NeedsReview
from kata.judge.catalog import Plan
from kata.judge.facts import CheckRun, Failure, Witness
from kata.judge.jobs.failures import failure_of
from kata.judge.jobs.program import Program
from kata.judge.jobs.war_view import WarView
from kata.runner import meter
from kata.runner.job import Context

_ERRORS_OF_FIT = ("TypeError", "AttributeError")


@dataclass(frozen=True)
class CheckJob:
    plan: Plan

    def __call__(self, context: Context) -> None:
        program = Program(context)
        if program.open():
            checker = _Checker(program, self.plan)
            for check in self.plan.checks:
                program.report(checker.run(check))
            for bug in self.plan.bugs:
                program.report(checker.witness(bug))


class _Checker:
    def __init__(self, program: Program, plan: Plan) -> None:
        self._program, self._plan = program, plan
        self._passes_unaided: dict[str, bool] = {}
        self._broken: set[str] = set()
        self._memos: dict[tuple[str, ...], dict[str, Any]] = {}
        self._has_hung = False

    def run(self, check: Check) -> CheckRun:
        """A class is right if it works with stand-ins or with the student's own."""
        below = self._plan.classes_below(check)
        broken = tuple(name for name in below if name in self._broken)
        attempts = []
        for names in dict.fromkeys([broken, (), tuple(below)] if broken else [()]):
            war = self._view(check, names)
            war.memo = self._memos.setdefault(names, {})
            error = error_in(check, war)
            self._passes_unaided[check.id] = not names and error is None
            if error is None:
                return CheckRun(check.id)
            attempts.append((failure_of(error, self._program.loader), war.stand_ins))
        self._broken.add(check.subject)
        failure, stand_ins = attempts[0]
        self._has_hung |= failure.kind == "limit"
        # An error of fit that the student's own classes do not give is not their fault.
        misfit = broken and failure.error in _ERRORS_OF_FIT
        if stand_ins.borrowed or (misfit and not _alike(failure, attempts[1][0])):
            return CheckRun(check.id, failure, leans_on=broken[0])
        return CheckRun(check.id, failure)

    def witness(self, bug: Bug) -> Witness:
        """A bug counts only where it turns right behaviour into wrong."""
        witness, war = bug.witness, self._view(bug.witness, (), bug)
        if witness.id not in self._passes_unaided:
            self._passes_unaided[witness.id] = error_in(witness, war) is None
        if not self._passes_unaided[witness.id]:
            return Witness(bug.id, False)
        with war.planter.planted(bug):
            error = error_in(witness, war)
        story = (
            str(error).removesuffix(error.advice) if isinstance(error, Failed) else ""
        )
        return Witness(bug.id, not isinstance(error, NeedsReview | None), story.strip())

    def _view(self, check: Check, stand_ins: tuple[str, ...], *bugs: Bug) -> WarView:
        stage = f"{check.id} {stand_ins} {[bug.id for bug in bugs]}"
        war = WarView(self._program, self._plan.rubric.settings, stand_ins, bugs, stage)
        war.spare_steps *= not self._has_hung
        return war


def error_in(check: Check, war: WarView) -> BaseException | None:
    try:
        meter.visited = set()
        war.restart()
        if check.run(war) is False:
            raise Failed("This does not hold.")
    except BaseException as error:
        return error
    return None


def _alike(one: Failure, other: Failure) -> bool:
    return (one.message, one.chain[-1:]) == (other.message, other.chain[-1:])

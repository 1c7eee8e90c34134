"""The job that runs the checks, and tries each bug's witness."""

from dataclasses import dataclass
from typing import Any

from kata.author import Bug, Check, Failed, NeedsReview
from kata.judge.catalog import Plan
from kata.judge.facts import CheckRun, Failure, Witness
from kata.judge.jobs.failures import failure_in, names_of
from kata.judge.jobs.program import Program, ProgramJob
from kata.judge.jobs.war_view import WarView
from kata.judge.scoring import CheckResult, check_result
from kata.runner import counter

_ERRORS_OF_FIT = ("TypeError", "AttributeError")


@dataclass(frozen=True)
class CheckJob(ProgramJob):
    plan: Plan
    needs_pytest = False

    def run(self, program: Program) -> None:
        checker = _Checker(program, self.plan)
        for check in self.plan.checks:
            program.report(run := checker.run(check))
            checker.results[check.id] = check_result(check, run, checker.results)
        counter.time_loops(
            False
        )  # A planted bug must not make a good loop look endless.
        for bug in self.plan.bugs:
            program.report(checker.witness(bug))


class _Checker:
    def __init__(self, program: Program, plan: Plan) -> None:
        self._program, self._plan = program, plan
        self.results: dict[str, CheckResult] = {}
        self._passes_unaided: dict[str, bool] = {}
        self._memos: dict[tuple[str, ...], dict[str, Any]] = {}
        self._has_hung = False

    def run(self, check: Check) -> CheckRun:
        """A class is right if it works with stand-ins or with the student's own."""
        below = self._plan.classes_below(check)
        faults = [
            r for r in self.results.values() if r.failure and r.check.subject in below
        ]
        broken = tuple(dict.fromkeys(result.check.subject for result in faults))
        attempts: list[tuple[Failure, bool]] = []
        for names in dict.fromkeys([broken, (), tuple(below)] if broken else [()]):
            war = self._view(check, names)
            war.memo = self._memos.setdefault(names, {})
            outcome = war.outcome_of(check)
            self._passes_unaided[check.id] = not (names or outcome.failed)
            if not outcome.failed:
                return CheckRun(check.id, reached=names_of(outcome.reached))
            attempts.append(
                (failure_in(outcome, self._program.loader), war.stand_ins.borrowed)
            )
            self._has_hung |= attempts[-1][0].kind in ("limit", "memory")
        (aided, borrowed), (unaided, _) = attempts[0], attempts[bool(broken)]
        met = [fault for fault in faults if fault.explains(unaided)]
        if not met or aided.gist == unaided.gist:
            return CheckRun(check.id, unaided)
        # Their code does not fit the stand-in, so what it does there shows nothing.
        does_not_fit = aided.error in _ERRORS_OF_FIT or (borrowed and not aided.at)
        return CheckRun(check.id, aided, met[0].check.subject if does_not_fit else "")

    def witness(self, bug: Bug) -> Witness:
        """A bug counts only where it turns right behaviour into wrong."""
        witness, war = bug.witness, self._view(bug.witness, (), bug)
        if witness.id not in self._passes_unaided:
            self._passes_unaided[witness.id] = not war.outcome_of(witness).failed
        if not self._passes_unaided[witness.id]:
            return Witness(bug.id, False)
        with war.planter.planted(bug):
            error = war.outcome_of(witness).error
        story = (
            str(error).removesuffix(error.advice) if isinstance(error, Failed) else ""
        )
        return Witness(bug.id, not isinstance(error, NeedsReview | None), story.strip())

    def _view(self, check: Check, stand_ins: tuple[str, ...], *bugs: Bug) -> WarView:
        stage = f"{check.id} {stand_ins} {[bug.id for bug in bugs]}"
        war = WarView(self._program, self._plan.rubric.settings, stand_ins, bugs, stage)
        if self._has_hung:
            war.spare_operations = 0
        return war

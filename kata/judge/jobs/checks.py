"""The job that runs the checks, and tries each bug's witness."""

from dataclasses import dataclass, replace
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
            run = checker.run(check)
            program.report(run)
            checker.results[check.id] = check_result(check, run, checker.results)
        # A planted bug must not make a good loop look endless.
        counter.time_loops(False)
        for bug in self.plan.bugs:
            program.report(checker.witness(bug))


class _Checker:
    def __init__(self, program: Program, plan: Plan) -> None:
        self._program = program
        self._plan = plan
        self.results: dict[str, CheckResult] = {}
        self._passes_unaided: dict[str, bool] = {}
        self._memos: dict[tuple[str, ...], dict[str, Any]] = {}
        self._has_hung = False

    def run(self, check: Check) -> CheckRun:
        """A class is right if it works with stand-ins, or with the student's own classes."""
        below = tuple(self._plan.classes_below(check))
        faults = [
            r for r in self.results.values() if r.failure and r.check.subject in below
        ]
        broken = tuple(dict.fromkeys(fault.check.subject for fault in faults))
        # Each is the classes to replace with stand-ins.
        attempts = [broken, (), below] if broken else [()]
        failures: dict[tuple[str, ...], Failure] = {}
        borrowed: dict[tuple[str, ...], bool] = {}
        as_set_up = {}
        for stand_ins in dict.fromkeys(attempts):
            war = self._view(check, stand_ins)
            war.memo = self._memos.setdefault(stand_ins, {})
            outcome = war.outcome_of(check)
            self._passes_unaided[check.id] = not (stand_ins or outcome.failed)
            as_set_up[stand_ins] = war.went_as_set_up
            # Their own broken class may keep a check from ever getting to what it is about.
            is_blind = not (outcome.failed or all(war.went_as_set_up))
            if is_blind and set(as_set_up[broken]) == {True} and not borrowed[broken]:
                return CheckRun(check.id, _with_stand_ins(failures[broken], broken))
            if not outcome.failed:
                return CheckRun(check.id, reached=names_of(outcome.reached))
            failures[stand_ins] = failure_in(outcome, self._program.loader)
            borrowed[stand_ins] = war.stand_ins.borrowed
            if failures[stand_ins].kind in ("limit", "memory"):
                self._has_hung = True
        aided, unaided = failures[broken], failures[()]
        met = [fault for fault in faults if fault.explains(unaided)]
        if not met or aided.gist == unaided.gist:
            return CheckRun(check.id, unaided)
        if aided.error in _ERRORS_OF_FIT or (borrowed[broken] and not aided.at):
            # Their code does not fit the stand-in, so what it does there shows nothing.
            return CheckRun(check.id, aided, leans_on=met[0].check.subject)
        return CheckRun(check.id, _with_stand_ins(aided, broken))

    def witness(self, bug: Bug) -> Witness:
        """A bug counts only where it turns right behaviour into wrong."""
        witness = bug.witness
        war = self._view(witness, (), bug)
        if witness.id not in self._passes_unaided:
            unaided = war.outcome_of(witness)
            self._passes_unaided[witness.id] = not unaided.failed
            if unaided.failed:
                failure = failure_in(unaided, self._program.loader)
                does_not_fit = failure.kind == "stub" or failure.error in _ERRORS_OF_FIT
                return Witness(bug.id, False, does_not_fit=does_not_fit)
        if not self._passes_unaided[witness.id]:
            return Witness(bug.id, False)
        with war.planter.planted(bug):
            error = war.outcome_of(witness).error
        if isinstance(error, Failed):
            return Witness(bug.id, True, error.story)
        return Witness(bug.id, not isinstance(error, NeedsReview | None))

    def _view(self, check: Check, stand_ins: tuple[str, ...], *bugs: Bug) -> WarView:
        stage = f"{check.id} {stand_ins} {[bug.id for bug in bugs]}"
        war = WarView(self._program, self._plan.rubric.settings, stand_ins, bugs, stage)
        if self._has_hung:
            war.spare_operations = 0
        return war


def _with_stand_ins(failure: Failure, classes: tuple[str, ...]) -> Failure:
    """Say so, since their own program may never get as far as this crash."""
    said = (
        f"This was tried with a correct {' and '.join(classes)} in the place of yours."
    )
    return (
        replace(failure, story=f"{said} {failure.story}".strip())
        if failure.error
        else failure
    )

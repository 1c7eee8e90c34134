"""The job that runs the checks, and tries each bug's witness."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from kata.author import Bug, Check, Failed, NeedsReview
from kata.course import Step
from kata.judge import catalog
from kata.judge.explain import at_definition, explain, is_private_mistake
from kata.judge.habits import habit_notes, open_program
from kata.judge.planting import Planter
from kata.judge.stand_ins import StandIns
from kata.results import CheckResult, Finding, Status
from kata.rubric import Rubric
from kata.runner import meter
from kata.runner.child import Child
from kata.runner.inside import Bench
from kata.runner.limits import CHECK_SECONDS, CHECK_STEPS


@dataclass(frozen=True)
class CheckJob:
    rubric: Rubric
    # None means what is graded, private checks included.
    steps: list[Step] | None = None

    def __call__(self, bench: Bench) -> None:
        if not open_program(bench):
            return
        checker = _Checker(bench, self.rubric)
        if self.steps is None:
            checker.run(catalog.graded_checks(self.rubric), with_stand_ins=True)
        for step in self.steps or []:
            checker.run(catalog.checks_of([step]), with_stand_ins=step.part == 1)
        graded = self.steps is None
        for bug in (
            catalog.graded_bugs() if graded else catalog.bugs_of(self.steps or [])
        ):
            bench.answer(f"plantable {bug.id}", checker.can_plant(bug))


def result_of(check: Check, child: Child) -> tuple[CheckResult, list[Finding]]:
    """Wait for one check's result, and for the notes made up to then."""
    answer = child.answer(f"check {check.id}")
    finding = Finding(**answer["finding"]) if answer["finding"] else None
    result = CheckResult(
        check.id, check.subject, check.title, answer["status"], finding
    )
    return result, [Finding(**note) for note in answer["notes"]]


class _Program:
    """The `war` that a check is given; `kata.author.War` describes it."""

    def __init__(self, checker: "_Checker", stand_ins: StandIns, piece: str) -> None:
        self._checker = checker
        self._stand_ins = stand_ins
        self._piece = piece

    @property
    def settings(self) -> Mapping[str, int]:
        return self._checker.rubric.settings

    def __getattr__(self, name: str) -> Any:
        found = self._checker.bench.loader.find_class(name)
        if found is None:
            raise Failed(f"There is no class called {name}. The name must be exact.")
        return found

    def restart(self, seed: int = 0, patience: int = 1) -> None:
        bench = self._checker.bench
        self._stand_ins.load()
        self._checker.planter.install()
        bench.surroundings.reset(seed)
        meter.allow(patience * CHECK_STEPS)
        bench.begin(self._piece, patience * CHECK_SECONDS)

    def printed(self) -> str:
        return self._checker.bench.surroundings.printed()

    def questions(self) -> int:
        return self._checker.bench.surroundings.questions

    def note(self, text: str) -> None:
        self._checker.notes.append(Finding(text))


class _Checker:
    def __init__(self, bench: Bench, rubric: Rubric) -> None:
        self.bench = bench
        self.rubric = rubric
        self.notes: list[Finding] = []
        self.planter = Planter(bench.loader, [])
        self._tried: set[str] = set()
        self._unmet_titles: dict[str, str] = {}
        self._passed_unaided: set[str] = set()
        self._broken: set[str] = set()

    def run(self, checks: list[Check], *, with_stand_ins: bool) -> None:
        for check in checks:
            self.notes = []
            status, finding = self._judge(check, with_stand_ins)
            unmet = [
                self._unmet_titles[n] for n in check.needs if n in self._unmet_titles
            ]
            if status == "fail" and unmet:
                first = f"This cannot be judged until another check passes: {unmet[0]}"
                status, finding = "blocked", Finding(first)
            self._tried.add(check.id)
            if status != "pass":
                self._broken.add(check.subject)
                self._unmet_titles[check.id] = unmet[0] if unmet else check.title
            notes = self.notes + habit_notes(self.bench)
            answer = {"status": status, "finding": finding, "notes": notes}
            self.bench.answer(f"check {check.id}", answer)

    def can_plant(self, bug: Bug) -> bool:
        """A bug counts only where it turns right behaviour into wrong."""
        own = StandIns(self.bench.loader, [])
        self.planter = Planter(self.bench.loader, [bug])
        witness = bug.witness
        if witness.id in self._tried:
            holds = witness.id in self._passed_unaided
        else:
            holds = self._attempt(witness, own)[0] == "pass"
        self.planter.active = bug
        return holds and self._attempt(witness, own, bug.id)[0] == "fail"

    def _judge(
        self, check: Check, with_stand_ins: bool
    ) -> tuple[Status, Finding | None]:
        """A class is right if it works with reference classes or with the student's."""
        order = list(self.rubric.classes)
        below = order[: order.index(check.subject)] if with_stand_ins else []
        broken = [name for name in below if name in self._broken]
        casts = [broken, [], below] if broken else [[]]
        failures = []
        for names in [c for i, c in enumerate(casts) if c not in casts[:i]]:
            stand_ins = StandIns(self.bench.loader, names)
            status, finding = self._attempt(check, stand_ins)
            if status == "pass":
                if not names:
                    self._passed_unaided.add(check.id)
                return status, None
            failures.append((status, finding, stand_ins.borrowed))
        status, finding, borrowed = failures[0]
        # An error of fit that the student's own classes do not give is not their fault.
        misfit = finding and re.search("raised (Type|Attribute)Error", finding.text)
        if finding and (borrowed or (misfit and broken and finding != failures[1][1])):
            text = f"This leans on your {broken[0]} class, so mend that first."
            return "blocked", replace(finding, text=f"{text} {finding.text}")
        return status, finding

    def _attempt(
        self, check: Check, stand_ins: StandIns, label: str = ""
    ) -> tuple[Status, Finding | None]:
        loader = self.bench.loader
        program = _Program(self, stand_ins, f"{check.id} {stand_ins.names} {label}")
        try:
            program.restart()
            if check.run(program) is False:
                raise Failed("This does not hold.")
        except NeedsReview as doubt:
            return "review", at_definition(str(doubt), check.about, loader)
        except BaseException as error:
            if label:  # Nobody reads why a witness failed.
                return "fail", None
            if is_private_mistake(error):
                return "review", Finding(f"The check itself is broken: {error}.")
            story, cause = "", error
            if isinstance(error, Failed):
                story = str(error)
                if error.__cause__ is None:
                    return "fail", at_definition(story, check.about, loader)
                cause = error.__cause__
            finding = explain(cause, loader)
            text = f"{story} {finding.text}".strip()
            if not finding.line:
                return "fail", at_definition(text, check.about, loader)
            return "fail", replace(finding, text=text)
        return "pass", None

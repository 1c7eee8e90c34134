"""Where a student stands, worked out from the files as they are now."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from kata import course
from kata.coach.workspace import Progress, Workspace
from kata.course import Step
from kata.judge import bug_hunt, catalog, checking
from kata.results import Finding, TestFailure
from kata.runner.child import Abandoned, Child
from kata.submission import Submission

Kind = Literal["could not run", "given", "check", "own", "unreliable", "bug"]
OnBug = Callable[[int, int], None]


@dataclass(frozen=True)
class Obstacle:
    """The one thing to look at next."""

    kind: Kind
    finding: Finding
    title: str = ""
    step: Step | None = None
    hint: str = ""


@dataclass
class Verdict:
    steps: list[Step]
    furthest: int
    obstacle: Obstacle | None = None
    unmet: set[str] = field(default_factory=set)
    notes: list[Finding] = field(default_factory=list)

    @property
    def current(self) -> Step | None:
        if self.obstacle is None:
            return None
        return next(
            (s for s in self.steps if s.number >= self.furthest), self.steps[-1]
        )

    @property
    def colour(self) -> str:
        if self.obstacle is None:
            return "green"
        return "could not run" if self.obstacle.kind == "could not run" else "red"

    def is_done(self, step: Step) -> bool:
        is_behind = step.number < self.furthest and step != self.current
        return is_behind and step.id not in self.unmet


def examine(
    workspace: Workspace,
    submission: Submission,
    *,
    thorough: bool = False,
    on_bug: OnBug = lambda done, total: None,
) -> Verdict:
    """Stop at the first obstacle or, if `thorough`, judge every step reached."""
    progress = workspace.progress()
    steps = course.steps_through(progress.part)
    verdict = Verdict(steps, progress.furthest, notes=list(submission.notes))
    if submission.problem:
        return _could_not_run(verdict, Finding(submission.problem))
    planted = catalog.bugs_of(step for step in steps if step.number >= progress.start)
    hunt = bug_hunt.BugHunt([bug.id for bug in planted], given=steps)
    try:
        with (
            Child(hunt, submission) as tests,
            Child(checking.CheckJob(workspace.rubric(), steps), submission) as checks,
        ):
            on_bug(0, len(planted))
            examination = _Examination(verdict, progress, checks, tests, on_bug)
            examination.run(thorough or progress.recovered)
    except Abandoned as reason:
        return _could_not_run(verdict, Finding(f"Your code was stopped: {reason}."))
    if verdict.furthest != progress.furthest or progress.recovered:
        with contextlib.suppress(OSError):  # The next run works it out again.
            workspace.save(replace(progress, furthest=verdict.furthest))
    return verdict


def _could_not_run(verdict: Verdict, finding: Finding) -> Verdict:
    verdict.obstacle = Obstacle("could not run", finding)
    verdict.unmet = {step.id for step in verdict.steps}
    return verdict


@dataclass
class _Examination:
    """Asks the two children only for what it needs, so that a red verdict comes early."""

    verdict: Verdict
    progress: Progress
    checks: Child
    tests: Child
    on_bug: OnBug

    def run(self, thorough: bool) -> None:
        verdict = self.verdict
        if problem := self.checks.answer("problem") or self.tests.answer("problem"):
            _could_not_run(verdict, Finding(**problem))
            return
        own = self.tests.answer("own")
        notes = [
            Finding(**n) for n in self.checks.answer("import notes") + own["notes"]
        ]
        if fatal := [note for note in notes if note.stops_python]:
            _could_not_run(verdict, fatal[0])
            return
        verdict.notes += notes
        behind = [step for step in verdict.steps if step.number < verdict.furthest]
        ahead = verdict.steps[len(behind) :]
        for step in behind:
            if thorough or not verdict.obstacle:
                self._meet(self._in_code(step))
        for failure in map(TestFailure.from_json, own["failures"][:1]):
            self._meet(Obstacle("own", failure.finding, failure.name))
        # With no record to go by, a failing test must not send the student back to 1.
        may_advance = not verdict.obstacle or self.progress.recovered
        may_advance = may_advance and not (ahead and self._in_code(ahead[0]))
        if may_advance or thorough:
            self._try_their_tests(behind, stop_early=not thorough)
        for step in ahead:
            if verdict.obstacle and not self.progress.recovered:
                break
            obstacle = self._in_code(step) or self._missed_bug(step)
            self._meet(obstacle)
            if obstacle:
                break
            verdict.furthest = step.number + 1

    def _meet(self, obstacle: Obstacle | None) -> None:
        self.verdict.obstacle = self.verdict.obstacle or obstacle
        if obstacle and obstacle.step:
            self.verdict.unmet.add(obstacle.step.id)

    def _try_their_tests(self, behind: list[Step], stop_early: bool) -> None:
        for smell in map(TestFailure.from_json, self.tests.answer("smells")):
            text = f"{smell.name}: {smell.finding.text}"
            self.verdict.notes.append(replace(smell.finding, text=text))
        ahead = self.verdict.steps[len(behind) :]
        # `kata status` looks further than the watch screen, but must agree with it.
        if ahead and not self.verdict.obstacle:
            self._meet(self._in_code(ahead[0]))
        for test in map(TestFailure.from_json, self.tests.answer("unreliable")):
            self._meet(Obstacle("unreliable", test.finding, test.name))
        for step in behind:
            if not (stop_early and self.verdict.obstacle):
                self._meet(self._missed_bug(step))

    def _in_code(self, step: Step) -> Obstacle | None:
        obstacle = self._failed_given_test(step) or self._failed_check(step)
        waiver = [other for other in self.verdict.steps if other.id == step.waived_by]
        if obstacle and waiver and not self._failed_check(waiver[0]):
            return None
        return obstacle

    def _failed_given_test(self, step: Step) -> Obstacle | None:
        answer = self.tests.answer(f"given {step.id}")
        self.verdict.notes += [
            Finding(**n) for n in self.tests.answer(f"habits {step.id}")
        ]
        if not answer:
            return None
        failure = TestFailure.from_json(answer["failure"])
        finding = failure.finding
        # A test says only what it saw. The first check that fails knows the likely cause.
        check = None if answer["result"] == "stub" else self._failed_check(step)
        if check and "still a stub" not in check.finding.text:
            saw = f"{finding.text}\n" if answer["result"] == "assertion" else ""
            text = saw + check.finding.text
            finding = replace(check.finding, text=text, output=finding.output)
        return Obstacle("given", finding, failure.name, step)

    def _failed_check(self, step: Step) -> Obstacle | None:
        for check in catalog.checks_of([step]):
            result, notes = checking.result_of(check, self.checks)
            self.verdict.notes += notes
            if result.finding:
                return Obstacle("check", result.finding, result.title, step)
        return None

    def _missed_bug(self, step: Step) -> Obstacle | None:
        if step.number < self.progress.start:
            return None
        every_bug = catalog.bugs_of(self.verdict.steps)
        for bug in catalog.bugs_of([step]):
            self.on_bug(every_bug.index(bug), len(every_bug))
            result = bug_hunt.result_of(bug, self.tests)
            if not result.caught and self.checks.answer(f"plantable {bug.id}"):
                return Obstacle("bug", Finding(result.why), bug.title, step, bug.hint)
        return None

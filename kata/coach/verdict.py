"""Where a student stands, worked out from the files as they are now."""

import contextlib
from dataclasses import dataclass, field, replace
from typing import Literal

from kata import course
from kata.coach.task import Task, next_task, recovered, task_of
from kata.coach.workspace import Workspace
from kata.course import Step
from kata.judge import catalog
from kata.judge.evidence import Evidence
from kata.judge.wording import notes
from kata.results import Finding
from kata.runner.job import Abandoned, Executor
from kata.runner.sandbox import Sandbox
from kata.submission import Submission

Kind = Literal["could not run", "given", "check", "own", "flaky", "bug"]


@dataclass(frozen=True)
class Obstacle:
    """A task, in words."""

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
    executor: Executor = Sandbox,
) -> Verdict:
    """Stop at the first task or, if `thorough`, judge every step reached."""
    progress = workspace.progress()
    steps = course.steps_through(progress.part)
    verdict = Verdict(steps, progress.furthest, notes=list(submission.notes))
    if submission.problem:
        return _could_not_run(verdict, Finding(submission.problem))
    bug_ids = [bug.id for bug in catalog.bugs_of(steps[progress.start - 1 :])]
    plan = catalog.Plan(workspace.rubric(), steps, bug_ids)
    try:
        with Evidence(submission, plan, executor) as evidence:
            if why := _why_python_stops(evidence):
                return _could_not_run(verdict, why)
            now = recovered(evidence, progress) if progress.recovered else progress
            task = next_task(evidence, now)
            reached = (
                len(steps) + 1 if task is None else task.step.number if task.step else 0
            )
            verdict.furthest = max(now.furthest, reached)
            verdict.obstacle = _in_words(task, evidence) if task else None
            verdict.unmet = {task.step.id} if task and task.step else set()
            for step in steps[: verdict.furthest - 1] if thorough else []:
                verdict.unmet |= {step.id} if task_of(step, evidence, now) else set()
            verdict.notes = notes.so_far(evidence)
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


def _why_python_stops(evidence: Evidence) -> Finding | None:
    opened, explain = evidence.opened(), notes.explainer(evidence)
    if opened.failure:
        return explain.failure(opened.failure)
    fatal = (
        p for p in opened.problems + evidence.own_tests().problems if p.stops_python
    )
    return next((notes.import_problem(problem, explain) for problem in fatal), None)


def _in_words(task: Task, evidence: Evidence) -> Obstacle:
    explain, step = notes.explainer(evidence), task.step
    if bug := task.bug:
        why = Finding(notes.why_missed(bug, evidence.hunt(bug)))
        return Obstacle("bug", why, bug.title, step, bug.hint)
    if task.flaky:
        return Obstacle("flaky", notes.flaky(task.flaky), task.flaky.name)
    if task.test is None:
        assert task.check
        return Obstacle(
            "check", explain.check(task.check), task.check.check.title, step
        )
    if step is None:
        return Obstacle("own", explain.test(task.test), task.test.name)
    finding = explain.given_test(task.test, step)
    if task.check:
        saw = f"{finding.text}\n" if task.test.failure.kind == "assertion" else ""
        cause = explain.check(task.check)
        finding = replace(cause, text=saw + cause.text, output=finding.output)
    return Obstacle("given", finding, task.test.name, step)

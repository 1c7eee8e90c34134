"""Where a student stands, worked out from the files as they are now."""

import contextlib
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from kata import course
from kata.coach.task import Task, advanced, next_task, recovered, task_of
from kata.coach.task_text import TaskText, problem_of
from kata.coach.workspace import Progress, Workspace
from kata.common.message import Message
from kata.course import Step
from kata.judge import catalog
from kata.judge.evidence import Evidence
from kata.judge.facts import BugRun, SuiteRun
from kata.judge.wording import notes
from kata.judge.wording.explain import Explainer
from kata.runner.job import Abandoned, Executor
from kata.runner.sandbox import Sandbox
from kata.submission import Submission


@dataclass(frozen=True)
class Verdict:
    submission: Submission
    plan: catalog.Plan
    progress: Progress
    task: Task
    problem: TaskText
    notes: list[Message]
    # None if the files could not be run.
    own_tests: SuiteRun | None = None
    given_passed: list[str] = field(default_factory=list)
    unmet: set[str] = field(default_factory=set)
    # The test that caught each bug, by the bug's title, as far as that is known.
    caught: dict[str, str] = field(default_factory=dict)

    @property
    def steps(self) -> list[Step]:
        return self.plan.steps

    @property
    def step(self) -> Step:
        """The step on the screen."""
        return course.step_numbered(self.progress.begun)

    @property
    def current(self) -> Step | None:
        """The first step that has never been done, or the last if that is undone."""
        ahead = (step for step in self.steps if step.number >= self.progress.furthest)
        return None if self.task.kind == "finished" else next(ahead, self.steps[-1])

    @property
    def awaits_review(self) -> bool:
        return (
            self.step.is_reviewed and self.progress.reviewed != self.submission.digest
        )

    @property
    def colour(self) -> str:
        if self.own_tests is None:
            return "could not run"
        return "red" if self.task.test else "green"

    def is_done(self, step: Step) -> bool:
        is_behind = step.number < self.progress.furthest and step != self.current
        return is_behind and self.own_tests is not None and step.id not in self.unmet


def examine(
    workspace: Workspace,
    submission: Submission,
    once_green: Collection[str] = (),
    *,
    thorough: bool = False,
    executor: Executor = Sandbox,
) -> Verdict:
    """Stop at the first task or, if `thorough`, judge every step reached."""
    progress = workspace.progress()
    plan = _plan(workspace, progress)
    why: Message | None = Message(submission.problem)
    try:
        if not submission.problem:
            with Evidence(submission, plan, executor) as evidence:
                if (why := _why_python_stops(evidence)) is None:
                    verdict = _verdict(evidence, progress, once_green, thorough)
                    is_news = verdict.progress != progress or progress.recovered
                    if is_news and workspace.root.is_dir():
                        with contextlib.suppress(OSError):  # It can be rebuilt.
                            workspace.save(verdict.progress)
                    return verdict
    except Abandoned as reason:
        why = Message(f"Your code was stopped: {reason}.")
    assert why
    return could_not_run(workspace, submission, why)


def could_not_run(
    workspace: Workspace, submission: Submission, why: Message
) -> Verdict:
    progress = workspace.progress()
    plan = _plan(workspace, progress)
    in_tests = any(why.file == s.name for s in submission.tests + submission.fixtures)
    task = Task(
        "mend test" if in_tests else "mend code", course.step_numbered(progress.begun)
    )
    problem = TaskText(
        [Message(why.text)], "mend that, and save.", why if why.line else None
    )
    return Verdict(submission, plan, progress, task, problem, submission.notes)


def begin_the_next_step(workspace: Workspace, verdict: Verdict) -> str:
    """Return why that cannot be done, if it cannot."""
    if verdict.task.kind == "finished":
        return "Every step is done."
    if verdict.task.kind == "refactor" and verdict.current:
        workspace.save(replace(verdict.progress, begun=verdict.current.number))
    elif verdict.awaits_review and verdict.colour == "green":
        workspace.save(replace(verdict.progress, reviewed=verdict.submission.digest))
    else:
        return "The next step comes once this one is done, and every test passes."
    return ""


def _plan(workspace: Workspace, progress: Progress) -> catalog.Plan:
    rubric, steps = workspace.rubric(), workspace.steps(progress.part, progress.skipped)
    bugs = catalog.bugs_of(step for step in steps if step.number >= progress.start)
    ids = [bug.id for bug in bugs if rubric.bugs.get(bug.id) != 0]
    return catalog.Plan(rubric, steps, ids, begun=progress.begun)


def _verdict(
    evidence: Evidence, progress: Progress, once_green: Collection[str], thorough: bool
) -> Verdict:
    through = evidence.plan.through
    progress = recovered(evidence, progress) if progress.recovered else progress
    task = next_task(evidence, progress, once_green)
    progress = advanced(progress, task)
    is_steps_own = task.check or task.bug or (task.test and not task.row)
    unmet = {task.step.id} if is_steps_own else set()
    if thorough:
        behind = through(progress.furthest - 1)
        unmet |= {step.id for step in behind if task_of(step, evidence, progress)}
    reached = through(task.step.number if task.test else progress.begun)
    given = [name for step in reached for name in evidence.given_tests(step).passed]
    problem = problem_of(task, evidence, progress.begun)
    catchers = {bug_run.id: bug_run.catcher for bug_run in evidence.so_far(BugRun)}
    caught = {b.title: catchers[b.id] for b in evidence.plan.bugs if catchers.get(b.id)}
    shown = [notes.smell(task.idle)] if task.idle else []
    others = [note for note in notes.so_far(evidence) if note not in shown]
    return Verdict(
        evidence.submission,
        evidence.plan,
        progress,
        task,
        problem,
        others,
        evidence.own_tests(),
        given,
        unmet,
        caught,
    )


def _why_python_stops(evidence: Evidence) -> Message | None:
    opened = evidence.opened()
    if opened.failure:
        return Explainer(evidence.outline).failure(opened.failure)
    for problem in opened.problems + evidence.own_tests().problems:
        if problem.stops_python:
            return notes.import_problem(problem, Explainer(evidence.outline))
    return None

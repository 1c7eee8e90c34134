"""Where a student stands, worked out from the files as they are now. It holds no wording."""

import contextlib
from dataclasses import dataclass, field, replace

from kata import course
from kata.coach.next_task import NO_PAST, Past, advanced, next_task, recovered
from kata.coach.step_status import task_of
from kata.coach.task import Task
from kata.coach.workspace import Progress, Workspace
from kata.common.message import Message
from kata.course import Step
from kata.judge import catalog
from kata.judge.advice import Advice, advice_on
from kata.judge.evidence import Evidence
from kata.judge.facts import (
    BugRun,
    Failure,
    ImportProblem,
    LineSearch,
    OldMistakeRun,
    SuiteRun,
)
from kata.judge.scoring import CheckResult
from kata.runner.job import Abandoned, Executor, Fact
from kata.runner.sandbox import Sandbox
from kata.submission import Submission

# It stands where a named bug has its title.
OWN_MISTAKE = "your own mistake"


@dataclass
class Verdict:
    submission: Submission
    plan: catalog.Plan
    progress: Progress
    task: Task
    # Why the files could not be run. The rest is then empty.
    obstacle: Message | Failure | ImportProblem | None = None
    own_tests: SuiteRun | None = None
    given_passed: list[str] = field(default_factory=list)
    # The ids of the steps that are known not to be done.
    unmet: set[str] = field(default_factory=set)
    # As far as the task needed them.
    checks: list[CheckResult] = field(default_factory=list)
    bug_runs: dict[str, BugRun] = field(default_factory=dict)
    # By the check that saw each old mistake.
    mistake_runs: dict[str, OldMistakeRun] = field(default_factory=dict)
    # What the witness saw of a missed bug: a call, with its right and its wrong result.
    bug_example: str = ""
    # What a closer look has found, after the first screen.
    line_search: LineSearch | None = None
    earlier_change: str = ""
    # On a failing test of a student who is on their own.
    pytests_report: list[str] = field(default_factory=list)
    # For the notes.
    import_problems: list[ImportProblem] = field(default_factory=list)
    asides: list[Fact] = field(default_factory=list)
    # On refactoring, once the step is done. The best comes first.
    advice: list[Advice] = field(default_factory=list)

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
        is_unreviewed = self.progress.reviewed != self.submission.digest
        return self.step.is_reviewed and is_unreviewed and self.colour == "green"

    @property
    def caught(self) -> dict[str, str]:
        """The test that caught each bug, by the bug's title, as far as that is known."""
        runs = [(bug, self.bug_runs.get(bug.id)) for bug in self.plan.bugs]
        catchers = {bug.title: run.catcher for bug, run in runs if run}
        for run in self.mistake_runs.values():
            catchers[OWN_MISTAKE] = run.catcher or catchers.get(OWN_MISTAKE, "")
        return {title: test for title, test in catchers.items() if test}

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
    past: Past = NO_PAST,
    *,
    thorough: bool = False,
    executor: Executor = Sandbox,
) -> Verdict:
    """Run the files, and decide on a task. If `thorough`, judge every step reached too."""
    if submission.problem:
        return could_not_run(workspace, submission, Message(submission.problem))
    progress = workspace.progress()
    try:
        with Evidence(submission, _plan(workspace, progress), executor) as evidence:
            if failure := evidence.import_failure():
                return could_not_run(workspace, submission, failure)
            for problem in evidence.import_problems():
                if problem.stops_python:
                    return could_not_run(
                        workspace, submission, problem, problem.place.file
                    )
            verdict = _decided(evidence, progress, past, thorough)
    except Abandoned as reason:
        why = Message(f"Your code was stopped: {reason}.")
        return could_not_run(workspace, submission, why)
    is_news = verdict.progress != progress or progress.recovered
    if is_news and workspace.root.is_dir():
        with contextlib.suppress(OSError):  # It can be rebuilt.
            workspace.save(verdict.progress)
    return verdict


def could_not_run(
    workspace: Workspace,
    submission: Submission,
    obstacle: Message | Failure | ImportProblem,
    file: str = "",
) -> Verdict:
    progress = workspace.progress()
    in_tests = any(file == s.name for s in submission.tests + submission.fixtures)
    task = Task(
        "mend test" if in_tests else "mend code", course.step_numbered(progress.begun)
    )
    return Verdict(submission, _plan(workspace, progress), progress, task, obstacle)


def begin_the_next_step(workspace: Workspace, verdict: Verdict) -> str:
    """Return why that cannot be done, if it cannot."""
    if verdict.task.kind == "finished":
        return "Every step is done."
    if verdict.task.kind == "refactor" and verdict.current:
        workspace.save(replace(verdict.progress, begun=verdict.current.number))
    elif verdict.awaits_review:
        workspace.save(replace(verdict.progress, reviewed=verdict.submission.digest))
    else:
        return "The next step comes once this one is done, and every test passes."
    return ""


def _plan(workspace: Workspace, progress: Progress) -> catalog.Plan:
    rubric, steps = workspace.rubric(), workspace.steps(progress.part, progress.skipped)
    bugs = catalog.bugs_of(step for step in steps if step.number >= progress.start)
    ids = [bug.id for bug in bugs if rubric.bugs.get(bug.id) != 0]
    return catalog.Plan(rubric, steps, ids, begun=progress.begun)


def _decided(
    evidence: Evidence, progress: Progress, past: Past, thorough: bool
) -> Verdict:
    plan = evidence.plan
    if progress.recovered:
        progress = recovered(evidence, progress)
    task = next_task(evidence, progress, past)
    progress = advanced(progress, task)
    verdict = Verdict(evidence.submission, plan, progress, task)
    if task.check or task.bug or task.mistake or (task.test and not task.diagnosis):
        verdict.unmet.add(task.step.id)
    if thorough:
        done = plan.through(progress.furthest - 1)
        verdict.unmet.update(s.id for s in done if task_of(s, evidence, progress))
    for step in plan.through(task.step.number if task.test else progress.begun):
        verdict.given_passed += evidence.given_tests(step).passed
    checks = plan.checks_in(plan.through(progress.begun))
    if task.test:
        checks = catalog.bearing_on(task.test.failure.reached, checks)
        is_plain = task.test.failure.kind not in ("limit", "memory", "exit")
        if is_plain and task.diagnosis and verdict.step.is_on_their_own:
            verdict.pytests_report = evidence.pytests_report(task.test)
    if task.bug:
        verdict.bug_example = evidence.witness(task.bug).story
    verdict.checks = list(map(evidence.check, checks))
    verdict.own_tests = evidence.own_tests()
    verdict.bug_runs = {run.id: run for run in evidence.so_far(BugRun)}
    verdict.mistake_runs = evidence.mistake_runs
    verdict.import_problems = evidence.import_problems()
    verdict.asides = evidence.asides()
    if task.is_done:
        verdict.advice = advice_on(evidence.submission)
    return verdict

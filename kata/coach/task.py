"""Choosing the one thing to do next. Given the same evidence, it chooses the same."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from kata.author import Bug
from kata.coach.workspace import Progress
from kata.course import Step
from kata.judge import catalog
from kata.judge.evidence import Evidence
from kata.judge.facts import FailedTest, FlakyTest
from kata.judge.scoring import CheckResult


@dataclass(frozen=True)
class Task:
    step: Step | None
    # A failed test, a failed check, or a given test with the check that explains it.
    test: FailedTest | None = None
    check: CheckResult | None = None
    flaky: FlakyTest | None = None
    bug: Bug | None = None


def next_task(evidence: Evidence, progress: Progress) -> Task | None:
    return next(filter(None, _in_order(evidence, progress)), None)


def task_of(step: Step, evidence: Evidence, progress: Progress) -> Task | None:
    """Return what keeps this step from being done."""
    return _in_code(step, evidence) or _missed_bug(step, evidence, progress)


def recovered(evidence: Evidence, progress: Progress) -> Progress:
    """With no record to go by, a failing test must not send the student back to 1."""
    steps = evidence.plan.steps
    ahead = (s for s in steps[progress.start - 1 :] if task_of(s, evidence, progress))
    return replace(progress, furthest=next((s.number for s in ahead), len(steps) + 1))


def _in_order(evidence: Evidence, progress: Progress) -> Iterator[Task | None]:
    """What is quick to find comes first, so that a red verdict comes early."""
    steps = evidence.plan.steps
    behind, ahead = steps[: progress.furthest - 1], steps[progress.furthest - 1 :]
    yield from (_in_code(step, evidence) for step in behind)
    yield from (Task(None, test) for test in evidence.own_tests().failed)
    yield from (_in_code(step, evidence) for step in ahead[:1])
    yield from (Task(None, flaky=test) for test in evidence.flaky_tests())
    yield from (task_of(step, evidence, progress) for step in steps)


def _in_code(step: Step, evidence: Evidence) -> Task | None:
    test, check = evidence.failed_given_test(step), _failed_check(step, evidence)
    if not test and not check:
        return None
    for waiver in evidence.plan.steps:
        if waiver.id == step.waived_by and not _failed_check(waiver, evidence):
            return None
    # A test says only what it saw, and a check may know why. A stub needs no why.
    kinds = {each.failure.kind for each in (test, check) if each and each.failure}
    if test and kinds & {"stub", "missing import"}:
        return Task(step, test)
    return Task(step, test, check)


def _failed_check(step: Step, evidence: Evidence) -> CheckResult | None:
    results = map(evidence.check, catalog.checks_of([step]))
    return next((result for result in results if result.status != "pass"), None)


def _missed_bug(step: Step, evidence: Evidence, progress: Progress) -> Task | None:
    for bug in catalog.bugs_of([step] if step.number >= progress.start else []):
        if not evidence.hunt(bug).catchers and evidence.is_plantable(bug):
            return Task(step, bug=bug)
    return None

"""Choosing the one thing to do next. Given the same evidence, it chooses the same."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from kata.author import Bug
from kata.coach.workspace import Progress
from kata.course import Step
from kata.judge import catalog
from kata.judge.diagnosis import diagnose
from kata.judge.evidence import Evidence
from kata.judge.facts import FailedTest, Failure, FlakyTest, Smell, TriedTest
from kata.judge.ruling import Ruling, ruling_on
from kata.judge.scoring import CheckResult

Kind = Literal[
    "mend code", "mend test", "check test", "write test", "refactor", "finished"
]


@dataclass(frozen=True)
class Task:
    kind: Kind
    step: Step
    # A failing test, which makes the screen red.
    test: FailedTest | None = None
    # A test of their own, failing or not, and the verdict on it.
    row: TriedTest | None = None
    ruling: Ruling | None = None
    check: CheckResult | None = None
    bug: Bug | None = None
    flaky: FlakyTest | None = None
    # A test of theirs that may be meant to notice that check or bug, but shows nothing.
    idle: Smell | None = None


def next_task(
    evidence: Evidence, progress: Progress, once_green: Collection[str]
) -> Task:
    """`once_green` names the tests of theirs that have passed at some time."""
    task = next(filter(None, _in_order(evidence, progress, once_green)))
    if task.kind == "write test" and task.check and task.check.status == "fail":
        for row in evidence.rows_reaching(about := task.check.check.about):
            if (ruling := ruling_on(row, [about])) and ruling.task:
                return replace(task, kind=ruling.task, row=row, ruling=ruling)
    names = [method.split(".")[-1].replace("__", "") for method in task.step.changes]
    wants_a_test = task.kind == "write test" and (task.check or task.bug)
    for smell in evidence.smells() if wants_a_test else []:
        if any(name in smell.calls for name in names):
            return replace(task, kind="mend test", idle=smell)
    return task


def advanced(progress: Progress, task: Task) -> Progress:
    number = task.step.number
    furthest = number + 1 if task.kind in ("refactor", "finished") else number
    return replace(
        progress,
        furthest=max(progress.furthest, furthest),
        begun=max(progress.begun, number),
    )


def task_of(step: Step, evidence: Evidence, progress: Progress) -> Task | None:
    """Return what keeps this step from being done."""
    task = _given(step, evidence) or _check(step, evidence)
    if task and not step.is_on_their_own:
        return task
    # Its checks and bugs take turns, in the order in which they are written.
    task = min(
        filter(None, [task, _bug(step, evidence, progress)]), key=_line, default=None
    )
    if task and step.is_reviewed and progress.reviewed != evidence.submission.digest:
        return Task("write test", step)
    return task


def _line(task: Task) -> int:
    item = task.check.check if task.check else task.bug
    assert item
    return item.run.__code__.co_firstlineno


def recovered(evidence: Evidence, progress: Progress) -> Progress:
    """With no record to go by, a failing test must not send the student back to 1."""
    steps = evidence.plan.steps
    later, last = [s for s in steps if s.number >= progress.start], steps[-1].number
    furthest = next(
        (s.number for s in later if task_of(s, evidence, progress)), last + 1
    )
    return replace(progress, furthest=furthest, begun=min(furthest, last))


def _in_order(
    evidence: Evidence, progress: Progress, once_green: Collection[str]
) -> Iterator[Task | None]:
    """Failing tests come first. They are also the quickest to find."""
    steps = evidence.plan.steps
    behind = evidence.plan.through(progress.furthest - 1)
    ahead = steps[len(behind) :]
    current = [step for step in ahead[:1] if _is_begun(step, evidence, progress)]
    for index, step in enumerate(behind):
        task = _given(step, evidence)
        # If an earlier step is broken, a test of their own may be nearer to the cause.
        if task and not any(_check(each, evidence) for each in behind[:index]):
            yield task
    for test in evidence.own_tests().failed:
        is_new = test.name not in once_green
        yield _on_their_test(test, evidence, is_new, behind + current, ahead[:1])
    yield from (_given(step, evidence) for step in behind + current)
    yield from (_check(s, evidence) for s in behind + current if not s.is_on_their_own)
    for flaky in evidence.flaky_tests():
        yield Task("mend test", (behind + current)[-1], flaky=flaky)
    for smell in evidence.smells():
        if smell.kind == "left a patch":
            yield Task("mend test", (behind + current)[-1], idle=smell)
    for index, step in enumerate(steps):
        if step in ahead and not _is_begun(step, evidence, progress):
            yield Task("refactor", steps[index - 1])
        yield task_of(step, evidence, progress)
    yield Task("finished", steps[-1])


def _on_their_test(
    test: FailedTest,
    evidence: Evidence,
    is_new: bool,
    begun: list[Step],
    following: list[Step],
) -> Task:
    found = diagnose(test, evidence, evidence.plan.checks_in(begun), not is_new)
    assert found.ruling.task
    # Only a test of what the next step asks for begins it.
    asks_for_more = not _methods_of(following).isdisjoint(found.row.reached)
    starts_a_step = asks_for_more and is_new and found.ruling.is_good_red
    step = following[0] if starts_a_step else begun[-1]
    return Task(
        found.ruling.task, step, test, found.row, found.ruling, idle=found.smell
    )


def _is_begun(step: Step, evidence: Evidence, progress: Progress) -> bool:
    if step.number <= progress.begun or evidence.given_tests(step).passed:
        return True
    if step.is_on_their_own:  # Its code may be there before they have looked at it.
        return not task_of(step, evidence, progress)
    new = _methods_of([step]) - _methods_of(evidence.plan.through(step.number - 1))
    return any(map(evidence.outline.is_written, new)) or bool(
        _own_design(step, evidence)
    )


def _given(step: Step, evidence: Evidence) -> Task | None:
    test = evidence.given_tests(step).failed
    if test is None or _own_design(step, evidence) or _is_waived(step, evidence):
        return None
    return Task("mend code", step, test)


def _check(step: Step, evidence: Evidence) -> Task | None:
    judged_as = _own_design(step, evidence)
    failed = _failed_checks(judged_as or step, evidence)
    graded = [result for result in failed if result.check.graded]
    # A helper that they do without is theirs to skip, once all else holds.
    used = [r for r in failed if r.failure and _got_into(r.failure, {r.check.about})]
    unmet = graded if judged_as else failed if graded else used
    if not unmet or _is_waived(step, evidence):
        return None
    check = unmet[0].check
    is_testable = {check.about, check.id}.isdisjoint((judged_as or step).untested)
    return Task("write test" if is_testable else "mend code", step, check=unmet[0])


def _bug(step: Step, evidence: Evidence, progress: Progress) -> Task | None:
    for bug in catalog.bugs_of([step] if step.number >= progress.start else []):
        is_missed = (
            bug.id in evidence.plan.bug_ids and not evidence.bug_run(bug).catcher
        )
        if is_missed and evidence.witness(bug).is_plantable:
            return Task("write test", step, bug=bug)
    return None


def _failed_checks(step: Step, evidence: Evidence) -> list[CheckResult]:
    results = map(evidence.check, evidence.plan.checks_in([step]))
    return [result for result in results if result.status != "pass"]


def _waiver(step: Step, evidence: Evidence) -> Step | None:
    return next((s for s in evidence.plan.steps if s.id == step.waived_by), None)


def _is_waived(step: Step, evidence: Evidence) -> bool:
    waiver = _waiver(step, evidence)
    return waiver is not None and not any(
        r.check.graded for r in _failed_checks(waiver, evidence)
    )


def _own_design(step: Step, evidence: Evidence) -> Step | None:
    """Return the step that judges this one, if they have gone there by another way."""
    waiver, test = _waiver(step, evidence), evidence.given_tests(step).failed
    if waiver and test and not _got_into(test.failure, _methods_of([step])):
        classes = tuple(f"{method.split('.')[0]}." for method in waiver.untested)
        tested = {
            name for name in evidence.own_tests().reached if name.startswith(classes)
        }
        is_begun = tested - {name for s in evidence.plan.steps for name in s.changes}
        if is_begun or all(map(evidence.outline.is_written, waiver.untested)):
            return waiver
    return None


def _got_into(failure: Failure, methods: set[str]) -> bool:
    return (
        failure.kind != "stub"
        and not failure.owner
        and not methods.isdisjoint(failure.reached)
    )


def _methods_of(steps: list[Step]) -> set[str]:
    return {check.about for check in catalog.checks_of(steps)}

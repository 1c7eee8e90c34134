"""Choosing the one thing to do next. Given the same evidence, it chooses the same."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from kata.author import Bug
from kata.coach.workspace import Progress
from kata.course import Step
from kata.judge import catalog
from kata.judge.evidence import Evidence
from kata.judge.facts import FailedTest, Failure, FlakyTest, Opinion, Smell
from kata.judge.scoring import CheckResult

Kind = Literal["mend code", "mend test", "write test", "refactor", "finished"]


@dataclass(frozen=True)
class Task:
    kind: Kind
    step: Step
    # A failing test, which makes the screen red. Only their own has an opinion.
    test: FailedTest | None = None
    opinion: Opinion | None = None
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
    if task.kind == "write test":
        names = {method.split(".")[1].replace("__", "") for method in task.step.changes}
        for smell in evidence.smells():
            if names & set(smell.mentions):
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
    return (
        _given(step, evidence)
        or _check(step, evidence)
        or _bug(step, evidence, progress)
    )


def recovered(evidence: Evidence, progress: Progress) -> Progress:
    """With no record to go by, a failing test must not send the student back to 1."""
    steps = evidence.plan.steps
    ahead = (s for s in steps[progress.start - 1 :] if task_of(s, evidence, progress))
    furthest = next((step.number for step in ahead), len(steps) + 1)
    return replace(progress, furthest=furthest, begun=min(furthest, len(steps)))


def _in_order(
    evidence: Evidence, progress: Progress, once_green: Collection[str]
) -> Iterator[Task | None]:
    """Failing tests come first. They are also the quickest to find."""
    steps = evidence.plan.steps
    behind, ahead = steps[: progress.furthest - 1], steps[progress.furthest - 1 :]
    current = [step for step in ahead[:1] if _is_begun(step, evidence, progress)]
    for index, step in enumerate(behind):
        task = _given(step, evidence)
        # If an earlier step is broken, a test of their own may be nearer to the cause.
        if task and not any(_check(each, evidence) for each in behind[:index]):
            yield task
    for test in evidence.own_tests().failed:
        opinion = evidence.second_opinion()
        begins_a_step = test.name not in once_green and is_good_red(test, opinion)
        step = (behind + (ahead[:1] if begins_a_step else current))[-1]
        yield Task(
            "mend test"
            if _is_tests_fault(test, opinion, step, evidence)
            else "mend code",
            step,
            test,
            opinion,
        )
    yield from (_given(step, evidence) for step in behind + current)
    yield from (_check(step, evidence) for step in behind + current)
    for flaky in evidence.flaky_tests():
        yield Task("mend test", (behind + current)[-1], flaky=flaky)
    for index, step in enumerate(steps):
        if step in ahead and not _is_begun(step, evidence, progress):
            yield Task("refactor", steps[index - 1])
        yield task_of(step, evidence, progress)
    yield Task("finished", steps[-1])


def is_good_red(test: FailedTest, opinion: Opinion) -> bool:
    """Whether the test fails for want of code."""
    if opinion.verdict in ("fails", "fails alike"):
        return False
    passes_on_the_solution = opinion.verdict != "none" and opinion.failure is None
    return passes_on_the_solution or test.failure.kind == "stub"


def _is_tests_fault(
    test: FailedTest, opinion: Opinion, step: Step, evidence: Evidence
) -> bool:
    failure = test.failure
    in_the_program = failure.chain and not evidence.outline.is_test_file(
        failure.chain[-1].file
    )
    if opinion.failure is None or (in_the_program and failure.error == "NameError"):
        return False
    if opinion.verdict == "fails alike":
        return True
    # It may pin a choice of their own, and fail only because their code is not there yet.
    if failure.kind == "assertion":
        checks = evidence.plan.checks_in(evidence.plan.steps[: step.number])
        return all(
            evidence.check(c).status != "fail"
            for c in checks
            if c.about in failure.visited
        )
    return failure.kind != "stub" and opinion.verdict == "fails"


def _is_begun(step: Step, evidence: Evidence, progress: Progress) -> bool:
    if step.number <= progress.begun or evidence.given_tests(step).passed:
        return True
    new = _methods_of([step]) - _methods_of(evidence.plan.steps[: step.number - 1])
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
    is_testable = unmet[0].check.about not in (judged_as or step).untested
    return Task("write test" if is_testable else "mend code", step, check=unmet[0])


def _bug(step: Step, evidence: Evidence, progress: Progress) -> Task | None:
    for bug in catalog.bugs_of([step] if step.number >= progress.start else []):
        is_missed = bug.id in evidence.plan.bug_ids and not evidence.hunt(bug).catchers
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
        return (
            waiver if all(map(evidence.outline.is_written, waiver.untested)) else None
        )
    return None


def _got_into(failure: Failure, methods: set[str]) -> bool:
    return failure.kind != "stub" and not methods.isdisjoint(failure.visited)


def _methods_of(steps: list[Step]) -> set[str]:
    return {check.about for check in catalog.checks_of(steps)}

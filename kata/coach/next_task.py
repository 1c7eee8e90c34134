"""Choosing the next task. Given the same evidence, it chooses the same."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from kata.coach.step_status import (
    failing_check,
    failing_given_test,
    is_begun,
    methods_of,
    task_of,
    untested_mistake,
)
from kata.coach.task import Task
from kata.coach.workspace import Progress
from kata.judge.conclusions import EXPECTS_A_MISTAKE, expects_a_mistake
from kata.judge.diagnosis import Diagnosis, diagnose
from kata.judge.evidence import Evidence
from kata.judge.old_mistake import OldMistake


@dataclass(frozen=True)
class Past:
    """What earlier saves have shown."""

    # The tests of theirs that have passed at some time.
    once_green: Collection[str] = ()
    mistakes: Sequence[OldMistake] = ()


NO_PAST = Past()


def next_task(evidence: Evidence, progress: Progress, past: Past) -> Task:
    task = next(filter(None, _in_order(evidence, progress, past)))
    if task.kind == "write test" and (task.check or task.bug or task.mistake):
        return _test_to_mend_instead(task, evidence) or task
    return task


def advanced(progress: Progress, task: Task) -> Progress:
    number = task.step.number
    furthest = number + 1 if task.is_done else number
    return replace(
        progress,
        furthest=max(progress.furthest, furthest),
        begun=max(progress.begun, number),
    )


def recovered(evidence: Evidence, progress: Progress) -> Progress:
    """With no record to go by, a failing test must not send the student back to 1."""
    for step in evidence.plan.steps:
        if step.number >= progress.start and task_of(step, evidence, progress):
            return replace(progress, furthest=step.number, begun=step.number)
    return replace(progress, furthest=step.number + 1, begun=step.number)


def _in_order(
    evidence: Evidence, progress: Progress, past: Past
) -> Iterator[Task | None]:
    """Failing tests come first. They are also the quickest to find."""
    steps = evidence.plan.steps
    done = evidence.plan.through(progress.furthest - 1)
    ahead = steps[len(done) :]
    begun = done + [step for step in ahead[:1] if is_begun(step, evidence, progress)]
    for index, step in enumerate(done):
        task = failing_given_test(step, evidence)
        # If an earlier step is broken, a test of their own may be nearer to the cause.
        if task and not any(failing_check(each, evidence) for each in done[:index]):
            yield task
    for test in evidence.own_tests().failed:
        has_passed = test.name in past.once_green
        diagnosis = diagnose(test, evidence, evidence.plan.checks_in(begun), has_passed)
        conclusion = diagnosis.conclusion
        # Only a new, good test of what the next step asks for begins that step.
        is_about_it = methods_of(ahead[:1]).intersection(diagnosis.tried.reached)
        begins_it = is_about_it and conclusion.is_good_red and not has_passed
        step = ahead[0] if begins_it else begun[-1]
        yield Task(conclusion.task, step, test, diagnosis, smell=diagnosis.smell)
    for step in begun:
        yield failing_given_test(step, evidence)
    for mistake in past.mistakes:
        yield untested_mistake(mistake, evidence)
    for step in begun:
        if not step.is_on_their_own:
            yield failing_check(step, evidence)
    for flaky in evidence.flaky_tests():
        yield Task("mend test", begun[-1], flaky=flaky)
    for smell in evidence.smells():
        if smell.kind == "left a patch":
            yield Task("mend test", begun[-1], smell=smell)
    for index, step in enumerate(steps):
        if step in ahead and not is_begun(step, evidence, progress):
            yield Task("refactor", steps[index - 1])
        yield task_of(step, evidence, progress)
    yield Task("finished", steps[-1])


def _test_to_mend_instead(task: Task, evidence: Evidence) -> Task | None:
    """They may have written the test already, and got it wrong."""
    if task.check and task.check.status == "fail":
        for tried in evidence.passing_tests_reaching(task.check.check.about):
            if expects_a_mistake(tried):
                diagnosis = Diagnosis(tried, EXPECTS_A_MISTAKE)
                return replace(task, kind="mend test", diagnosis=diagnosis)
    # A test calls `__str__` as `str`.
    names = [method.split(".")[-1].replace("__", "") for method in task.step.changes]
    for smell in evidence.smells():
        if any(name in smell.calls for name in names):
            return replace(task, kind="mend test", smell=smell)
    return None

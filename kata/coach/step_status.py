"""What keeps one step from being done, and whether the student has begun it."""

from kata.coach.task import Task
from kata.coach.workspace import Progress
from kata.common.text import class_of
from kata.course import Step
from kata.judge import catalog
from kata.judge.evidence import Evidence
from kata.judge.facts import Failure
from kata.judge.old_mistake import OldMistake
from kata.judge.scoring import CheckResult


def task_of(step: Step, evidence: Evidence, progress: Progress) -> Task | None:
    """Return None if the step is done."""
    task = failing_given_test(step, evidence) or failing_check(step, evidence)
    if task and not step.is_on_their_own:
        return task
    # Its checks and bugs take turns, in the order in which they are written.
    tasks = filter(None, [task, _missed_bug(step, evidence, progress)])
    task = min(tasks, key=_line_of, default=None)
    if task and step.is_reviewed and progress.reviewed != evidence.submission.digest:
        return Task("write test", step)
    return task


def is_begun(step: Step, evidence: Evidence, progress: Progress) -> bool:
    if step.number <= progress.begun or evidence.given_tests(step).passed:
        return True
    if step.is_on_their_own:  # Its code may be there before they have looked at it.
        return not task_of(step, evidence, progress)
    new = methods_of([step]) - methods_of(evidence.plan.through(step.number - 1))
    if any(map(evidence.outline.is_written, new)):
        return True
    return _is_their_own_design(step, evidence)


def failing_given_test(step: Step, evidence: Evidence) -> Task | None:
    test = evidence.given_tests(step).failed
    if not test or _is_their_own_design(step, evidence) or _is_waived(step, evidence):
        return None
    return Task("mend code", step, test)


def failing_check(step: Step, evidence: Evidence) -> Task | None:
    is_their_own = _is_their_own_design(step, evidence)
    judged = _waiving_step(step, evidence) if is_their_own else step
    assert judged
    unmet = _unmet_checks(judged, evidence)
    if is_their_own:
        unmet = [result for result in unmet if result.check.graded]
    elif not any(result.check.graded for result in unmet):
        # A helper that they do without is theirs to skip, once all else holds.
        unmet = [
            r for r in unmet if r.failure and _got_into(r.failure, {r.check.about})
        ]
    if not unmet or _is_waived(step, evidence):
        return None
    check = unmet[0].check
    is_testable = {check.about, check.id}.isdisjoint(judged.untested)
    return Task("write test" if is_testable else "mend code", step, check=unmet[0])


def untested_mistake(mistake: OldMistake, evidence: Evidence) -> Task | None:
    """Return a task if it is mended, and their tests pass when it is put back."""
    for step in evidence.plan.steps:
        for check in evidence.plan.checks_in([step]):
            is_mended = (
                check.id == mistake.check and evidence.check(check).status == "pass"
            )
            if is_mended and evidence.old_mistake_run(mistake).got_past:
                return Task("write test", step, mistake=mistake)
    return None


def methods_of(steps: list[Step]) -> set[str]:
    return {check.about for check in catalog.checks_of(steps)}


def _missed_bug(step: Step, evidence: Evidence, progress: Progress) -> Task | None:
    if step.number < progress.start:
        return None
    for bug in catalog.bugs_of([step]):
        is_missed = (
            bug.id in evidence.plan.bug_ids and not evidence.bug_run(bug).catcher
        )
        if is_missed and evidence.witness(bug).is_plantable:
            return Task("write test", step, bug=bug)
    return None


def _line_of(task: Task) -> int:
    item = task.check.check if task.check else task.bug
    assert item
    return item.run.__code__.co_firstlineno


def _unmet_checks(step: Step, evidence: Evidence) -> list[CheckResult]:
    results = map(evidence.check, evidence.plan.checks_in([step]))
    return [result for result in results if result.status != "pass"]


def _waiving_step(step: Step, evidence: Evidence) -> Step | None:
    """Return the later step whose checks complete this one too, if it is set."""
    return next((s for s in evidence.plan.steps if s.id == step.waived_by), None)


def _is_waived(step: Step, evidence: Evidence) -> bool:
    later = _waiving_step(step, evidence)
    if later is None:
        return False
    return not any(result.check.graded for result in _unmet_checks(later, evidence))


def _is_their_own_design(step: Step, evidence: Evidence) -> bool:
    """Whether they are on the way to that later step without this one's methods."""
    later = _waiving_step(step, evidence)
    test = evidence.given_tests(step).failed
    if not (later and test) or _got_into(test.failure, methods_of([step])):
        return False
    classes = tuple(f"{class_of(method)}." for method in later.untested)
    tested = {name for name in evidence.own_tests().reached if name.startswith(classes)}
    in_the_lessons = {name for each in evidence.plan.steps for name in each.changes}
    if tested - in_the_lessons:
        return True
    return all(map(evidence.outline.is_written, later.untested))


def _got_into(failure: Failure, methods: set[str]) -> bool:
    is_unwritten = failure.kind == "stub" or failure.owner
    return not (is_unwritten or methods.isdisjoint(failure.reached))

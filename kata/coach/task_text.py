"""A task in words: what was seen, whose line it is, and what to do."""

from dataclasses import dataclass, field, replace
from itertools import groupby

from kata import course
from kata.author import Bug
from kata.coach.task import Task
from kata.common.message import Message
from kata.judge import catalog, ruling
from kata.judge.diagnosis import Diagnosis
from kata.judge.evidence import Evidence
from kata.judge.facts import FailedTest, Failure, Place
from kata.judge.scoring import CheckResult
from kata.judge.wording import notes
from kata.judge.wording.explain import Explainer, at, trusted_by, what_happened
from kata.judge.wording.failing_test import explanation_of
from kata.war import sentences

_LONGEST_CHAIN = 4
_ON_THEIR_OWN = (
    "take the next test from your list. When you are done, ask for the review."
)


@dataclass
class TaskText:
    # Paragraphs. One with a line is followed by that line's code.
    seen: list[Message]
    next: str
    # The line that the evidence points to, and the method or check at issue.
    place: Message | None = None
    topics: list[str] = field(default_factory=list)
    # What the evidence shows to be the cause.
    cause: str = ""
    trusted: set[str] = field(default_factory=set)
    # For a missed bug: a call, with its right and its wrong result.
    example: str = ""
    # What a student who is on their own sees instead, until they ask for a hint.
    brief: "TaskText | None" = None


def problem_of(task: Task, evidence: Evidence, reached: int) -> TaskText:
    checks = evidence.plan.checks_in(evidence.plan.through(reached))
    if task.test:
        checks = catalog.bearing_on(task.test.failure.reached, checks)
    # A check that a later stub stops says nothing against the method that it is about.
    results = [
        r for r in map(evidence.check, checks) if {*_stubs_met(r)} <= {r.check.about}
    ]
    explain = Explainer(evidence.outline, trusted := trusted_by(results))
    missed = (
        [f"Your tests still pass when {task.bug.title} (a planted bug)."]
        if task.bug
        else []
    )
    if task.test:
        problem = _failing_test(task, task.test, results, explain)
    elif task.row and task.ruling and task.check and task.check.failure:
        seen = _told(
            task.ruling.sentence(task.row.name), what_happened(task.check.failure)
        )
        problem = TaskText(seen, task.ruling.next, _pointer(task.row.place))
    elif note := (task.idle and notes.smell(task.idle)) or (
        task.flaky and notes.flaky(task.flaky)
    ):
        problem = TaskText(_told(*missed, note.text), "mend that test.", note)
    elif task.check:
        problem = _failed_check(task, task.check, explain)
    elif task.bug and _is_untested(task.bug, task.step, evidence):
        file = task.step.test_file
        problem = TaskText(
            [],
            f"write a first test of `{task.bug.about}` in {file}, as the lesson shows.",
        )
    elif task.bug:
        bug_run, example = evidence.bug_run(task.bug), evidence.witness(task.bug).story
        how = (
            "strengthen a test or add one, so that it"
            if bug_run.callers
            else "write a test that"
        )
        seen = _told(*missed, notes.why_missed(task.bug, bug_run))
        problem = TaskText(seen, f"{how} would fail with that bug.", example=example)
    elif task.kind == "write test":
        problem = TaskText([], _ON_THEIR_OWN)
    else:
        problem = TaskText([], f"refactor, while it is green. {task.step.refactor}")
    if course.step_numbered(reached).is_on_their_own:
        problem.brief = _brief(task, evidence)
    return replace(problem, trusted=trusted)


def _is_untested(bug: Bug, step: course.Step, evidence: Evidence) -> bool:
    return step.is_on_their_own and bug.about not in evidence.own_tests().reached


def _brief(task: Task, evidence: Evidence) -> TaskText | None:
    if (
        task.test
        and task.row
        and task.test.failure.kind not in ("limit", "memory", "exit")
    ):
        lines = evidence.pytests_report(task.test)
        report = [Message("", output="\n".join(lines))]
        return TaskText(report, "read pytest's report, and decide.") if lines else None
    if task.row or task.idle:
        return None
    if task.check and task.step.is_reviewed:
        seen = _told(
            f"The review finds that this is not true yet. {task.check.check.title}"
        )
        return TaskText(
            seen, "work out a short game by hand that shows it, and test that."
        )
    if task.check and task.step.supplies:
        return TaskText([], f"make this true. {task.check.check.title}")
    return None


def _failing_test(
    task: Task, test: FailedTest, results: list[CheckResult], explain: Explainer
) -> TaskText:
    failure = test.failure
    diagnosis = None
    if task.row and task.ruling:
        diagnosis = Diagnosis(task.row, task.ruling, task.idle)
    blame = explanation_of(test, diagnosis, results, explain)
    seen = [explain.test(test)]
    if task.kind != "check test":
        seen += _told(_chain(failure, explain))
    if failure.output.strip():
        seen.append(Message("It printed:", output=failure.output))
    seen += _told(*blame.sentences, blame.cause)
    action = (task.ruling or ruling.GOOD).next
    return TaskText(seen, action, _pointer(blame.place), blame.topics, blame.cause)


def _failed_check(task: Task, result: CheckResult, explain: Explainer) -> TaskText:
    check, failure = result.check, result.failure
    assert failure
    topics = [check.id, check.about]
    is_set_aside = check.id not in [each.id for each in catalog.checks_of([task.step])]
    is_begun = explain.outline.is_written(check.about)
    if is_set_aside and not is_begun:
        return TaskText(_told(sentences.OWN_DESIGN), sentences.CARRY_ON, None, topics)
    if task.kind == "write test" and failure.kind == "stub" and not is_begun:
        action = f"write a test in {task.step.test_file}, and see it fail."
        return TaskText(
            [], f"{action} Nothing shows this yet: {check.title}", None, topics
        )
    place, why = explain.blame(failure, check.about)
    seen = _told(
        sentences.OWN_DESIGN if is_set_aside else "",
        f"But this is not true yet: {check.title}",
        what_happened(failure),
        _chain(failure, explain),
        why,
    )
    file = task.step.test_file
    action = f"write a test in {file} that shows it. See it fail, then mend the code."
    if task.kind != "write test":
        action = "mend the code. This part needs no test of yours."
    return TaskText(seen, action, _pointer(place), topics, why)


def _stubs_met(result: CheckResult) -> list[str]:
    failure = result.failure
    return (
        [p.function for p in failure.chain[-1:]]
        if failure and failure.kind == "stub"
        else []
    )


def _chain(failure: Failure, explain: Explainer) -> str:
    frames = [p for p in failure.chain if explain.is_in_the_program(p)]
    named = [f"{p.function} (line {p.line})" for p in frames if "<" not in p.function]
    calls = [call for call, _ in groupby(named)]
    if not calls or (len(calls) == 1 and failure.kind in ("stub", "limit")):
        return ""
    if len(calls) > _LONGEST_CHAIN:
        calls[2:-2] = ["..."]
    return f"In {frames[-1].file}: {' > '.join(calls)}."


def _told(*texts: str) -> list[Message]:
    return [Message(text) for text in texts if text]


def _pointer(place: Place | None) -> Message | None:
    return at(place, "") if place else None

"""A verdict in words: what was seen, whose line it is, and what to do next."""

from dataclasses import dataclass, field, replace
from itertools import groupby

from kata.author import Bug
from kata.coach.refactoring import Refactoring
from kata.coach.task import Task
from kata.coach.verdict import Verdict
from kata.common.message import Message
from kata.judge import catalog
from kata.judge.facts import FailedTest, Failure, ImportProblem, Place
from kata.judge.old_mistake import OldMistake
from kata.judge.outline import Outline
from kata.judge.scoring import BugResult, CheckResult, rests_on_few_assertions
from kata.judge.wording import notes
from kata.judge.wording.explain import (
    Explainer,
    at,
    helpers_cleared_by,
    trusted_by,
    what_happened,
)
from kata.judge.wording.failing_test import explanation_of
from kata.war import sentences

_LONGEST_CHAIN = 4
# A test of their own has a diagnosis, which says what comes next.
_NEXT_FOR_A_GIVEN_TEST = "make it pass."
_MENDED = "Your tests still pass with the mistake that you just mended."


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


def in_full(verdict: Verdict) -> TaskText:
    task = verdict.task
    explain = explainer_of(verdict)
    if verdict.obstacle:
        why = _obstacle(verdict.obstacle, explain)
        return TaskText(
            _told(why.text), "mend that, and save.", why if why.line else None
        )
    missed = (
        f"Your tests still pass when {task.bug.title} (a planted bug)."
        if task.bug
        else ""
    )
    if task.mistake:
        missed = _MENDED
    if task.test:
        return _failing_test(verdict, task.test, explain)
    if task.diagnosis and task.check and task.check.failure:
        tried, conclusion = task.diagnosis.tried, task.diagnosis.conclusion
        seen = _told(conclusion.sentence(tried.name), what_happened(task.check.failure))
        return TaskText(seen, conclusion.next, _pointer(tried.place))
    if note := _note_on_a_test(task):
        return TaskText(_told(missed, note.text), "mend that test.", note)
    if task.check:
        return _failed_check(task, task.check, explain)
    if task.mistake:
        return _untested_mistake(verdict, task.mistake)
    if task.bug:
        return _missed_bug(verdict, task.bug, missed)
    if task.kind == "write test":
        return TaskText(
            [],
            "take the next test from your list. When you are done, ask for the review.",
        )
    return TaskText([], "go on when you are ready.")


def on_the_screen(verdict: Verdict, refactoring: Refactoring) -> TaskText:
    if verdict.task.is_done:
        return _advice(verdict, refactoring)
    return in_brief(verdict) or in_full(verdict)


def _advice(verdict: Verdict, refactoring: Refactoring) -> TaskText:
    aside = _told(verdict.task.step.when_done)
    if advice := refactoring.advice_in(verdict):
        action = f"refactor ({advice.rule.move}): {advice.found.do}"
        return TaskText([*aside, at(advice.found.place, advice.reason)], action)
    said = "The kata sees nothing to refactor."
    if verdict.advice:
        said = "There is no new advice on refactoring."
    return replace(in_full(verdict), seen=[*_told(said), *aside])


def in_brief(verdict: Verdict) -> TaskText | None:
    """Return what a student who is on their own sees instead, until they ask for a hint."""
    task = verdict.task
    if verdict.pytests_report:
        report = Message("", output="\n".join(verdict.pytests_report))
        return TaskText([report], "read pytest's report, and decide.")
    is_about_a_test = task.diagnosis or task.smell
    if is_about_a_test or not (task.check and verdict.step.is_on_their_own):
        return None
    title = task.check.check.title
    if task.step.is_reviewed:
        seen = _told(f"The review finds that this is not true yet. {title}")
        return TaskText(
            seen, "work out a short game by hand that shows it, and test that."
        )
    return TaskText([], f"make this true. {title}") if task.step.supplies else None


def notes_on(verdict: Verdict) -> list[str]:
    """Return what is worth telling beside the task."""
    if verdict.obstacle:
        return list(map(str, verdict.submission.notes))
    outline, plan = Outline(verdict.submission), verdict.plan
    found = notes.on_the_work(outline, verdict.import_problems, verdict.asides)
    graded = [bug for bug in plan.bugs if bug.id in plan.graded_bug_ids]
    if rests_on_few_assertions(
        [BugResult(b, verdict.bug_runs.get(b.id)) for b in graded]
    ):
        found.insert(0, Message(notes.FEW_ASSERTIONS))
    so_far = replace(plan.rubric, last_step=verdict.step.number)
    if further := notes.further_checks(so_far):
        found.insert(0, Message(further))
    told = _note_on_a_test(verdict.task)
    return list(dict.fromkeys(str(note) for note in found if note != told))


def explainer_of(verdict: Verdict) -> Explainer:
    results = _telling_checks(verdict)
    outline, search = Outline(verdict.submission), verdict.line_search
    return Explainer(outline, trusted_by(results), helpers_cleared_by(results), search)


def trusted_in(verdict: Verdict) -> set[str]:
    return trusted_by(_telling_checks(verdict))


def _telling_checks(verdict: Verdict) -> list[CheckResult]:
    """A check that a later stub stops says nothing against the method that it is about."""

    def met_another_stub(result: CheckResult) -> bool:
        stub = (
            result.failure.last_call
            if result.failure and result.failure.kind == "stub"
            else None
        )
        return stub is not None and stub.function != result.check.about

    return [result for result in verdict.checks if not met_another_stub(result)]


def _obstacle(
    obstacle: Message | Failure | ImportProblem, explain: Explainer
) -> Message:
    if isinstance(obstacle, Failure):
        return explain.failure(obstacle)
    if isinstance(obstacle, ImportProblem):
        return notes.import_problem(obstacle, explain)
    return obstacle


def _note_on_a_test(task: Task) -> Message | None:
    if task.smell:
        return notes.smell(task.smell)
    return notes.flaky(task.flaky) if task.flaky else None


def _failing_test(verdict: Verdict, test: FailedTest, explain: Explainer) -> TaskText:
    diagnosis, failure = verdict.task.diagnosis, test.failure
    found = explanation_of(test, diagnosis, _telling_checks(verdict), explain)
    seen = [explain.test(test)]
    if verdict.task.kind != "check test":
        seen += _told(_calls(failure, explain))
    if failure.output.strip():
        seen.append(Message("It printed:", output=failure.output))
    seen += _told(*found.sentences, found.cause or verdict.earlier_change)
    action = diagnosis.conclusion.next if diagnosis else _NEXT_FOR_A_GIVEN_TEST
    return TaskText(seen, action, _pointer(found.place), found.topics, found.cause)


def _failed_check(task: Task, result: CheckResult, explain: Explainer) -> TaskText:
    check, failure = result.check, result.failure
    assert failure
    topics = [check.id, check.about]
    file = task.step.test_file
    is_of_a_later_step = check.id not in [c.id for c in catalog.checks_of([task.step])]
    if not explain.outline.is_written(check.about):
        if is_of_a_later_step:
            return TaskText(
                _told(sentences.OWN_DESIGN), sentences.CARRY_ON, None, topics
            )
        if task.kind == "write test" and failure.kind == "stub":
            action = f"write a test in {file}, and see it fail."
            return TaskText(
                [], f"{action} Nothing shows this yet: {check.title}", None, topics
            )
    place, cause = explain.blame(failure, check.about)
    seen = _told(
        sentences.OWN_DESIGN if is_of_a_later_step else "",
        f"But this is not true yet: {check.title}",
        what_happened(failure),
        _calls(failure, explain),
        cause,
    )
    action = "mend the code. This part needs no test of yours."
    if task.kind == "write test":
        action = (
            f"write a test in {file} that shows it. See it fail, then mend the code."
        )
    return TaskText(seen, action, _pointer(place), topics, cause)


def _untested_mistake(verdict: Verdict, mistake: OldMistake) -> TaskText:
    lines = mistake.lines_as_they_were(verdict.submission)
    seen = Message(f"{_MENDED} We put it back, in a copy. You had:", output=lines)
    where = verdict.task.step.test_file
    return TaskText([seen], f"write a test in {where} that would have failed then.")


def _missed_bug(verdict: Verdict, bug: Bug, said: str) -> TaskText:
    step, run = verdict.task.step, verdict.bug_runs[bug.id]
    is_untested = verdict.own_tests and bug.about not in verdict.own_tests.reached
    if step.is_on_their_own and is_untested:
        return TaskText(
            [],
            f"write a first test of `{bug.about}` in {step.test_file}, as the lesson shows.",
        )
    how = (
        "strengthen a test or add one, so that it"
        if run.callers
        else "write a test that"
    )
    return TaskText(
        _told(said, notes.why_missed(bug, run)), f"{how} would fail with that bug."
    )


def _calls(failure: Failure, explain: Explainer) -> str:
    """Return the traceback, as far as it lies in their program, on one line."""
    frames = list(filter(explain.is_in_the_program, failure.chain))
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

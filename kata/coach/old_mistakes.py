"""Which of a student's own mistakes still wait for a test of theirs."""

from kata import course
from kata.coach.verdict import Verdict
from kata.judge.old_mistake import OldMistake
from kata.judge.outline import Outline
from kata.judge.wording.explain import what_happened

# A browser stores only a few megabytes.
_MOST_KEPT, _LONGEST_PROGRAM = 5, 50_000


def still_waiting(mistakes: list[OldMistake], verdict: Verdict) -> list[OldMistake]:
    """Return them as they are once this verdict has been seen."""
    waiting = {m.check: m for m in mistakes if not _is_settled(m, verdict)}
    if mistake := _only_our_check_saw(verdict):
        waiting[mistake.check] = mistake
    return list(waiting.values())[-_MOST_KEPT:]


def _is_settled(mistake: OldMistake, verdict: Verdict) -> bool:
    """It is caught, or cannot be put back, or they are watching a test of theirs fail on it."""
    task = verdict.task
    if task.test and task.diagnosis and task.kind == "mend code":
        return mistake.about in task.test.failure.reached
    run = verdict.mistake_runs.get(mistake.check)
    return run is not None and not run.got_past


def _only_our_check_saw(verdict: Verdict) -> OldMistake | None:
    task, result = verdict.task, verdict.task.check
    if task.kind == "mend code" or not (result and result.failure):
        return None
    check, failure = result.check, result.failure
    method = Outline(verdict.submission).find(check.about)
    if failure.kind == "stub" or not method or method.is_stub:
        return None
    texts = {source.module: source.text for source in verdict.submission.code}
    # A bug that came with a step is no mistake of theirs, and the step plants it back itself.
    if (
        method.source.text in course.supplied_text()
        or len(str(texts)) > _LONGEST_PROGRAM
    ):
        return None
    return OldMistake(
        check.id,
        check.about,
        failure.error,
        texts,
        failure.reached,
        what_happened(failure),
    )

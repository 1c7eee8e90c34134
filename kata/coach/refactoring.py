"""Which advice a student gets at green, and what has become of the last."""

from dataclasses import dataclass, field, replace
from typing import Self

from kata.coach.verdict import Verdict
from kata.judge.advice import Advice


@dataclass(frozen=True)
class Refactoring:
    # The latest step that was done, the digest of its files, and whether they have gone on.
    step: int = 0
    digest: str = ""
    has_moved_on: bool = True
    # The advice that it ended on, and how much there was of that topic.
    key: str = ""
    topic: str = ""
    amount: int = 0
    # Those files came of following the advice before it.
    was_followed: bool = False
    # The key on which each earlier step ended.
    passed_over: list[str] = field(default_factory=list)

    def after(self, verdict: Verdict, is_a_new_test: bool) -> Self:
        if not verdict.task.is_done:
            is_another_step = verdict.progress.begun != self.step
            has_moved_on = (
                is_a_new_test or is_another_step or bool(verdict.task.mistake)
            )
            return replace(self, has_moved_on=self.has_moved_on or has_moved_on)
        step, digest = verdict.task.step.number, verdict.submission.digest
        now = replace(self, step=step, digest=digest, has_moved_on=False)
        if step != self.step:
            now = replace(
                now, was_followed=False, passed_over=[*self.passed_over, self.key]
            )
        elif digest != self.digest:
            is_less = _amount_of(self.topic, verdict) < self.amount
            now = replace(now, was_followed=is_less)
        advice = now.advice_in(verdict)
        key, topic = (advice.key, advice.topic) if advice else ("", "")
        return replace(now, key=key, topic=topic, amount=_amount_of(topic, verdict))

    def advice_in(self, verdict: Verdict) -> Advice | None:
        """What they have passed over comes back once, when the part is finished."""
        is_the_end = verdict.task.kind == "finished"
        skipped = self.passed_over[-1:] if is_the_end else self.passed_over
        return next((each for each in verdict.advice if each.key not in skipped), None)

    def has_broken(self, verdict: Verdict) -> bool:
        is_changed = verdict.submission.digest != self.digest
        return is_changed and not (verdict.task.is_done or self.has_moved_on)


def _amount_of(topic: str, verdict: Verdict) -> int:
    return sum(each.found.amount for each in verdict.advice if each.topic == topic)

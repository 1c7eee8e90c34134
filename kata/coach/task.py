"""The one thing that a student should do next."""

from dataclasses import dataclass
from typing import Literal

from kata.author import Bug
from kata.course import Step
from kata.judge.diagnosis import Diagnosis
from kata.judge.facts import FailedTest, FlakyTest, Smell
from kata.judge.old_mistake import OldMistake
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
    # Of a test of their own, failing or not.
    diagnosis: Diagnosis | None = None
    check: CheckResult | None = None
    bug: Bug | None = None
    # One of their own, which they have mended, and which no test of theirs would notice.
    mistake: OldMistake | None = None
    flaky: FlakyTest | None = None
    # What is wrong with a test of theirs that is in the way.
    smell: Smell | None = None

    @property
    def is_done(self) -> bool:
        """Whether its step is."""
        return self.kind in ("refactor", "finished")

"""What the coach remembers from one save to the next. None of it is ever graded."""

import contextlib
import hashlib
import json
from dataclasses import asdict, dataclass, field, replace
from typing import Self

from kata.coach.task import is_good_red
from kata.coach.verdict import Verdict
from kata.coach.workspace import Workspace
from kata.results import FORMAT
from kata.storage import write_whole

FILE = ".kata/memory.json"


@dataclass(frozen=True)
class Memory:
    # Of the files at the last save, so that saving twice changes nothing.
    digest: str = ""
    # Their tests, by name: the step at which each first passed (0 if that is not known),
    # those that failed before that for want of code, and all that fail now.
    passed_at: dict[str, int] = field(default_factory=dict)
    failed_first: list[str] = field(default_factory=list)
    failing: list[str] = field(default_factory=list)
    # What the last change brought.
    mended: list[str] = field(default_factory=list)
    passed_at_once: list[str] = field(default_factory=list)
    new_red: list[str] = field(default_factory=list)
    # The title of the bug that they were asked to catch, and of the one just caught.
    hunted: str = ""
    caught: str = ""
    hints: dict[str, int] = field(default_factory=dict)
    steps_logged: int = 0
    logged: list[str] = field(default_factory=list)
    # There was none, so their tests are of unknown age.
    is_lost: bool = False

    @classmethod
    def of(cls, workspace: Workspace) -> Self:
        with contextlib.suppress(ValueError, TypeError, AttributeError):
            stored, empty = json.loads(workspace.text_of(FILE)), asdict(cls())
            known = {key: stored[key] for key in empty if key in stored}
            counts = [
                *known.get("passed_at", {}).values(),
                *known.get("hints", {}).values(),
            ]
            if all(type(known[key]) is type(empty[key]) for key in known) and all(
                type(n) is int for n in counts
            ):
                return cls(**known)
        return cls(is_lost=True, steps_logged=workspace.progress().furthest - 1)

    def save(self, workspace: Workspace) -> None:
        with contextlib.suppress(OSError):
            write_whole(
                workspace.root / FILE, json.dumps({"format": FORMAT} | asdict(self))
            )
            # The workspace's own .gitignore is the student's, and may lack the line.
            if not (ignore := workspace.records / ".gitignore").exists():
                write_whole(ignore, ".gitignore\nmemory.json\n")

    def after(self, verdict: Verdict) -> Self:
        digest = hashlib.sha256(repr(verdict.submission.hashes).encode()).hexdigest()
        task, own = verdict.task, verdict.own_tests
        hunted = task.bug.title if task.bug else ""
        if digest == self.digest or own is None:
            failing = [task.test.name] if task.test else []
            return replace(
                self,
                failing=sorted({*self.failing, *failing}),
                hunted=hunted or self.hunted,
            )
        failing = [test.name for test in [*own.failed, *filter(None, [task.test])]]
        new = [name for name in own.passed if name not in self.passed_at]
        reds = [
            test.name
            for index, test in enumerate(own.failed)
            if test.name not in self.passed_at and test.name not in self.failed_first
            if (
                task.kind == "mend code" and task.opinion
                if index == 0
                else test.failure.kind == "stub"
            )
        ]
        is_praised = task.test and task.opinion and is_good_red(task.test, task.opinion)
        step = 0 if self.is_lost else verdict.progress.begun
        at_once = [
            name
            for name in new
            if step and name not in self.failed_first + self.failing
        ]
        return replace(
            self,
            digest=digest,
            passed_at={
                name: self.passed_at.get(name, step)
                for name in [*own.passed, *failing]
                if name in own.passed or name in self.passed_at
            },
            failed_first=[
                name
                for name in self.failed_first + reds
                if name in own.passed + failing
            ],
            failing=sorted(set(failing)),
            mended=[
                name
                for name in self.failing
                if name in own.passed + verdict.given_passed
            ],
            passed_at_once=at_once,
            new_red=reds[:1] if is_praised else [],
            hunted=hunted if hunted or not task.test else self.hunted,
            caught=self.hunted if self.hunted in verdict.caught else "",
            is_lost=False,
        )

    def tally(self, step: int) -> tuple[int, int]:
        """Return how many of the step's new tests they saw fail first, and of how many."""
        new = [name for name, at in self.passed_at.items() if at == step]
        return sum(name in self.failed_first for name in new), len(new)

"""What the coach remembers from one save to the next. None of it is ever graded."""

import contextlib
import hashlib
import json
from dataclasses import asdict, dataclass, field, replace
from typing import Self

from kata import course
from kata.coach.verdict import Verdict
from kata.coach.workspace import Workspace
from kata.common.files import write_whole
from kata.common.formats import FORMAT

FILE = ".kata/memory.json"


@dataclass(frozen=True)
class Memory:
    # Of the files and the step at the last save, so that saving twice changes nothing.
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
    # What an earlier screen has explained, which need not be said again.
    explained: list[str] = field(default_factory=list)
    # The digests of the passing tests that need no more remark, and the latest remark.
    remarked: list[str] = field(default_factory=list)
    remark: str = ""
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
            memory = cls(**known)
            counts = [*memory.passed_at.values(), *memory.hints.values()]
            kinds = [(known[key], empty[key]) for key in known] + [
                (n, 0) for n in counts
            ]
            if all(type(value) is type(like) for value, like in kinds):
                return memory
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
        seen = verdict.submission.hashes, verdict.progress.begun
        digest = hashlib.sha256(repr(seen).encode()).hexdigest()
        task, own = verdict.task, verdict.own_tests
        hunted = task.bug.title if task.bug else ""
        failing = [task.test.name] if task.test else []
        if digest == self.digest or own is None:
            failing = sorted({*self.failing, *failing})
            return replace(self, failing=failing, hunted=hunted or self.hunted)
        failing += [test.name for test in own.failed]
        reds = (
            failing[:1] if task.test and task.ruling and task.ruling.is_good_red else []
        )
        reds = [
            name for name in reds if name not in [*self.passed_at, *self.failed_first]
        ]
        # On their own, there may be no correct program to try a red test on.
        is_alone = verdict.step.is_on_their_own and task.kind == "mend code"
        others = own.failed if is_alone else own.failed[1:]
        stubs = [t.name for t in others if is_alone or t.failure.kind == "stub"]
        step = 0 if self.is_lost else verdict.progress.begun
        passed_at = {
            n: self.passed_at[n] for n in own.passed + failing if n in self.passed_at
        }
        supplied = "".join(p.read_text("utf-8") for p in course.supplied().values())
        new = [
            n for n in own.passed if n not in passed_at and f"def {n}(" not in supplied
        ]
        seen_red = {*self.failed_first, *reds, *stubs} - (
            passed_at.keys() - {*self.failed_first}
        )
        told = {"bug"} if self.hunted else set()
        told |= {"at once"} if self.passed_at_once and not self.caught else set()
        return replace(
            self,
            digest=digest,
            passed_at=passed_at | dict.fromkeys(new, step),
            failed_first=sorted(seen_red & {*own.passed, *failing}),
            failing=sorted(set(failing)),
            mended=[n for n in self.failing if n in own.passed + verdict.given_passed],
            passed_at_once=[
                n for n in new if step and n not in [*seen_red, *self.failing]
            ],
            new_red=reds,
            hunted=hunted if hunted or not task.test else self.hunted,
            caught=self.hunted if self.hunted in verdict.caught else "",
            explained=sorted({*self.explained, *told}),
            remark="",
            is_lost=False,
        )

    def tally(self, step: int) -> tuple[int, int]:
        """Return how many of the step's new tests they saw fail first, and of how many."""
        new = [name for name, at in self.passed_at.items() if at == step]
        return sum(name in self.failed_first for name in new), len(new)

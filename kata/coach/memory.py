"""What the coach remembers from one save to the next. None of it is ever graded."""

import contextlib
import hashlib
import json
from dataclasses import asdict, dataclass, field, replace
from typing import Self

from kata import course
from kata.coach.next_task import Past
from kata.coach.old_mistakes import still_waiting
from kata.coach.refactoring import Refactoring
from kata.coach.verdict import OWN_MISTAKE, Verdict
from kata.coach.workspace import Workspace
from kata.common.files import write_whole
from kata.common.formats import DAMAGE, FORMAT, record_from
from kata.common.text import function_of
from kata.judge.facts import SuiteRun
from kata.judge.old_mistake import OldMistake

_FILE = ".kata/memory.json"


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
    # The step, if those are its first tests, and none of them was seen to fail.
    code_came_first_at: int = 0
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
    # Their tests are of unknown age: there was no memory, or they came with the workspace.
    is_lost: bool = False
    refactoring: Refactoring = field(default_factory=Refactoring)
    mistakes: list[OldMistake] = field(default_factory=list)

    @classmethod
    def of(cls, workspace: Workspace) -> Self:
        try:
            return record_from(cls, json.loads(workspace.text_of(_FILE)))
        except DAMAGE:
            return cls(is_lost=True, steps_logged=workspace.progress().furthest - 1)

    @property
    def past(self) -> Past:
        return Past(self.passed_at, self.mistakes)

    def save(self, workspace: Workspace) -> None:
        with contextlib.suppress(OSError):
            record = {"format": FORMAT} | asdict(self)
            write_whole(workspace.path_to_write(_FILE), json.dumps(record))

    def after(self, verdict: Verdict) -> Self:
        """Return the memory once this verdict has been seen."""
        test = verdict.task.diagnosis and verdict.task.test
        is_new = bool(test and test.name not in self.passed_at)
        refactoring = self.refactoring.after(verdict, is_a_new_test=is_new)
        now = self._with_renames_in(verdict)._with_the_tests_of(verdict)
        mistakes = still_waiting(self.mistakes, verdict)
        return replace(now, refactoring=refactoring, mistakes=mistakes)

    def _with_renames_in(self, verdict: Verdict) -> Self:
        """If as many passing tests have come as have gone, they were renamed."""
        own = verdict.own_tests
        if own is None or own.failed:
            return self
        gone = [name for name in self.passed_at if name not in own.passed]
        known = {*self.passed_at, *self.failing}
        new = [
            name for name in own.passed if not (name in known or _was_supplied(name))
        ]
        names = dict(zip(gone, new, strict=True)) if len(gone) == len(new) else {}
        return replace(
            self,
            passed_at={names.get(n, n): step for n, step in self.passed_at.items()},
            failed_first=[names.get(name, name) for name in self.failed_first],
        )

    def _with_the_tests_of(self, verdict: Verdict) -> Self:
        task, own = verdict.task, verdict.own_tests
        seen = verdict.submission.hashes, verdict.progress.begun
        digest = hashlib.sha256(repr(seen).encode()).hexdigest()
        hunted = task.bug.title if task.bug else ""
        if task.mistake:
            hunted = OWN_MISTAKE
        failing = {task.test.name} if task.test else set()
        if digest == self.digest or own is None:
            return replace(
                self,
                failing=sorted(failing.union(self.failing)),
                hunted=hunted or self.hunted,
            )
        new_red = []
        if task.diagnosis and task.diagnosis.conclusion.is_good_red:
            new_red = list(failing.difference(self.passed_at, self.failed_first))
        failing.update(test.name for test in own.failed)
        existing = failing.union(own.passed)
        passed_at = {
            name: at for name, at in self.passed_at.items() if name in existing
        }
        failed_first = {*self.failed_first, *new_red}
        failed_first |= _other_reds(verdict, own) - passed_at.keys()
        new = [name for name in own.passed if name not in passed_at]
        new = [name for name in new if not _was_supplied(name)]
        step = 0 if self.is_lost else verdict.progress.begun
        at_once = [name for name in new if name not in [*failed_first, *self.failing]]
        passing = own.passed + verdict.given_passed
        now = replace(
            self,
            digest=digest,
            passed_at=passed_at | dict.fromkeys(new, step),
            failed_first=sorted(failed_first & existing),
            failing=sorted(failing),
            mended=[name for name in self.failing if name in passing],
            passed_at_once=[] if self.is_lost else at_once,
            new_red=new_red,
            hunted=self.hunted if task.test else hunted,
            caught=self.hunted if self.hunted in verdict.caught else "",
            explained=self._explained_by_now(),
            remark="",
            is_lost=False,
        )
        is_news = now.passed_at_once and f"at once {step}" not in now.explained
        saw_no_red = not (now.tally(step)[0] or now.failing)
        is_told = is_news and saw_no_red and task.kind != "mend test"
        return replace(now, code_came_first_at=step if is_told else 0)

    def _explained_by_now(self) -> list[str]:
        explained = set(self.explained)
        if self.hunted not in ("", OWN_MISTAKE):
            explained.add("bug")
        if self.code_came_first_at:
            explained.add(f"at once {self.code_came_first_at}")
        return sorted(explained)

    def tally(self, step: int) -> tuple[int, int]:
        """Return how many of the step's new tests they saw fail first, and of how many."""
        new = [name for name, at in self.passed_at.items() if at == step]
        return sum(name in self.failed_first for name in new), len(new)


def _other_reds(verdict: Verdict, own: SuiteRun) -> set[str]:
    """Return the tests that fail for want of code, though no diagnosis says so."""
    # On their own, there may be no correct program to try a red test on.
    if verdict.step.is_on_their_own and verdict.task.kind == "mend code":
        return {test.name for test in own.failed}
    return {test.name for test in own.failed[1:] if test.failure.kind == "stub"}


def _was_supplied(test: str) -> bool:
    return f"def {function_of(test)}(" in course.supplied_text()

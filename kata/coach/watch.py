"""The student's loop: judge the files, show the screen, and answer a key."""

import contextlib
from collections.abc import Callable

import click

from kata.coach import history, scaffold, screen
from kata.coach.closer_look import with_a_closer_look
from kata.coach.hints import next_hint
from kata.coach.keys import page
from kata.coach.lesson import lesson
from kata.coach.memory import Memory
from kata.coach.remark import with_a_remark
from kata.coach.verdict import Verdict, begin_the_next_step, examine
from kata.coach.why import BY_KEY, functions_called, why
from kata.coach.workspace import Workspace
from kata.common.errors import KataError
from kata.common.terminal import Row, busy, rows_of, say, show, tolerate_any_code_page

_MOST_TRIES = 3
_REMARK_LINES = 3


class Watch:
    def __init__(self, workspace: Workspace, has_keys: bool = False) -> None:
        self._workspace = workspace
        self._can_redraw = has_keys
        self._footer = screen.KEYS if has_keys else screen.COMMANDS
        self._verdict: Verdict | None = None

    def judge(self, messages: list[str] | None = None) -> int:
        """Return pytest's exit code: 0 once every step is done, and 1 until then."""
        tolerate_any_code_page()
        self._verdict = None
        try:
            self._verdict = self._judge_and_show(messages or [])
        except (KataError, OSError) as error:
            say(f"COULD NOT RUN\n{error}")
        return 0 if self._verdict and self._verdict.task.kind == "finished" else 1

    def press(self, key: str, wait_for_a_key: Callable[[], str]) -> None:
        """`wait_for_a_key` gives "" at a save, which closes whatever is being read."""
        if key == "q":
            raise KeyboardInterrupt
        verdict, workspace = self._verdict, self._workspace
        if verdict is None:
            return
        views: dict[str, Callable[[], list[Row]]] = {
            "h": lambda: next_hint(workspace, verdict),
            "w": lambda: why(verdict, how_to_open=BY_KEY),
            "o": lambda: why(verdict, functions_called("", verdict), BY_KEY),
            "l": lambda: lesson(verdict.step, verdict.plan.rubric),
        }
        if key not in views and key != "n":
            return
        while key in views:
            key = page(views[key](), wait_for_a_key)
        if key:
            click.clear()
            refusal = begin_the_next_step(workspace, verdict) if key == "n" else ""
            self.judge([refusal] if refusal else [])

    def _judge_and_show(self, messages: list[str]) -> Verdict:
        workspace, restored = self._workspace, []
        self._insist_on_the_folder()
        with contextlib.suppress(OSError):  # A read-only folder still gets its verdict.
            restored = scaffold.restore_steps(
                workspace, workspace.progress(), is_watching=True
            )
        messages += restored or scaffold.lately_restored(workspace)
        submission, memory = workspace.submission(), Memory.of(workspace)
        for _ in range(_MOST_TRIES):
            with busy("Running the tests and checks"):
                verdict = examine(workspace, submission, memory.past)
            self._insist_on_the_folder()
            judged, submission = submission, workspace.submission()
            if submission.originals == judged.originals:
                break
        else:
            raise KataError(
                "Your files kept changing while they were checked. Save once more."
            )
        memory = memory.after(verdict)
        if not self._can_redraw:
            verdict = with_a_closer_look(verdict)
        *rows, footer = screen.screen(verdict, memory, messages, self._footer)
        show(rows)
        if self._can_redraw and (closer := with_a_closer_look(verdict)) is not verdict:
            verdict, drawn = closer, rows
            *rows, footer = screen.screen(verdict, memory, messages, self._footer)
            if rows != drawn:
                click.clear()
                show(rows)
        if len(rows) + _REMARK_LINES < screen.HEIGHT:
            memory = with_a_remark(verdict, memory)
            show(rows_of(memory.remark, "yellow", hang=2) if memory.remark else [])
        show([footer])
        with contextlib.suppress(OSError):
            history.record(workspace, verdict, memory).save(workspace)
            scaffold.remember_own_files(workspace, verdict.task.is_done)
        return verdict

    def _insist_on_the_folder(self) -> None:
        """Writing anything now would make a new one, in the way of the one that comes back."""
        if not self._workspace.root.is_dir():
            raise KataError(
                f"The folder {self._workspace.root} is gone. If it comes back, the kata "
                "carries on. If you moved it, press q and run `kata start` there."
            )

"""Running jobs in the page's worker, which has no second process and no thread."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import CodeType
from typing import Any

from kata.course import Step
from kata.judge import catalog
from kata.judge.facts import CheckRun, GivenRun, SuiteRun
from kata.runner.in_process import InProcess
from kata.runner.job import Executor, Fact, Job, Run
from kata.submission import Submission

# Hears that the work goes on, and the student's line if a new one was reached.
Heartbeat = Callable[[str, int], None]


def executor(heartbeat: Heartbeat, reached: list[Step] | None = None) -> Executor:
    """Given the steps reached, a job stops once it has what a red verdict needs."""
    checks = catalog.checks_of(reached or [])

    def begin(stage: str, seconds: float) -> None:
        # A statement at the top of a file is a stage that begins after its line is told.
        if not stage.startswith("import"):
            heartbeat("", 0)

    def start(job: Job, submission: Submission) -> Run:
        is_red = False

        def is_enough(fact: Fact) -> bool:
            nonlocal is_red
            is_red |= isinstance(fact, SuiteRun | GivenRun) and bool(fact.failed)
            if isinstance(fact, GivenRun) and reached:
                return is_red and fact.id == reached[-1].id
            return isinstance(fact, CheckRun) and fact.id in [c.id for c in checks[-1:]]

        return InProcess(job, submission, is_enough, begin)

    return start


def report_new_lines(heartbeat: Heartbeat) -> None:
    """A hang inside C cannot be asked where it is, so each line is told before it first runs."""
    monitoring: Any = getattr(sys, "monitoring", None)
    if monitoring is None or monitoring.get_tool(tool := 4):
        return

    def on_start(code: CodeType, _: int) -> object:
        if os.path.dirname(code.co_filename) == os.getcwd():
            monitoring.set_local_events(tool, code, monitoring.events.LINE)
        return monitoring.DISABLE

    def on_line(code: CodeType, line: int) -> object:
        heartbeat(Path(code.co_filename).name, line)
        return monitoring.DISABLE

    monitoring.use_tool_id(tool, "kata")
    monitoring.register_callback(tool, monitoring.events.PY_START, on_start)
    monitoring.register_callback(tool, monitoring.events.LINE, on_line)
    monitoring.set_events(tool, monitoring.events.PY_START)

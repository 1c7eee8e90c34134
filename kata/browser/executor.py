"""Running jobs in the page's worker, which has no second process and no thread."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import CodeType
from typing import Any

from kata.course import Step
from kata.judge import catalog
from kata.judge.facts import CheckRun, FailedTest, GivenRun, SuiteRun
from kata.runner.in_process import InProcess
from kata.runner.job import Executor, Fact

# Hears that the work goes on, and the student's line if a new one was reached.
Heartbeat = Callable[[str, int], None]


def executor(heartbeat: Heartbeat, reached: list[Step] | None = None) -> Executor:
    """Given the steps reached, a job stops once it has what a red verdict needs."""
    checks = catalog.checks_of(reached or [])

    def begin(stage: str, seconds: float) -> None:
        # A statement at the top of a file is a stage that begins after its line is told.
        if not stage.startswith("import"):
            heartbeat("", 0)

    failed: list[FailedTest] = []

    def is_enough(fact: Fact) -> bool:
        if isinstance(fact, SuiteRun):
            failed[:] = fact.failed[:1]
        if isinstance(fact, GivenRun) and reached:
            failed.extend(filter(None, [fact.failed]))
            return (
                bool(failed)
                and fact.id == [s.id for s in reached if not s.is_on_their_own][-1]
            )
        if not isinstance(fact, CheckRun):
            return False
        names = [name for test in failed for name in test.failure.reached]
        needed = (catalog.bearing_on(names, checks) or checks[:1]) if failed else checks
        return fact.id in [check.id for check in needed[-1:]]

    return lambda job, submission: InProcess(job, submission, is_enough, begin)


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

"""The executor that runs a job in a confined child process.

A job names each stage before it starts it. If the child dies or hangs there, the job is
run again with that stage marked as stopped, so the accident costs only that stage.
"""

import json
import os
import time
from collections.abc import Generator, Iterator
from dataclasses import replace

from kata.common import interrupts
from kata.runner.child import Child
from kata.runner.counter import LimitExceeded
from kata.runner.inside_child import BEGAN, ChildRequest, Confined, Ended
from kata.runner.job import Abandoned, Fact, Job, Run
from kata.runner.watchdog import Watchdog
from kata.submission import Submission

MAX_RESTARTS = 30
# From outside, as when memory runs out: a child can signal nobody.
_KILLED = (-9, -15)


class Sandbox(Run):
    def __init__(self, job: Job, submission: Submission) -> None:
        super().__init__()
        self._request = ChildRequest(job, submission, os.urandom(8).hex())
        self._abandoned = ""
        self._stream = self._read()
        self._child = Child.working_on(self._request)

    def close(self) -> None:
        self._stream.close()
        self._child.stop()

    def _next_fact(self) -> Fact | None:
        fact = next(self._stream, None)
        if fact is None and self._abandoned:
            raise Abandoned(self._abandoned)
        return fact

    def _read(self) -> Generator[Fact, None, None]:
        while not self._abandoned:
            has_waited = "waiting" in self._request.stopped.values()
            watchdog = Watchdog(self._child.pid, has_waited)
            self._stage = ""
            for fact in self._reported(watchdog):
                match fact:
                    case Confined(limits):
                        self.limits = limits
                    case Ended(is_out_of_memory=True):
                        watchdog.reason = "memory"
                    case Ended(""):
                        return
                    case Ended(our_traceback):
                        raise RuntimeError(our_traceback)
                    case _:
                        yield fact
            self._restart(watchdog)

    def _reported(self, watchdog: Watchdog) -> Iterator[Fact]:
        """Yield what the child reports, until it dies or passes a limit."""
        token = self._request.token.encode()
        began = BEGAN.encode()
        started = time.monotonic()
        pending, running = b"", True
        with self._child.channel.open("rb") as channel:
            while running:
                interrupts.check()
                running = self._child.is_running()
                *lines, pending = (pending + channel.read()).split(b"\n")
                reports = [line.partition(token)[2] for line in lines]
                stages = (each for each in reversed(reports) if each.startswith(began))
                if latest := next(stages, None):
                    self._stage, seconds = json.loads(latest.removeprefix(began))
                    watchdog.begin(seconds)
                yield from (Fact.decode(each) for each in reports if each[:1] == b"{")
                running = running and not watchdog.is_past_a_limit()
                if running:
                    # Looking costs time too, and a long job can bear a longer wait.
                    time.sleep(min(0.002 + (time.monotonic() - started) / 50, 0.02))

    def _restart(self, watchdog: Watchdog) -> None:
        stage = self._stage
        if not stage:
            raise RuntimeError(
                f"The judge's child did not start.\n{self._child.errors}"
            )
        was_killed = not watchdog.reason and self._child.exit_code in _KILLED
        self._child.stop()
        stopped = self._request.stopped
        why = watchdog.reason or "exit"
        if watchdog.job_is_too_long:
            self._abandoned = "it used up all the time allowed"
        elif was_killed:
            self._abandoned = "this machine killed its process"
        elif stage in stopped or len(stopped) == MAX_RESTARTS:
            self._abandoned = f"again and again it {LimitExceeded(why)}"
        else:
            self._request = replace(self._request, stopped=stopped | {stage: why})
            self._child = Child.working_on(self._request)

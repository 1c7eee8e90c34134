"""Starting a job in a child process, reading what it reports, and stopping it."""

import contextlib
import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Generator, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from kata import course
from kata.results import Json
from kata.runner.inside import Job, Order, child_environment, serve
from kata.runner.watchdog import Watchdog
from kata.submission import Submission

MAX_RESTARTS = 30
_POLL_SECONDS = 0.002
_SPAWN = (
    "import sys; sys.path.insert(0, sys.argv[1]); import kata; del sys.path[0]; "
    "from kata.runner.inside import serve_from_file; serve_from_file(sys.argv[2])"
)


class Abandoned(Exception):
    """The student's code kept stopping its process, or used up the job's time."""


def can_fork() -> bool:
    # A forked child keeps this process's hash seed, and results must not depend on it.
    # On macOS a fork is unsafe once system frameworks are loaded.
    return sys.platform == "linux" and not sys.flags.hash_randomization


class Child:
    """A job under way. Ask for its answers; leaving the `with` block stops it.

    A job names each piece of work before it starts it. If the process dies or hangs
    there, the job is run again with that piece marked as stopped, so it costs only that.
    """

    def __init__(self, job: Job, submission: Submission) -> None:
        self.limits: list[str] = []
        self._scratch = tempfile.TemporaryDirectory(
            prefix="kata-", ignore_cleanup_errors=True
        )
        home = Path(self._scratch.name).resolve()
        self._order = Order(job, submission, home, os.urandom(8).hex(), os.getpid())
        self._answers: dict[str, Any] = {}
        self._abandoned = ""
        self._reader = self._read()
        self._start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()
        self._reader.close()
        self._scratch.cleanup()

    def answer(self, key: str) -> Any:
        """Wait for the job's answer under this key. None if it ends without one."""
        while key not in self._answers:
            event = next(self._reader, None)
            if event is None and self._abandoned:
                raise Abandoned(self._abandoned)
            if event is None:
                return None
            self._answers.setdefault(event["key"], event["value"])
        return self._answers[key]

    def _read(self) -> Generator[Json, None, None]:
        while not self._abandoned:
            for event in self._events():
                if "finished" in event:
                    return
                if "our_failure" in event:
                    raise RuntimeError(event["our_failure"])
                yield event
            self._restart()

    def _events(self) -> Iterator[Json]:
        self._piece = ""
        self._why_stopped = "ended the whole program"
        watchdog = Watchdog(self._pid)
        pending = b""
        with self._order.channel.open("rb") as channel:
            while True:
                running = self._is_running()
                *lines, pending = (pending + channel.read()).split(b"\n")
                for event in self._genuine(lines):
                    if "begin" in event:
                        self._piece = event["begin"]
                        watchdog.begin(event["seconds"])
                    elif "limits" in event:
                        self.limits = event["limits"]
                    else:
                        yield event
                if not running:
                    return
                if reason := watchdog.reason_to_stop():
                    self._why_stopped = reason
                    return
                if watchdog.job_is_too_long():
                    self._abandoned = "it used up all the time allowed"
                    return
                if not lines:
                    time.sleep(_POLL_SECONDS)

    def _genuine(self, lines: list[bytes]) -> Iterator[Json]:
        for line in lines:
            _, token, payload = line.partition(self._order.token.encode())
            if token:
                yield json.loads(payload)

    def _restart(self) -> None:
        self._stop()
        if not self._piece:
            errors = self._order.errors.read_text("utf-8", "replace")
            raise RuntimeError(f"The judge's child process did not start.\n{errors}")
        stopped = self._order.stopped
        if self._piece in stopped or len(stopped) == MAX_RESTARTS:
            self._abandoned = f"again and again it {self._why_stopped}"
        if not self._abandoned:
            stopped = stopped | {self._piece: self._why_stopped}
            self._order = replace(self._order, stopped=stopped)
            self._start()

    def _start(self) -> None:
        order = self._order
        order.work.mkdir(parents=True)
        order.channel.touch()
        order.errors.touch()
        self._spawned: subprocess.Popen[bytes] | None = None
        self._reaped = False
        if sys.platform != "win32" and can_fork():
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                self._pid = os.fork()
            if self._pid == 0:
                serve(order)
            return
        order_file = order.work.parent / "order.pickle"
        order_file.write_bytes(pickle.dumps(order))
        with order.errors.open("wb") as errors:
            self._spawned = subprocess.Popen(
                [sys.executable, "-P", "-c", _SPAWN, course.PACKAGE.parent, order_file],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                env=child_environment(order.work),
            )
        self._pid = self._spawned.pid

    def _is_running(self) -> bool:
        if self._spawned:
            return self._spawned.poll() is None
        if sys.platform != "win32" and not self._reaped:
            self._reaped = os.waitpid(self._pid, os.WNOHANG)[0] != 0
        return not self._reaped

    def _stop(self) -> None:
        if sys.platform != "win32":
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._pid, signal.SIGKILL)
        if self._spawned:
            self._spawned.kill()
            self._spawned.wait()
        elif sys.platform != "win32" and self._is_running():
            os.kill(self._pid, signal.SIGKILL)  # It has no group of its own yet.
            os.waitpid(self._pid, 0)
            self._reaped = True

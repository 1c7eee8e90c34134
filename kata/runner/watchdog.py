"""The backstop for hangs that the counter of operations cannot see, such as a loop inside C.

It goes by the processor time that a child has used, so a busy machine changes nothing.
"""

import time

from kata.runner.counter import Limit
from kata.runner.limits import JOB_SECONDS, MEMORY_BYTES

_LOOK_EVERY = 0.25
_IDLE_SECONDS = 4
# For code that wakes just often enough never to look idle.
_CLOCK_SECONDS = 240
_START_UP_SECONDS = 30


class Watchdog:
    def __init__(self, pid: int, has_waited_before: bool) -> None:
        self._pid = pid
        # Code that has waited for ever once will probably do so at every check.
        self._idle_seconds = 2 * _LOOK_EVERY if has_waited_before else _IDLE_SECONDS
        # The limit that the child has passed, once it has to be stopped.
        self.reason: Limit | None = None
        self._used = 0.0
        self._looked_at = time.monotonic()
        self.begin(_START_UP_SECONDS)
        self._is_starting = True

    def begin(self, seconds: float) -> None:
        """Allow a new stage this much processor time."""
        self._allowed, self._is_starting = seconds, False
        self._used_before: float | None = None
        self._began_at = self._busy_at = time.monotonic()

    @property
    def job_is_too_long(self) -> bool:
        return (
            self._used > JOB_SECONDS
            or self._looked_at - self._began_at > _CLOCK_SECONDS
        )

    def is_past_a_limit(self) -> bool:
        now = time.monotonic()
        if now - self._looked_at >= _LOOK_EVERY:
            self._looked_at = now
            self.reason = self.reason or self._reason_to_stop(now)
        return bool(self.reason) or self.job_is_too_long

    def _reason_to_stop(self, now: float) -> Limit | None:
        used, memory, is_asleep = self._usage()
        if used > self._used:
            self._busy_at = now
        self._used = max(used, self._used)
        if self._used_before is None:
            self._used_before = self._used
        if memory > 2 * MEMORY_BYTES:
            return "memory"
        if self._used - self._used_before > self._allowed:
            return "time"
        # One that is said to be running may only be waiting for a core, or for the disk.
        patience = self._idle_seconds * (1 if is_asleep else 2)
        if now - self._busy_at > patience and not self._is_starting:
            return "waiting"
        return None

    def _usage(self) -> tuple[float, int, bool]:
        import psutil  # Most jobs are over before the first look.

        try:
            process = psutil.Process(self._pid)
            # On Windows a virtual environment's python.exe is only a launcher.
            family = [process, *process.children()] if psutil.WINDOWS else [process]
            used = sum(sum(member.cpu_times()[:2]) for member in family)
            memory = sum(member.memory_info().rss for member in family)
            return used, memory, process.status() == "sleeping"
        except (psutil.Error, OSError):
            self._busy_at = time.monotonic()
            return self._used, 0, False

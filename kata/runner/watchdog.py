"""The backstop for hangs that the step counter cannot see, such as a loop inside C.

It goes by the processor time that a child has used, so a busy machine changes nothing.
"""

import time

from kata.runner.limits import JOB_SECONDS, MEMORY_BYTES

_LOOK_EVERY = 0.25
_IDLE_SECONDS = 4
# For code that wakes just often enough never to look idle.
_CLOCK_SECONDS = 120
_START_UP_SECONDS = 30


class Watchdog:
    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._used = 0.0
        self._looked_at = time.monotonic()
        self.begin(_START_UP_SECONDS)

    def begin(self, seconds: float) -> None:
        """Allow a new piece of work this much processor time."""
        self._allowed = seconds
        self._used_before: float | None = None
        self._began_at = self._busy_at = time.monotonic()

    def job_is_too_long(self) -> bool:
        return self._used > JOB_SECONDS

    def reason_to_stop(self) -> str:
        now = time.monotonic()
        if now - self._looked_at < _LOOK_EVERY:
            return ""
        self._looked_at = now
        used, memory, waiting = self._usage()
        if used > self._used or not waiting:
            self._busy_at = now
        self._used = max(used, self._used)
        if self._used_before is None:
            self._used_before = self._used
        if memory > 2 * MEMORY_BYTES:
            return "used up too much memory"
        if self._used - self._used_before > self._allowed:
            return "never finished"
        starting = self._allowed == _START_UP_SECONDS
        idle = now - self._busy_at > _IDLE_SECONDS and not starting
        if idle or now - self._began_at > _CLOCK_SECONDS:
            return "waited for something that never came"
        return ""

    def _usage(self) -> tuple[float, int, bool]:
        import psutil  # Most jobs are over before the first look.

        try:
            process = psutil.Process(self._pid)
            # On Windows a virtual environment's python.exe is only a launcher.
            family = [process, *process.children()] if psutil.WINDOWS else [process]
            used = sum(sum(member.cpu_times()[:2]) for member in family)
            memory = sum(member.memory_info().rss for member in family)
            return used, memory, psutil.WINDOWS or process.status() == "sleeping"
        except (psutil.Error, OSError):
            return self._used, 0, False

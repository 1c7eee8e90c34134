"""One child process and its scratch folder: forked if that is safe, otherwise spawned."""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path

from kata import course
from kata.common import interrupts
from kata.runner import end_with_parent, inside_child, limits
from kata.runner.inside_child import ChildRequest

_SPAWN = (
    "import sys; sys.path.insert(0, sys.argv[1]); import kata; del sys.path[0]; "
    "from kata.runner.inside_child import wait_and_serve; wait_and_serve(sys.argv[2])"
)
_spares: list["Child"] = []


def can_fork() -> bool:
    # A forked child keeps this process's hash seed, and results must not depend on it.
    # On macOS a fork is unsafe once system frameworks are loaded.
    return sys.platform == "linux" and not sys.flags.hash_randomization


@contextlib.contextmanager
def kept_warm(count: int, warm_up: Callable[[], None]) -> Iterator[Callable[[], None]]:
    """Yield a function that gets the next `count` children ready before they are needed."""

    def get_ready() -> None:
        while not can_fork() and len(_spares) < count:
            _spares.append(Child(warm_up))

    if can_fork():
        warm_up()  # Every fork inherits this.
    try:
        yield get_ready
    finally:
        while _spares:
            _spares.pop().stop()


class Child:
    def __init__(self, warm_up: Callable[[], None] | None = None) -> None:
        self._scratch = tempfile.TemporaryDirectory(
            prefix="kata-", ignore_cleanup_errors=True
        )
        self._home = Path(self._scratch.name).resolve()
        self.channel = self._home / inside_child.CHANNEL
        self.channel.touch()
        (self._home / inside_child.WORK).mkdir()
        self.exit_code: int | None = None
        self._spawned = None if can_fork() else self._spawn(warm_up)
        if self._spawned:  # Otherwise it is forked once it has a request.
            self.pid = self._spawned.pid
            end_with_parent.hold(self._spawned)

    @classmethod
    def working_on(cls, request: ChildRequest) -> "Child":
        # A spare may have been killed, or its folder tidied away, while it waited.
        while _spares and not (_spares[0].is_running() and _spares[0].channel.exists()):
            _spares.pop(0).stop()
        child = _spares.pop(0) if _spares else cls()
        child._give(request)
        return child

    @property
    def errors(self) -> str:
        path = self._home / "errors"
        return path.read_text("utf-8", "replace") if self._spawned else ""

    def is_running(self) -> bool:
        if self._spawned:
            self.exit_code = self._spawned.poll()
        elif sys.platform != "win32" and self.exit_code is None:
            has_ended, status = os.waitpid(self.pid, os.WNOHANG)
            if has_ended:
                self.exit_code = os.waitstatus_to_exitcode(status)
        return self.exit_code is None

    def stop(self) -> None:
        with interrupts.deferred():
            if sys.platform != "win32" and self.exit_code is None:
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(self.pid, signal.SIGKILL)
                if not self._spawned:
                    os.kill(self.pid, signal.SIGKILL)  # It may have no group yet.
                    os.waitpid(self.pid, 0)
            if self._spawned:
                with self._spawned:
                    self._spawned.kill()
            self.exit_code = 0
            self._scratch.cleanup()

    def _give(self, request: ChildRequest) -> None:
        if self._spawned and self._spawned.stdin:
            (self._home / inside_child.REQUEST).write_bytes(pickle.dumps(request))
            with contextlib.suppress(OSError):  # Its death is noticed later.
                os.write(self._spawned.stdin.fileno(), b"\n")
        elif sys.platform != "win32":
            limits.can_restrict_files()
            # Until the child has left our terminal, Ctrl+C reaches it too.
            with interrupts.deferred(), warnings.catch_warnings(action="ignore"):
                parent, self.pid = os.getpid(), os.fork()
                if self.pid == 0:
                    end_with_parent.hold_on_as_forked(parent)
                    inside_child.serve(request, self._home)

    def _spawn(self, warm_up: Callable[[], None] | None) -> "subprocess.Popen[bytes]":
        (self._home / inside_child.WARM_UP).write_bytes(pickle.dumps(warm_up))
        with (self._home / "errors").open("wb") as errors:
            return subprocess.Popen(
                [sys.executable, "-P", "-c", _SPAWN, course.PACKAGE.parent, self._home],
                cwd=self._home,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                env=inside_child.child_environment(self._home / inside_child.WORK),
                # Either way, out of the reach of Ctrl+C.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )

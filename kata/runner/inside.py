"""The child's side: settle in, run the job, and report to the parent."""

import gc
import json
import os
import pickle
import signal
import sys
import tempfile
import traceback
import warnings
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NoReturn

from kata.runner import limits
from kata.runner.loader import Loader
from kata.runner.meter import Runaway
from kata.runner.surroundings import Surroundings
from kata.submission import Submission

_KEPT_VARIABLES = {
    "COMSPEC",
    "LANG",
    "LD_LIBRARY_PATH",
    "PATH",
    "PYTHONHOME",
    "PYTHONPATH",
    "PYTHONUSERBASE",
    "SYSTEMROOT",
    "WINDIR",
    # Python finds packages installed with `pip --user` through these.
    "APPDATA",
    "HOME",
    "USERPROFILE",
}


class Bench:
    """What a job works with: the student's program, and the line to the parent."""

    def __init__(self, order: "Order", send: Callable[..., None]) -> None:
        self._send = send
        self._stopped = order.stopped
        self.surroundings = Surroundings()
        self.loader = Loader(
            order.submission, order.work, self.surroundings, self.begin
        )

    def answer(self, key: str, value: Any) -> None:
        self._send(key=key, value=value)

    def begin(self, piece: str, seconds: float) -> None:
        """Name the work about to start. Raises if it stopped an earlier child."""
        self._send(begin=piece, seconds=seconds)
        if piece in self._stopped:
            raise Runaway(self._stopped[piece])


Job = Callable[[Bench], None]


@dataclass(frozen=True)
class Order:
    job: Job
    submission: Submission
    home: Path
    # Marks our own reports, so that nothing a student writes is taken for one.
    token: str
    parent: int
    stopped: dict[str, str] = field(default_factory=dict)

    @property
    def work(self) -> Path:
        return self.home / str(len(self.stopped)) / "work"

    @property
    def channel(self) -> Path:
        return self.work.parent / "events"

    @property
    def errors(self) -> Path:
        return self.work.parent / "errors"


def child_environment(work: Path) -> dict[str, str]:
    """Return an environment without the instructor's secrets or anyone's settings."""
    kept = {k: v for k, v in os.environ.items() if k.upper() in _KEPT_VARIABLES}
    temporary = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(work))
    return kept | temporary | {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}


def serve_from_file(path: str) -> NoReturn:
    serve(pickle.loads(Path(path).read_bytes()))


def serve(order: Order) -> NoReturn:
    exit_now = os._exit  # Students' code gets a tamer one.
    try:
        _run(order)
    finally:
        exit_now(0)


def _run(order: Order) -> None:
    gc.freeze()  # Otherwise each collection copies the pages shared with the parent.
    gc.set_threshold(20_000)  # Most jobs are then over before the first collection.
    gc.enable()
    _leave_the_parent(order.work)
    channel = os.open(order.channel, os.O_WRONLY | os.O_APPEND)
    token, write, dumps = order.token, os.write, json.dumps

    def send(**event: Any) -> None:
        write(channel, f"{token}{dumps(event, default=asdict)}\n".encode())

    try:
        send(limits=limits.confine(order.work, order.parent))
        order.job(Bench(order, send))
        send(finished=True)
    except Exception:
        send(our_failure=traceback.format_exc())


def _leave_the_parent(work: Path) -> None:
    nothing = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nothing, standard)
    if sys.platform == "linux":
        # A forked child holds the parent's files, such as the zip of a whole class.
        # They are pointed at nothing, not closed: old objects still own the numbers.
        for name in os.listdir("/proc/self/fd"):
            if int(name) != nothing:
                os.dup2(nothing, int(name))
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to handle.
    environment = child_environment(work)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = str(work)
    sys.path[:] = [path for path in sys.path if path not in ("", os.getcwd())]
    os.chdir(work)
    warnings.simplefilter("ignore")

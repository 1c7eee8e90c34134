"""The sandbox from inside: the child confines itself, runs the job, and reports."""

import contextlib
import gc
import json
import os
import pickle
import re
import shutil
import sys
import tempfile
import traceback
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from kata.runner import end_with_parent, limits
from kata.runner.counter import Limit, LimitExceeded
from kata.runner.job import Context, Fact, Job
from kata.submission import Submission

# In a child's scratch folder.
WORK, CHANNEL, REQUEST, WARM_UP = "work", "facts", "request.pickle", "warm-up.pickle"
BEGAN = "began "
# Python finds packages installed with `pip --user` through the last three.
_KEPT_VARIABLES = re.compile(
    "COMSPEC|LANG|(LD_LIBRARY_)?PATH|PYTHON(HOME|PATH|USERBASE)|SYSTEMROOT|WINDIR"
    "|APPDATA|HOME|USERPROFILE"
)


@dataclass(frozen=True)
class ChildRequest:
    job: Job
    submission: Submission
    # Marks our own reports, so that nothing a student writes is taken for one.
    token: str
    # Why each of these stages stopped an earlier child.
    stopped: dict[str, Limit] = field(default_factory=dict)


class Confined(Fact):
    limits: list[str]


class Ended(Fact):
    our_traceback: str = ""
    is_out_of_memory: bool = False


def child_environment(work: Path) -> dict[str, str]:
    """Return an environment without the instructor's secrets or anyone's settings."""
    kept = {k: v for k, v in os.environ.items() if _KEPT_VARIABLES.fullmatch(k.upper())}
    temporary = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(work))
    return kept | temporary | {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}


def wait_and_serve(folder: str) -> None:
    home = Path(folder)
    if warm_up := pickle.loads((home / WARM_UP).read_bytes()):
        warm_up()
    if sys.stdin.readline():  # There is none if the parent is gone.
        end_with_parent.hold_on_as_spawned()
        serve(pickle.loads((home / REQUEST).read_bytes()), home)
    os.chdir(home.parent)
    shutil.rmtree(home, ignore_errors=True)


def serve(request: ChildRequest, home: Path) -> NoReturn:
    exit_now = os._exit  # Students' code gets a tamer one.
    try:
        _run(request, home)
    finally:
        exit_now(0)


def _run(request: ChildRequest, home: Path) -> None:
    gc.freeze()  # Otherwise each collection copies the pages shared with the parent.
    gc.set_threshold(20_000)  # Most jobs are then over before the first collection.
    gc.enable()
    _leave_the_parent(home / WORK)
    channel, write = os.open(home / CHANNEL, os.O_WRONLY | os.O_APPEND), os.write

    def report(fact: Fact) -> None:
        write(channel, f"{request.token}{fact.encode()}\n".encode())

    def begin(stage: str, seconds: float) -> None:
        # There are thousands, and only the latest is ever read.
        said = f"[{json.dumps(stage)}, {seconds}]"
        write(channel, f"{request.token}{BEGAN}{said}\n".encode())
        if stage in request.stopped:
            raise LimitExceeded(request.stopped[stage])

    no_memory = f"{request.token}{Ended(is_out_of_memory=True).encode()}\n".encode()
    try:
        report(Confined(limits.confine(home / WORK)))
        request.job(Context(request.submission, home / WORK, report, begin))
        report(Ended())
    except MemoryError:
        write(channel, no_memory)
    except Exception:
        report(Ended(traceback.format_exc()))


def _folder_or_none() -> str | None:
    with contextlib.suppress(OSError):  # It may have been deleted.
        return os.getcwd()
    return None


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
    environment = child_environment(work)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = str(work)
    sys.path[:] = [path for path in sys.path if path not in ("", _folder_or_none())]
    os.chdir(work)
    warnings.simplefilter("ignore")

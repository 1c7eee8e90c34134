"""The limits on a student's code, and putting them in force. See docs/limits.md."""

import os
import site
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

from kata import course

if sys.platform == "linux":
    from kata.runner import linux

MEMORY_BYTES = 512 * 2**20
FILE_BYTES = 32 * 2**20
OUTPUT_BYTES = 4 * 2**20
JOB_SECONDS = 300

# An operation is one turn of a loop or one call of a function.
IMPORT_OPERATIONS = 500_000
CHECK_OPERATIONS = 200_000
TEST_OPERATIONS = 3_000_000
# What is in no `while` loop by then is more likely slow than endless, and gets these too.
SPARE_OPERATIONS = 5_000_000
SPARE_TEST_OPERATIONS = 120_000_000
CHECK_SECONDS = 3
TEST_SECONDS = 60

_OTHER_PROGRAMS = {
    "os.exec",
    "os.fork",
    "os.forkpty",
    "os.kill",
    "os.killpg",
    "os.posix_spawn",
    "os.spawn",
    "os.startfile",
    "os.system",
    "subprocess.Popen",
    "_winapi.CreateProcess",
}


def confine(work: Path) -> list[str]:
    """Limit this process for good, and return the names of the limits in force."""
    # Results call the limit on operations "steps".
    limits = ["steps", "time", "memory", "output", "processes"]
    if sys.platform == "linux":
        linux.share_one_heap()
        has_landlock = can_restrict_files()
    if sys.platform != "win32":
        if os.getsid(0) != os.getpid():  # A spawned child has its own.
            os.setsid()
        _set_resource_limits()
        limits.append("file size")
    if sys.platform == "linux":
        if has_landlock and linux.restrict_files(_libraries(), work):
            limits.append("files")
        if linux.forbid_sockets_and_processes():
            limits.append("network")
    sys.addaudithook(_refuse_other_programs)
    return limits


@cache  # A forked child inherits the answer.
def can_restrict_files() -> bool:
    scratch = Path(tempfile.gettempdir())
    return sys.platform == "linux" and linux.can_restrict_files(_libraries(), scratch)


def _set_resource_limits() -> None:
    if sys.platform == "win32":
        return
    import resource

    wanted = {
        resource.RLIMIT_FSIZE: FILE_BYTES,
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_CPU: JOB_SECONDS + 10,
    }
    if sys.platform == "linux":  # Elsewhere the watchdog minds the memory.
        pages = int(Path("/proc/self/statm").read_text().split()[0])
        wanted[resource.RLIMIT_AS] = pages * resource.getpagesize() + MEMORY_BYTES
    for kind, limit in wanted.items():
        _, hard = resource.getrlimit(kind)
        if hard == resource.RLIM_INFINITY or limit < hard:
            resource.setrlimit(kind, (limit, limit))


@cache
def _libraries() -> list[Path]:
    """What Python needs to read. The rest of `sys.path` may hold a class's work."""
    packages = [path for path in sys.path if path.endswith("-packages")]
    folders = [*site.getsitepackages(), *packages, os.path.dirname(os.__file__)]
    folders += [f"{sys.base_prefix}/lib", "/lib", "/lib64", "/usr/lib", "/usr/lib64"]
    folders += ["/etc/ld.so.cache", "/dev/urandom"]
    return [*map(Path, folders), course.PACKAGE, course.STEPS, course.SOLUTIONS]


def _refuse_other_programs(event: str, _: tuple[Any, ...]) -> None:
    if event in _OTHER_PROGRAMS:
        raise PermissionError("code run by the kata may not start or stop programs")

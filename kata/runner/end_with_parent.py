"""Having a child end with its parent, even if one is killed and the other hangs in C."""

import ctypes
import os
import struct
import subprocess
import sys
from functools import cache

_EXTENDED_LIMITS, _KILL_ON_CLOSE, _MAY_JOIN_A_JOB = 9, 0x2000, 0x0101


def hold_on_as_forked(parent: int) -> None:
    if sys.platform == "linux":
        from kata.runner import linux

        linux.die_with(parent)


def hold_on_as_spawned() -> None:
    """Standard input is a pipe from the parent. When it closes, a shell kills our group."""
    if os.name == "posix":
        os.posix_spawn("/bin/sh", ["sh", "-c", "read line; kill -9 0"], {})


def hold(child: subprocess.Popen[bytes]) -> None:
    """Windows has a job instead, whose members end when the last handle to it closes."""
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        process = kernel.OpenProcess(_MAY_JOIN_A_JOB, False, child.pid)
        kernel.AssignProcessToJobObject(_job(kernel), process)
        kernel.CloseHandle(process)


@cache
def _job(kernel: ctypes.CDLL) -> int:
    job = kernel.CreateJobObjectW(None, None)
    # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, whose third field holds the flags.
    limits = struct.pack("qqI", 0, 0, _KILL_ON_CLOSE)
    limits = limits.ljust(struct.calcsize("qqIPPIPII6Q4P"), b"\0")
    kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, len(limits))
    return job

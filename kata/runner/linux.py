"""What only the Linux kernel can enforce: Landlock for files, seccomp for the rest."""

import contextlib
import ctypes
import os
import signal
import struct
import sys
import threading
from pathlib import Path

assert sys.platform == "linux"

_libc = ctypes.CDLL(None, use_errno=True)
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38

_M_ARENA_MAX = -8

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _READ_FILE, _READ_FOLDER, _TRUNCATE = 1 << 1, 1 << 2, 1 << 3, 1 << 14
_RIGHTS_BY_VERSION = {1: 13, 2: 14}  # Later versions know at least 15.

# The audit number of each processor. Each system call has its number on them in that order.
_PROCESSORS = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
_REFUSED = {
    "socket, io_uring_setup": ([41, 425], [198, 425]),
    "execve, execveat, fork, vfork": ([59, 322, 57, 58], [221, 281]),
    "kill, tkill, pidfd_send_signal": ([62, 200, 424], [129, 130, 424]),
    "rt_sigqueueinfo, rt_tgsigqueueinfo": ([129, 297], [138, 240]),
    "ptrace, process_vm_writev, pidfd_getfd": ([101, 311, 438], [117, 271, 438]),
    # Landlock does not cover these ways to change a file.
    "truncate, the chmods": ([76, 90, 91, 268, 452], [45, 52, 53, 452]),
    "the chowns": ([92, 93, 94, 260], [54, 55]),
    "the utimes": ([132, 235, 261, 280], [88]),
    "the setxattrs": ([188, 189, 190, 463], [5, 6, 7, 463]),
    "the removexattrs": ([197, 198, 199, 466], [14, 15, 16, 466]),
}
_CLONE = 56, 220
_TGKILL = 234, 131
_PRLIMIT = 302, 261
_FCNTL = 72, 25
_IOCTL = 16, 29
_CLONE3, _CLONE_THREAD, _OTHER_ABI = 435, 0x10000, 0x40000000
# Each has the kernel signal a chosen process when a file is ready.
_SET_OWNER = [(_FCNTL, 8), (_FCNTL, 15), (_IOCTL, 0x8901), (_IOCTL, 0x8902)]
_LOAD, _IF_EQUAL, _IF_ANY_BIT, _RETURN = 0x20, 0x15, 0x45, 0x06
_ALLOW, _NOT_PERMITTED, _NOT_IMPLEMENTED = 0x7FFF0000, 0x50001, 0x50026


def die_with(parent: int) -> None:
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(1)


def share_one_heap() -> None:
    """Otherwise each thread reserves 64 MB, and a handful use up the limit on memory."""
    if hasattr(_libc, "mallopt"):
        _libc.mallopt(_M_ARENA_MAX, 1)


def can_restrict_files(readable: list[Path], writable: Path) -> bool:
    """Try it in a thread, since it cannot be undone.

    On some drives, such as Windows's under WSL, Landlock refuses even what it has allowed.
    """
    needed = [path for path in [*readable, writable] if os.access(path, os.R_OK)]
    works = []

    def try_it() -> None:
        with contextlib.suppress(OSError):
            if restrict_files(readable, writable):
                for path in needed:
                    os.close(os.open(path, os.O_RDONLY))
                works.append(True)

    trial = threading.Thread(target=try_it)
    trial.start()
    trial.join()
    return bool(works)


def restrict_files(readable: list[Path], writable: Path) -> bool:
    version = _libc.syscall(_CREATE_RULESET, None, ctypes.c_size_t(0), 1)
    if version < 1:
        return False
    everything = (1 << _RIGHTS_BY_VERSION.get(version, 15)) - 1
    ruleset = _libc.syscall(
        _CREATE_RULESET, struct.pack("Q", everything), ctypes.c_size_t(8), 0
    )
    rights = {
        path: _READ_FILE | (_READ_FOLDER if path.is_dir() else 0)
        for path in readable
        if path.exists()
    }
    rights[Path(os.devnull)] = (_READ_FILE | _WRITE_FILE | _TRUNCATE) & everything
    rights[writable] = everything
    for path, allowed in rights.items():
        handle = os.open(path, os.O_PATH)
        _libc.syscall(_ADD_RULE, ruleset, 1, struct.pack("=Qi", allowed, handle), 0)
        os.close(handle)
    _prctl(_PR_SET_NO_NEW_PRIVS, 1)
    restricted = _libc.syscall(_RESTRICT_SELF, ruleset, 0) == 0
    os.close(ruleset)
    return restricted


def forbid_sockets_and_processes() -> bool:
    machine = os.uname().machine
    if machine not in _PROCESSORS or sys.maxsize < 2**32:
        return False
    column = [*_PROCESSORS].index(machine)
    refuse, load_the_call = (_RETURN, 0, 0, _NOT_PERMITTED), (_LOAD, 0, 0, 0)
    program = [(_LOAD, 0, 0, 4), (_IF_EQUAL, 1, 0, _PROCESSORS[machine]), refuse]
    program += [load_the_call, (_IF_ANY_BIT, 0, 1, _OTHER_ABI), refuse]
    for numbers in _REFUSED.values():
        for number in numbers[column]:
            program += [(_IF_EQUAL, 0, 1, number), refuse]
    # A filter cannot read clone3's flags, and the C library falls back to clone when told
    # that clone3 does not exist.
    program += [(_IF_EQUAL, 0, 1, _CLONE3), (_RETURN, 0, 0, _NOT_IMPLEMENTED)]
    # A call, one of its arguments, and a test that jumps over the refusal if it is allowed.
    for call, argument, test in [
        (_CLONE, 0, (_IF_ANY_BIT, 1, 0, _CLONE_THREAD)),
        (_TGKILL, 0, (_IF_EQUAL, 1, 0, os.getpid())),
        (_PRLIMIT, 0, (_IF_EQUAL, 1, 0, 0)),
        *[(call, 1, (_IF_EQUAL, 0, 1, command)) for call, command in _SET_OWNER],
    ]:
        program += [load_the_call, (_IF_EQUAL, 0, 3, call[column])]
        program += [(_LOAD, 0, 0, 16 + 8 * argument), test, refuse]
    program += [(_RETURN, 0, 0, _ALLOW)]
    code = ctypes.create_string_buffer(
        b"".join(struct.pack("HBBI", *instruction) for instruction in program)
    )
    header = ctypes.create_string_buffer(
        struct.pack("HP", len(program), ctypes.addressof(code))
    )
    _prctl(_PR_SET_NO_NEW_PRIVS, 1)
    return _prctl(_PR_SET_SECCOMP, 2, ctypes.addressof(header)) == 0


def _prctl(option: int, first: int, second: int = 0) -> int:
    return _libc.prctl(option, *map(ctypes.c_ulong, (first, second, 0, 0)))

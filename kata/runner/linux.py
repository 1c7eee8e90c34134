"""What only the Linux kernel can enforce: Landlock for files, seccomp for the rest."""

import ctypes
import os
import signal
import struct
import sys
from pathlib import Path

assert sys.platform == "linux"

_libc = ctypes.CDLL(None, use_errno=True)
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _READ_FILE, _READ_FOLDER, _TRUNCATE = 1 << 1, 1 << 2, 1 << 3, 1 << 14
_RIGHTS_BY_VERSION = {1: 13, 2: 14}  # Later versions know at least 15.

# For each processor: its audit number, clone's number, and the calls to refuse:
# socket, execve, execveat, kill, ptrace, io_uring_setup, the chmods, and any forks.
_SYSTEM_CALLS = {
    "x86_64": (0xC000003E, 56, [41, 59, 322, 62, 101, 425, 90, 268, 452, 57, 58]),
    "aarch64": (0xC00000B7, 220, [198, 221, 281, 129, 117, 425, 53, 452]),
}
_CLONE3, _CLONE_THREAD = 435, 0x10000
_LOAD, _IF_EQUAL, _IF_ANY_BIT, _RETURN = 0x20, 0x15, 0x45, 0x06
_ALLOW, _NOT_PERMITTED, _NOT_IMPLEMENTED = 0x7FFF0000, 0x50001, 0x50026


def die_with(parent: int) -> None:
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(1)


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
    if os.uname().machine not in _SYSTEM_CALLS or sys.maxsize < 2**32:
        return False
    processor, clone, refused = _SYSTEM_CALLS[os.uname().machine]
    refuse = (_RETURN, 0, 0, _NOT_PERMITTED)
    program = [(_LOAD, 0, 0, 4), (_IF_EQUAL, 1, 0, processor), refuse, (_LOAD, 0, 0, 0)]
    for number in refused:
        program += [(_IF_EQUAL, 0, 1, number), refuse]
    # Threads stay possible. A filter cannot read clone3's flags, and the C library
    # falls back to clone when told that clone3 does not exist.
    program += [(_IF_EQUAL, 0, 1, _CLONE3), (_RETURN, 0, 0, _NOT_IMPLEMENTED)]
    program += [(_IF_EQUAL, 0, 3, clone), (_LOAD, 0, 0, 16)]
    program += [(_IF_ANY_BIT, 1, 0, _CLONE_THREAD), refuse, (_RETURN, 0, 0, _ALLOW)]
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

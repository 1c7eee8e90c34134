"""What has to happen before anything else in a process of ours."""

import os
import signal
import sys

from kata.common import interrupts


def fix_the_hash_seed() -> None:
    """Start this process again with a fixed seed, so that the judge may fork.

    The order of a set of strings depends on the seed, which a forked child inherits.
    """
    if sys.platform != "linux":
        return
    if os.environ.get("PYTHONHASHSEED") != "0":
        os.environ["PYTHONHASHSEED"] = "0"
        # While Python starts, Ctrl+C would print a traceback. So it waits.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        interrupts.check()
        os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])

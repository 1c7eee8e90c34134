"""The `kata` command."""

import os
import sys


def main() -> None:
    # The order of a set of strings depends on the hash seed, which a forked child
    # inherits. Starting again with a fixed one is far cheaper than spawning children.
    if hasattr(os, "fork") and os.environ.get("PYTHONHASHSEED") != "0":
        os.environ["PYTHONHASHSEED"] = "0"
        os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])

    from kata.cli import run

    sys.exit(run(sys.argv[1:]))


if __name__ == "__main__":
    main()

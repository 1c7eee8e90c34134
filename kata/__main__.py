"""The `kata` command."""

import os
import sys

# `python -m kata` puts this folder first, where a student's random.py would hide Python's.
if __name__ == "__main__" and sys.path[:1] == [os.getcwd()]:
    sys.path.append(sys.path.pop(0))

from kata.common import interrupts
from kata.common.hash_seed import fix_the_hash_seed


def main() -> None:
    try:
        with interrupts.deferred():
            fix_the_hash_seed()
            from kata.cli import run
        code = run(sys.argv[1:])
        interrupts.defer()
    except KeyboardInterrupt:
        code = interrupts.EXIT_CODE
    sys.exit(code)


if __name__ == "__main__":
    main()

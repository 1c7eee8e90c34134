"""The `kata` command."""

import sys

from kata import interrupts
from kata.startup import fix_the_hash_seed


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

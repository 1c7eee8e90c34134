"""Arguments in, exit code out."""

import importlib
import signal
import sys
import traceback

import click

from kata import __version__
from kata.common import interrupts
from kata.common.errors import KataError
from kata.common.formats import FORMAT
from kata.common.terminal import say_json, tolerate_any_code_page
from kata.common.text import printable

# Each module is imported only when one of its commands is called.
_MODULES = {
    "student": "start status hint why lesson next solution log submit",
    "check": "check",
    "mutate": "mutate",
    "instructor": "grade export",
    "mark": "mark",
    "ids": "ids",
    "playing": "play simulate",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return " ".join(_MODULES.values()).split()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module, names in _MODULES.items():
            if cmd_name in names.split():
                with interrupts.deferred():
                    defined = vars(importlib.import_module(f"kata.cli.{module}"))
                return defined.get(f"{cmd_name}_command") or defined[cmd_name]
        return None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="kata")
def kata() -> None:
    """Learn classes and test-driven development through the card game War."""


def run(arguments: list[str]) -> int:
    tolerate_any_code_page()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return kata.main(arguments, "kata", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
        return _failed(error.format_message(), arguments, shown=True)
    except KataError as error:
        return _failed(str(error), arguments)
    except (click.Abort, KeyboardInterrupt):
        print("Stopped.", file=sys.stderr)
        return interrupts.EXIT_CODE
    except OSError as error:
        return _failed(f"{error.strerror or error}: {error.filename or ''}", arguments)
    except Exception:
        traceback.print_exc()
        print("That is a fault in the kata, not in your files.", file=sys.stderr)
        return 1


def _failed(message: str, arguments: list[str], shown: bool = False) -> int:
    if not shown:
        print(printable(message), file=sys.stderr)
    if "--json" in arguments:
        say_json({"format": FORMAT, "error": message})
    return 2

"""Options that several commands share."""

import os
from pathlib import Path
from typing import Any

import click

from kata import course
from kata.rubric import FILE_NAME, Rubric, load_rubric
from kata.text import printable
from kata.workers import MOST_WORKERS, core_count


class CallersPath(click.ParamType[Path]):
    """A path as its caller meant it, even though tox runs us in the kata's own folder."""

    name = "path"

    def convert(self, value: Any, param: Any, ctx: Any) -> Path:
        return Path(os.path.realpath(callers_folder() / os.path.expanduser(value)))


def callers_folder() -> Path:
    if not os.environ.get("KATA_UNDER_TOX"):
        return Path.cwd()
    import psutil

    # tox changes folder only for its children, and not every shell sets PWD.
    # On Windows our own launchers stand between us and tox.
    for parent in psutil.Process().parents():
        if not parent.environ().get("KATA_UNDER_TOX"):
            return Path(parent.cwd())
    return Path.cwd()


def chosen_rubric(given: Path | None) -> Rubric:
    return load_rubric(rubric_file(given))


def rubric_file(given: Path | None) -> Path | None:
    """A rubric in the caller's folder counts, unless it lies among a student's files."""
    here = callers_folder()
    is_a_students = any(
        (here / n).exists() for n in (course.CODE_FILE, course.HANDOUT_FILE)
    )
    if not (given or is_a_students) and (here / FILE_NAME).is_file():
        given = here / FILE_NAME
        click.echo(printable(f"The rubric is {given}"), err=True)
    return given


PATH = CallersPath()
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
rubric = click.option(
    "--rubric", type=PATH, metavar="FILE", help="A rubric of your own."
)
workers = click.option(
    "--workers",
    type=click.IntRange(1, MOST_WORKERS),
    default=core_count,
    help="How many cores to use.  [default: all]",
)

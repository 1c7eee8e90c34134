"""Options that several commands share."""

import os
from pathlib import Path
from typing import Any

import click

from kata import course
from kata.coach.workspace import Workspace
from kata.common.errors import KataError
from kata.common.text import printable
from kata.common.workers import MOST_WORKERS, core_count
from kata.course.rubric import Rubric, load_rubric
from kata.course.rubric_keys import FILE_NAME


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


def rubric_here() -> Path | None:
    path = callers_folder() / FILE_NAME
    return path if path.is_file() else None


def rubric_file(given: Path | None) -> Path | None:
    """Return an instructor's rubric: the one named, or the one in the caller's folder."""
    path = given or rubric_here()
    if path and not given:
        if _is_among_a_students_files():
            raise KataError(
                f"{path} lies beside a {course.CODE_FILE}, so it may be a student's. If it "
                f"is yours, add --rubric {FILE_NAME}. If not, run this from another folder."
            )
        click.echo(printable(f"The rubric is {path}"), err=True)
    return path


def anyones_rubric(given: Path | None) -> Rubric:
    """Return the rubric for a command that students run too."""
    if given or not _is_among_a_students_files():
        return load_rubric(rubric_file(given))
    workspace = Workspace(callers_folder())
    if rubric_here() and not workspace.is_handout:
        said = (
            f"This uses the default rubric. For the one here, add --rubric {FILE_NAME}."
        )
        click.echo(said, err=True)
    return workspace.rubric()


def _is_among_a_students_files() -> bool:
    names = (course.CODE_FILE, course.HANDOUT_FILE)
    return any((callers_folder() / name).exists() for name in names)


PATH = CallersPath()
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
rubric = click.option(
    "--rubric", type=PATH, metavar="FILE", help="A rubric of your own."
)
milestone = click.option(
    "--milestone", metavar="NAME", help="One of the rubric's deadlines."
)
workers = click.option(
    "--workers",
    type=click.IntRange(1, MOST_WORKERS),
    default=core_count,
    help="How many cores to use.  [default: all]",
)

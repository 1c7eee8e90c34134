"""`kata grade` and `kata export`."""

import contextlib
from pathlib import Path
from typing import Any

import click

from kata.cli import options
from kata.coach.handout import export_handout
from kata.errors import KataError
from kata.grading.class_page import Summary
from kata.grading.classroom import Request, grade_class
from kata.grading.folder import ResultsFolder
from kata.grading.grade import Remark
from kata.grading.gradescope import autograder_zip
from kata.grading.run import Run, last_run, next_run
from kata.judge.rehearsal import rehearse
from kata.rubric import FILE_NAME, Rubric, load_rubric
from kata.storage import write_whole
from kata.terminal import busy, say, say_verbatim
from kata.text import counted, shorten

_MOST_LISTED = 15


@click.command()
@click.argument("path", type=options.PATH)
@click.option(
    "--out", type=options.PATH, metavar="DIR", required=True, help="For the results."
)
@options.rubric
@click.option(
    "--gradebook",
    type=options.PATH,
    metavar="FILE",
    help="Your platform's sheet, to make an import from.",
)
@click.option("--column", help="The gradebook's column, if that is not clear.")
@click.option("--replace", is_flag=True, help="Also fill cells that hold other grades.")
@click.option(
    "--confirm",
    multiple=True,
    metavar="WHO",
    help="Keep what the report asked about, for a student or for `all`.",
)
@click.option(
    "--mutmut/--no-mutmut",
    default=None,
    help="Add mutmut's figure and coverage. Slower.",
)
@options.workers
def grade(
    path: Path,
    out: Path,
    rubric: Path | None,
    column: str | None,
    mutmut: bool | None,
    **others: Any,
) -> None:
    """Grade a class: a platform's download, or a folder of students."""
    folder, summary = ResultsFolder(out), Summary()
    if last := last_run(folder, needs_rubric=not rubric):
        given = load_rubric(rubric) if rubric else None
        run, said = next_run(last, given, column, mutmut)
        summary.remarks += map(Remark, said)
    else:
        run = Run(load_rubric(options.rubric_file(rubric)), column, bool(mutmut))
    summary.remarks += [] if rubric else _on_the_rubric(run.rubric)
    request = Request(path, folder, run, last.rubric if last else None, **others)
    with busy("Grading") as progress:
        grade_class(request, summary, progress)
    _show(summary)


@click.group()
def export() -> None:
    """Make what a course needs: a handout, or an autograder."""


@export.command()
@click.argument("folder", type=options.PATH, required=False, metavar="[DIR]")
@options.rubric
@click.option(
    "--install-from", metavar="URL", help="Where students install the kata from."
)
def handout(folder: Path | None, rubric: Path | None, install_from: str | None) -> None:
    """Make the folder that students get. DIR is ./war-handout unless named."""
    folder = folder or options.callers_folder() / "war-handout"
    source = export_handout(
        folder, load_rubric(options.rubric_file(rubric)), install_from
    )
    say_verbatim(f"The handout is {folder}")
    say_verbatim(f"Its install line uses {source}")


@export.command()
@click.argument("file", type=options.PATH, required=False, metavar="[FILE]")
@options.rubric
@options.milestone
def gradescope(file: Path | None, rubric: Path | None, milestone: str | None) -> None:
    """Build an autograder zip. FILE is ./autograder.zip unless named."""
    file = file or options.callers_folder() / "autograder.zip"
    chosen = load_rubric(options.rubric_file(rubric)).for_milestone(milestone)
    for doubt in rehearse(chosen):
        say(doubt, "yellow")
    if file.exists():
        raise KataError(f"{file} is already there. Remove it, or name another file.")
    write_whole(file, autograder_zip(chosen))
    say_verbatim(f"The autograder is {file}")
    say(
        f"It grades {chosen.scope}. In Gradescope, set its points to {chosen.judged_total:g}."
    )
    if chosen.by_hand:
        say(f"Add a manually graded question for: {', '.join(chosen.by_hand)}.")


def _on_the_rubric(rubric: Rubric) -> list[Remark]:
    """Nobody named one, so say what may be a surprise."""
    file = rubric.file or options.callers_folder() / FILE_NAME
    with contextlib.suppress(KataError):  # It may be gone.
        if load_rubric(file).changes_since(rubric):
            said = (
                f"{file.name} now differs, and was not used. To use it, give --rubric."
            )
            return [Remark(said)]
    return [Remark("The rubric is the default one.")] * (rubric == load_rubric())


def _show(summary: Summary) -> None:
    grades = summary.grades
    unchanged = len(grades) - summary.graded_afresh
    say(
        f"{counted(len(grades), 'student')}: {summary.graded_afresh} graded, "
        f"{unchanged} unchanged since the last run.",
        "bold",
    )
    to_do = [f"{g.handin}: {g.attention[0]}" for g in summary.to_look_at]
    to_do += map(str, summary.chores)
    for heading, lines in [
        (f"Still to do: {len(to_do)}", to_do),
        ("Not graded", [f"{path} - {reason}" for path, reason in summary.left_out]),
        ("Also", list(map(str, summary.notices))),
    ]:
        if lines:
            say(f"\n{heading}", "bold")
        for line in lines[:_MOST_LISTED]:
            say(shorten(" ".join(line.split()), 400), indent=2, hang=2)
        if len(lines) > _MOST_LISTED:
            say(f"... and {len(lines) - _MOST_LISTED} more, in the report.", indent=2)
    say()
    for what, path in summary.files.items():
        say_verbatim(f"{what}: {path}")

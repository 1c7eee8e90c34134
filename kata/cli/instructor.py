"""`kata grade` and `kata export`."""

from pathlib import Path
from typing import Any

import click

from kata.cli import deadline, options
from kata.cli.run_summary import show_summary
from kata.coach.handout import export_handout
from kata.common.errors import KataError
from kata.common.files import write_whole
from kata.common.terminal import busy, say, say_verbatim
from kata.course.rubric import load_rubric
from kata.grading.autograder.packing import autograder_zip
from kata.grading.classroom import grade_class
from kata.grading.gradebook.opening import open_gradebook
from kata.grading.notice import Notice
from kata.grading.request import GradeRequest
from kata.grading.results.folder import ResultsFolder
from kata.grading.results.run import changes, insist_on_the_same_deadline, last_run
from kata.grading.summary import Summary
from kata.judge.rubric_trial import try_on_the_solution


@click.command()
@click.argument("path", type=options.PATH)
@click.option(
    "--out", type=options.PATH, metavar="DIR", required=True, help="For the results."
)
@options.rubric
@options.milestone
@click.option(
    "--gradebook",
    type=options.PATH,
    metavar="FILE",
    help="Your platform's sheet, to make an import from.",
)
@click.option("--column", help="The gradebook's column, if that is not clear.")
@click.option(
    "--roster",
    type=options.PATH,
    metavar="FILE",
    help="A git classroom's roster, which says whose each clone is.",
)
@click.option("--replace", is_flag=True, help="Also fill cells that hold other grades.")
@click.option(
    "--confirm",
    multiple=True,
    metavar="WHO",
    help="Answer yes to a question. The report says which word or student to name.",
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
    milestone: str | None,
    gradebook: Path | None,
    column: str | None,
    mutmut: bool | None,
    roster: Path | None,
    **others: Any,
) -> None:
    """Grade a class: a platform's download, or a folder of students."""
    if out == path or out.is_file():
        raise KataError(f"--out needs a folder of its own, which {out} is not.")
    folder = ResultsFolder(out)
    last = last_run(folder)
    term = deadline.rubric_of_the_term(rubric, last, folder)
    run = deadline.next_run(last, term.for_milestone(milestone), column, mutmut)
    deadline.read_the_roster(run, roster)
    summary = Summary(run.rubric.scope)
    if last:
        insist_on_the_same_deadline(last, term, run.rubric, folder)
        summary.notices += map(Notice, changes(last, run))
    if not term.file:
        summary.notices.append(Notice("The rubric is the default one."))
    book = open_gradebook(run, gradebook, column, term)
    request = GradeRequest(
        path, folder, run, last.rubric if last else None, book, **others
    )
    with busy("Grading") as progress:
        grade_class(request, summary, progress)
    show_summary(summary, request)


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
    if chosen.lacks_further_checks:
        raise KataError(
            f"{chosen.file} is a handout's rubric, which lacks the private checks. "
            "Name the instructor's own with --rubric."
        )
    for doubt in try_on_the_solution(chosen):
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

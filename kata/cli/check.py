"""`kata check`: one submission's grade, for a person to read."""

import time
from pathlib import Path

import click

from kata.cli import options
from kata.cli.score_sheet import score_sheet
from kata.coach.workspace import Workspace
from kata.common.files import write_whole
from kata.common.terminal import say_json, show
from kata.grading.autograder.junit import junit_xml
from kata.judge.report import judge
from kata.submission import read_submission

_TOO_LOW = 3


@click.command()
@click.argument("path", type=options.PATH, default=".")
@options.rubric
@options.milestone
@options.as_json
@click.option(
    "--junit", type=options.PATH, metavar="FILE", help="Also write JUnit XML."
)
@click.option(
    "--no-mutmut", is_flag=True, help="Skip the unweighted figures, for speed."
)
@click.option(
    "--fail-under", type=float, metavar="SCORE", help="Exit with 3 below this score."
)
def check(
    path: Path,
    rubric: Path | None,
    milestone: str | None,
    as_json: bool,
    junit: Path | None,
    no_mutmut: bool,
    fail_under: float | None,
) -> int:
    """Grade one folder or zip, with the score that `grade` would give."""
    term, here = options.anyones_rubric(rubric), Workspace(options.callers_folder())
    if here.exists() and not milestone:
        milestone = term.milestone_at(here.progress().begun)
    chosen = term.for_milestone(milestone)
    started = time.monotonic()
    report = judge(read_submission(path), chosen, figures=not no_mutmut)
    if junit:
        write_whole(junit, junit_xml(report, time.monotonic() - started))
    if as_json:
        say_json(report)
    else:
        show(score_sheet(report))
    if fail_under is None or report["score"] >= fail_under:
        return 0
    score = f"{report['score']:g} for {chosen.scope}"
    click.echo(f"The score of {score} is below {fail_under:g}.", err=True)
    return _TOO_LOW

"""Which rubric and which roster `kata grade` uses. It knows, or it asks."""

from dataclasses import replace
from pathlib import Path

from kata import __version__
from kata.cli import options
from kata.common.errors import KataError
from kata.course.rubric import Rubric, load_rubric
from kata.grading.intake.roster import read_roster
from kata.grading.results.folder import ResultsFolder
from kata.grading.results.run import GradingRun, how_to_regrade_as_before


def rubric_of_the_term(
    given: Path | None, last: GradingRun | None, folder: ResultsFolder
) -> Rubric:
    """The file is read afresh at each run, so that an edit counts."""
    if given or not last:
        return load_rubric(options.rubric_file(given))
    before, here = last.rubric.file, options.rubric_here()
    if before and before.is_file():
        if here and load_rubric(here) != load_rubric(before):
            raise KataError(
                f"{folder.root} was graded with {before}, and {here} differs from it. "
                "Name one with --rubric."
            )
        return load_rubric(before)
    if not here and last.lacks_private_checks:
        raise KataError(f"{folder.root} lacks its private checks. Give --rubric.")
    if not here and (before or last.rubric != load_rubric()):
        raise KataError(
            f"{folder.root} was graded with {before or 'a rubric'}, which is not to be "
            f"found. Name it with --rubric. {how_to_regrade_as_before(last, folder)}"
        )
    return load_rubric(options.rubric_file(None))


def next_run(
    last: GradingRun | None, rubric: Rubric, column: str | None, figures: bool | None
) -> GradingRun:
    """What is not given stays as it was in the last run."""
    run = replace(last or GradingRun(rubric), rubric=rubric, kata_version=__version__)
    run.lacks_private_checks = False
    run.column = column or (None if rubric.column else run.column)
    run.figures = run.figures if figures is None else figures
    return run


def read_the_roster(run: GradingRun, given: Path | None) -> None:
    """A remembered one is read again while it is there, so that an edit counts."""
    run.roster_file = given or run.roster_file
    if run.roster_file and (given or run.roster_file.is_file()):
        run.roster = read_roster(run.roster_file)

"""Which rubric and which column `kata grade` uses. It knows, or it asks."""

from dataclasses import replace
from pathlib import Path

from kata import __version__
from kata.cli import options
from kata.common.errors import KataError
from kata.course.rubric import Rubric, load_rubric
from kata.grading.gradebook.formats import columns_called, read_gradebook
from kata.grading.gradebook.people import Gradebook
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


def gradebook_for(
    run: GradingRun, path: Path, given: str | None, term: Rubric
) -> Gradebook:
    wanted = given or run.heading or run.column or run.rubric.column
    book = read_gradebook(path, wanted, is_one_of_several=len(term.milestones) > 1)
    if book.platform == "Moodle":  # Each assignment has a sheet of its own.
        return book
    headings = book.sheet.rows[book.rows[0]]
    if run.heading and book.column not in columns_called(run.heading, headings):
        raise KataError(
            f'This results folder fills "{run.heading}", not "{book.heading}". '
            "For another column, name another --out. If the first was a mistake, clear "
            "it in your gradebook, and copy your adjustments and marks to the new folder."
        )
    the_rubrics = run.rubric.column and columns_called(run.rubric.column, headings)
    if the_rubrics and book.column not in the_rubrics:
        raise KataError(
            f'The rubric gives {run.rubric.milestone} the column "{run.rubric.column}", '
            f'but this run would fill "{book.heading}". Put --milestone, --column or the '
            "rubric right. For another column than before, name another --out."
        )
    return book

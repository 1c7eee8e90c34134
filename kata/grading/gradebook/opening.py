"""Opening the gradebook at this run's column. The kata knows which that is, or it asks."""

from pathlib import Path

from kata.common.errors import KataError
from kata.course.rubric import Rubric
from kata.grading.gradebook.formats import columns_called, read_gradebook
from kata.grading.gradebook.people import Gradebook
from kata.grading.results.run import GradingRun


def open_gradebook(
    run: GradingRun, path: Path | None, column: str | None, term: Rubric
) -> Gradebook | None:
    """Note in `run` which file it is, and what it says of the column."""
    run.gradebook_file = path
    if path is None:
        return None
    wanted = column or run.heading or run.column or run.rubric.column
    book = read_gradebook(path, wanted, is_one_of_several=len(term.milestones) > 1)
    run.maximum, run.is_moodle = book.maximum, book.platform == "Moodle"
    if not run.is_moodle:  # There each assignment has a sheet of its own.
        _insist_on_the_column(book, run)
    return book


def _insist_on_the_column(book: Gradebook, run: GradingRun) -> None:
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

"""What `kata grade` was asked to do."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kata.course.rubric import Rubric
from kata.grading.gradebook.people import Gradebook
from kata.grading.results.folder import ResultsFolder
from kata.grading.results.run import GradingRun


@dataclass(frozen=True)
class GradeRequest:
    source: Path
    folder: ResultsFolder
    run: GradingRun
    last_rubric: Rubric | None
    # The instructor's sheet, and the file that it was read from.
    book: Gradebook | None
    gradebook: Path | None
    replace: bool
    confirm: Sequence[str]
    workers: int

    @property
    def own_files(self) -> list[Path | None]:
        """The instructor's, which may lie in the results folder under a name like ours."""
        return [self.gradebook, self.source]

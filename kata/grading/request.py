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
    # The download. With none, the work that the folder has kept is graded.
    source: Path | None
    folder: ResultsFolder
    run: GradingRun
    last_rubric: Rubric | None
    book: Gradebook | None
    replace: bool
    confirm: Sequence[str]
    workers: int

    @property
    def gradebook(self) -> Path | None:
        return self.run.gradebook_file

    @property
    def own_files(self) -> list[Path | None]:
        """The instructor's, which may lie in the results folder under a name like ours."""
        return [self.gradebook, self.source]

"""What a results folder was graded with. It is for one deadline, and one column."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from shlex import quote

from kata import __version__
from kata.common.errors import KataError
from kata.common.formats import Json, record_from
from kata.course.rubric import Rubric, restored
from kata.course.rubric_keys import FILE_NAME
from kata.grading.gradebook.cells import CellRecord
from kata.grading.gradebook.export import Export
from kata.grading.intake.roster import RosterRow
from kata.grading.results import migrations
from kata.grading.results.folder import (
    RESULTS,
    RUN_RECORD,
    ResultsFolder,
    made_by_a_newer_kata,
)
from kata.grading.results.shown import Origin


@dataclass
class GradingRun:
    rubric: Rubric
    column: str | None = None
    figures: bool = False
    kata_version: str = __version__
    # The file that says whose each clone is, and what it last held.
    roster_file: Path | None = None
    roster: list[RosterRow] = field(default_factory=list)
    # The column in which we have filled cells, and those cells by the gradebook's own ids.
    heading: str = ""
    cells: dict[str, CellRecord] = field(default_factory=dict)
    # The last export, and what it said of the column.
    gradebook_file: Path | None = None
    export: Export | None = None
    maximum: float | None = None
    is_moodle: bool = False
    # A hash of each download that has been graded.
    downloads: list[str] = field(default_factory=list)
    # The files of the last download that were nobody's, with why, and what to do about any.
    left_out: list[tuple[str, str]] = field(default_factory=list)
    chores: list[str] = field(default_factory=list)
    # A run has got as far as the grades.
    has_graded: bool = False
    # The last run asked whether the steps were right, so the next may change them.
    steps_are_doubted: bool = False
    # The folder had results but no record of its run, so no cell is recorded either.
    is_rebuilt: bool = False
    # Its rubric had some, but they were not stored.
    lacks_private_checks: bool = False

    def in_the_column(self, score: float) -> float:
        most = self.maximum or self.rubric.total
        value = round(score * most / self.rubric.total, 2)
        # Moodle skips a grade that is above the maximum.
        return min(value, most) if self.is_moodle else value

    def in_the_rubric(self, value: float) -> float:
        total = self.rubric.total
        return round(value * total / (self.maximum or total), 2)

    def score_of(self, origin: Origin) -> float:
        return round(origin.share * self.rubric.total, 2)

    def keep(self, folder: ResultsFolder) -> None:
        folder.write_record(RUN_RECORD, {"run": self})


def last_run(folder: ResultsFolder) -> GradingRun | None:
    def from_its_record(record: Json) -> GradingRun:
        if _numbers_in(record["run"]["kata_version"]) > _numbers_in(__version__):
            raise made_by_a_newer_kata(folder.root)
        return _run_from(migrations.todays_run(record))

    return folder.read_record(RUN_RECORD, from_its_record) or folder.read_record(
        RESULTS, lambda result: _run_from(migrations.run_record(folder, result))
    )


def _numbers_in(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def _run_from(record: Json) -> GradingRun:
    return record_from(GradingRun, record | {"rubric": restored(record["rubric"])})


def insist_on_the_same_deadline(
    last: GradingRun, term: Rubric, rubric: Rubric, folder: ResultsFolder
) -> None:
    """`rubric` is the part of `term` that this run is for."""
    before = last.rubric
    if last.steps_are_doubted and not last.cells:
        return  # We asked for the steps to be put right.
    said = (
        f"{folder.root} is for {before.scope}, and this run is for {rubric.scope}. "
        "For a new deadline, name another --out."
    )
    if before.milestone in term.milestones.keys() - {rubric.milestone}:
        flag = f"--milestone {quote(before.milestone)}"
        raise KataError(f"{said} To regrade this one, give {flag}")
    if before.marked_steps != rubric.marked_steps:
        if last.lacks_private_checks:
            raise KataError(f"{said} To regrade this one, name its own --rubric.")
        raise KataError(f"{said} {how_to_regrade_as_before(last, folder)}")


def how_to_regrade_as_before(last: GradingRun, folder: ResultsFolder) -> str:
    """Write out the rubric of the last run, and say how to use it."""
    with folder.locked():
        files = last.rubric.files().items()
        paths = {
            name: folder.write(f"last-rubric/{name}", text) for name, text in files
        }
    flags = f"--rubric {quote(str(paths[FILE_NAME]))}"
    without = "" if last.rubric.milestone else "leave out any --milestone, and "
    return f"To regrade this one as before, {without}give {flags}"


def changes(last: GradingRun, run: GradingRun) -> list[str]:
    said = []
    if keys := run.rubric.changes_since(last.rubric):
        said.append(f"The rubric has changed: {', '.join(keys)}.")
    if last.kata_version != run.kata_version:
        said.append(f"The kata has changed from {last.kata_version}: marks may move.")
    return said

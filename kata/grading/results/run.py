"""What a results folder was graded with. It is for one deadline, and one column."""

from dataclasses import asdict, dataclass, field
from shlex import quote

from kata import __version__
from kata.common.errors import KataError
from kata.common.formats import Json, record_from
from kata.course.rubric import Rubric, restored
from kata.course.rubric_keys import FILE_NAME
from kata.grading.results import migrations
from kata.grading.results.folder import RESULTS, RUN_RECORD, ResultsFolder


@dataclass
class GradingRun:
    rubric: Rubric
    column: str | None = None
    figures: bool = False
    kata_version: str = __version__
    # What each cell held when we last filled it, and what we wrote, by heading and id.
    cells: dict[str, list[float | None]] = field(default_factory=dict)
    # A hash of each download that has been graded.
    downloads: list[str] = field(default_factory=list)
    steps_are_confirmed: bool = False
    steps_are_doubted: bool = False
    # Its rubric had some, but they were not stored.
    lacks_private_checks: bool = False

    @property
    def heading(self) -> str:
        """That of the column in which we have filled cells."""
        return next(reversed(self.cells), "").rpartition(" ")[0]

    def keep(self, folder: ResultsFolder) -> None:
        folder.write_record(RUN_RECORD, {"run": asdict(self)})


def last_run(folder: ResultsFolder) -> GradingRun | None:
    run = folder.read_record(RUN_RECORD, lambda record: _run_from(record["run"]))
    return run or folder.read_record(
        RESULTS, lambda result: _run_from(migrations.run_record(folder, result))
    )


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

"""What a results folder was graded with, so that a regrade needs no flags."""

import html
import re
from dataclasses import asdict, dataclass, field, replace

from kata import __version__
from kata.errors import KataError
from kata.grading.folder import ResultsFolder
from kata.judge.catalog import is_private
from kata.results import Json
from kata.rubric import Rubric, restored

_RECORD = ".kata/run.json"


@dataclass(frozen=True)
class Run:
    rubric: Rubric
    column: str | None = None
    figures: bool = False
    kata_version: str = __version__
    # What each gradebook cell held when we last filled it, and what we wrote there.
    cells: dict[str, list[float | None]] = field(default_factory=dict)
    # There was no such record, so what we wrote last is the last result.
    is_migrated: bool = False

    def keep(self, folder: ResultsFolder) -> None:
        folder.write_record(_RECORD, {"run": asdict(replace(self, is_migrated=False))})


def last_run(folder: ResultsFolder, needs_rubric: bool) -> Run | None:
    def recorded(record: Json) -> Run:
        return Run(restored(record["run"].pop("rubric")), **record["run"])

    def migrated(result: Json) -> Run:
        if needs_rubric and any(map(is_private, result["checks"] + result["bugs"])):
            raise KataError(f"{folder.root} lacks its private checks. Give --rubric.")
        report = b"".join(page.read_bytes() for page in folder.root.glob("index.html"))
        said = html.unescape(report.decode(errors="replace"))
        column = re.search(r'<li>The grades are in the column "(.*?)"[.,]', said)
        run = Run(restored(result["rubric"]), column[1] if column else None)
        figures, version = bool(result["figures"]), result["kata_version"]
        return replace(run, figures=figures, kata_version=version, is_migrated=True)

    run = folder.read_record(_RECORD, recorded)
    return run or folder.read_record("feedback/*/result.json", migrated)


def next_run(
    last: Run, rubric: Rubric | None, column: str | None, figures: bool | None
) -> tuple[Run, list[str]]:
    """Fill in what was not given. Say what was taken over, and what has changed."""
    run = replace(last, rubric=rubric or last.rubric, kata_version=__version__)
    if run.rubric.last_step != last.rubric.last_step:  # That is another assignment.
        run = Run(run.rubric, None, run.figures)
    same = ["its rubric"] * (not rubric)
    same += [f'--column "{run.column}"'] * bool(run.column and not column)
    same += ["--mutmut"] * (run.figures and figures is None)
    said = [f"As in the last run: {', '.join(same)}."] * bool(same)
    if changes := run.rubric.changes_since(last.rubric):
        said.append(f"The rubric has changed: {', '.join(changes)}.")
    if last.kata_version != __version__:
        said.append(f"The kata has changed from {last.kata_version}: marks may move.")
    figures = run.figures if figures is None else figures
    return replace(run, column=column or run.column, figures=figures), said

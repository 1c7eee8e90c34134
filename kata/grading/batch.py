"""Judging every student on all cores, reusing the results that still hold."""

import gc
import hashlib
import platform
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from kata import course
from kata.common.formats import Json
from kata.common.text import digest_of, shorten
from kata.common.workers import in_parallel
from kata.course.rubric import Rubric
from kata.grading.copies.fingerprints import fingerprints_of
from kata.grading.entries.replacements import digest_of_replacements, submission_of
from kata.grading.pages.grouping import missed_bugs
from kata.grading.pages.history import History, history_in
from kata.grading.results.folder import ResultsFolder
from kata.grading.results.run import GradingRun
from kata.grading.results.shown import Origin
from kata.grading.step_fit import written_in
from kata.grading.student import Student
from kata.judge.report import judge
from kata.judge.report_types import ItemJson, ReportJson
from kata.judge.warm_up import warm_up
from kata.runner.child import can_fork
from kata.runner.compiling import compiled_ahead
from kata.submission import Submission


@dataclass
class Judged:
    """A little of one result, so that memory does not grow much with a class."""

    # The whole result is remembered under this.
    key: str
    is_fresh: bool
    # Without its checks and bugs.
    report: ReportJson
    earned: float
    # By their ids. Tests that catch nothing are not said to miss any bug.
    passed_checks: set[str]
    failed_checks: list[str]
    missed_bugs: list[str] | None
    # Whether each private check passes, by its id.
    private_checks: dict[str, bool]
    fingerprints: dict[str, Sequence[int]]
    history: History | None
    # The rest is about the files themselves.
    is_refused: bool = False
    lacks_tests: bool = False
    modules: list[str] = field(default_factory=list)
    written: list[str] = field(default_factory=list)
    unused: str = ""


class _Waiting(NamedTuple):
    key: str
    submission: Submission


def origin_of_this_run(run: GradingRun) -> Origin:
    kata = hashlib.sha256()
    for name, path in sorted(course.files_of_the_kata().items()):
        kata.update(name.encode() + path.read_bytes())
    return Origin(
        python=platform.python_version(),
        rubric=run.rubric.digest,
        kata=kata.hexdigest()[:32],
    )


def judge_all(
    students: list[Student],
    run: GradingRun,
    origin: Origin,
    folder: ResultsFolder,
    workers: int,
    progress: Callable[[int, int], None],
) -> dict[Student, Judged]:
    by_key: dict[str, list[Student]] = defaultdict(list)
    for student in students:
        # All that a result is made from, so that none can reach another's page.
        files = student.source.work.digest, digest_of_replacements(student)
        by_key[digest_of(ascii((origin, run.figures, files)).encode())].append(student)
    judged = {}
    for key in by_key:
        if key in folder.judged:
            judged[key] = folder.judged[key]
        elif (record := folder.remembered(key)) and not record["report"]["held_back"]:
            judged[key] = _in_brief(key, record, is_fresh=False)
    waiting = [key for key in by_key if key not in judged]

    def jobs() -> Iterator[_Waiting]:
        """Files are read only as they are needed."""
        return (_Waiting(key, submission_of(by_key[key][0])) for key in waiting)

    if waiting:
        _get_ready(run.rubric, len(waiting))
        grade = partial(_judge, run.rubric, run.figures)
        for job, record in in_parallel(grade, jobs(), min(workers, len(waiting))):
            record = record or _not_graded("its worker process died", run.rubric)
            folder.remember(job.key, record)
            judged[job.key] = _in_brief(job.key, record, is_fresh=True)
            progress(len(judged), len(by_key))
    folder.judged |= judged
    return {student: judged[key] for key in by_key for student in by_key[key]}


def whole_report(judged: Judged, folder: ResultsFolder) -> ReportJson:
    record = folder.remembered(judged.key)
    assert record
    return record["report"]


def earned_in(report: ReportJson) -> float:
    items: list[ItemJson] = [*report["checks"], *report["bugs"]]
    return round(sum(item["points"] for item in items), 2)


def _get_ready(rubric: Rubric, count: int) -> None:
    if can_fork():
        warm_up(rubric.steps, last=min(count, 9))
    gc.freeze()  # Otherwise every syntax tree sets off a search of all that is imported.
    gc.set_threshold(20_000)


def _judge(rubric: Rubric, figures: bool, job: _Waiting) -> Json:
    work = job.submission
    try:
        with compiled_ahead(work):
            report = judge(work, rubric, figures=figures)
        return {
            "report": report,
            "fingerprints": fingerprints_of(work, rubric),
            "history": history_in(work.history),
            "files": {
                "is_refused": work.refused,
                "lacks_tests": bool(report["bugs"]) and not work.tests,
                "modules": [source.module for source in work.saved_sources],
                "written": sorted(written_in(work)),
                "unused": _unused(work, rubric),
            },
        }
    except Exception as error:
        return _not_graded(
            str(error).strip().rpartition("\n")[2] or repr(error), rubric
        )


def _not_graded(why: str, rubric: Rubric) -> Json:
    problem = (
        f"The kata failed on this submission ({why}). The next run will try again."
    )
    report = judge(Submission(problem=problem), rubric)
    report["held_back"] = problem
    return {"report": report, "fingerprints": {}, "history": None, "files": {}}


def _unused(work: Submission, rubric: Rubric) -> str:
    names = {path: PurePosixPath(path).name for path in work.unused}
    ours = {*course.WORKSPACE_FILES, course.TEST_FILE, *(p.name for p in rubric.pages)}
    if course.HANDOUT_FILE in names.values():
        ours |= {"README.md", course.START_SCRIPT}
    return shorten(", ".join(path for path in names if names[path] not in ours), 400)


def _in_brief(key: str, record: Json, is_fresh: bool) -> Judged:
    report: ReportJson = record["report"]
    missed = [bug["id"] for bug in missed_bugs(report)]
    return Judged(
        key,
        is_fresh,
        {
            **report,
            "checks": [],
            "bugs": [],
            "notes": [],
            "findings": [],
            "advice": [],
            "rubric": {},
        },
        earned_in(report),
        {check["id"] for check in report["checks"] if check["status"] == "pass"},
        [check["id"] for check in report["checks"] if check["status"] == "fail"],
        missed if any(bug["caught"] for bug in report["bugs"]) else None,
        {c["id"]: c["status"] == "pass" for c in report["checks"] if c["private"]},
        {kind: array("I", own) for kind, own in record["fingerprints"].items()},
        record["history"] and History(*record["history"]),
        **record["files"],
    )

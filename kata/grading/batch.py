"""Grading every student on all cores, reusing the results that still hold."""

import gc
import hashlib
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from kata import course
from kata.common.formats import Json
from kata.common.workers import in_parallel
from kata.course.rubric import Rubric
from kata.grading.copies.fingerprints import fingerprints_of
from kata.grading.entries.adjustments import submission_of
from kata.grading.results.folder import ResultsFolder
from kata.grading.results.run import GradingRun
from kata.grading.student import Student
from kata.judge.report import judge
from kata.judge.warm_up import warm_up
from kata.runner.child import can_fork
from kata.submission import Submission


class _Waiting(NamedTuple):
    number: int
    submission: Submission
    key: str


def grade_all(
    students: list[Student],
    run: GradingRun,
    folder: ResultsFolder,
    workers: int,
    done: Callable[[Student, Submission, Json], None],
) -> int:
    """Call `done` with each student's report. Returns how many were graded afresh."""
    kata, keys, fresh = _fingerprint_of_the_kata(), [], set()
    grade = partial(_grade, run.rubric, run.figures)

    def not_yet_graded() -> Iterator[_Waiting]:
        """Files are read only as they are needed, so memory does not grow with a class."""
        for number, student in enumerate(students):
            work = submission_of(student)
            # All that a result is made from, so that none can reach another's page.
            facts = ascii((kata, grade.args, work))
            keys.append(key := hashlib.sha256(facts.encode()).hexdigest())
            if report := folder.remembered(key):
                done(student, work, report)
            else:
                yield _Waiting(number, work, key)

    if can_fork():
        warm_up(run.rubric.steps, last=min(len(students), 9))
    gc.freeze()  # Otherwise every syntax tree sets off a search of all that is imported.
    gc.set_threshold(20_000)
    for job, report in in_parallel(
        grade, not_yet_graded(), min(workers, len(students))
    ):
        report = report or _not_graded("its worker process died", run.rubric)
        if not report["held_back"]:
            folder.remember(job.key, report)
        fresh.add(job.key)
        done(students[job.number], job.submission, report)
    return sum(key in fresh for key in keys)


def _grade(rubric: Rubric, figures: bool, job: _Waiting) -> Json:
    try:
        report: Json = {**judge(job.submission, rubric, figures=figures)}
        report["fingerprints"] = fingerprints_of(job.submission, rubric)
    except Exception as error:
        return _not_graded(
            str(error).strip().rpartition("\n")[2] or repr(error), rubric
        )
    return report


def _not_graded(why: str, rubric: Rubric) -> Json:
    problem = (
        f"The kata failed on this submission ({why}). The next run will try again."
    )
    return {**judge(Submission(problem=problem), rubric), "held_back": problem}


def _fingerprint_of_the_kata() -> str:
    digest = hashlib.sha256(sys.version.encode())
    for name, path in sorted(course.files_of_the_kata().items()):
        digest.update(name.encode() + path.read_bytes())
    return digest.hexdigest()

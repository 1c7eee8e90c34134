"""Grading every handin on all cores, reusing the results that still hold."""

import hashlib
import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from kata import course
from kata.grading.adjustments import submission_of
from kata.grading.folder import ResultsFolder
from kata.grading.handin import Handin
from kata.grading.shapes import shapes_of
from kata.judge.report import judge
from kata.judge.warm_up import warm_up
from kata.results import Json
from kata.rubric import Rubric
from kata.runner.child import can_fork
from kata.submission import Submission
from kata.workers import in_parallel


@dataclass(frozen=True)
class Job:
    index: int
    submission: Submission
    key: str


@dataclass(frozen=True)
class Batch:
    handins: list[Handin]
    rubric: Rubric
    figures: bool
    folder: ResultsFolder

    def run(self, workers: int, done: Callable[[Job, Json], None]) -> int:
        """Call `done` with each handin's report. Returns how many were graded afresh."""
        grade = partial(_grade, self.rubric, self.figures)
        if can_fork():
            warm_up(self.rubric.steps)
        fresh: set[str] = set()
        keys = []

        def counted(job: Job, report: Json) -> None:
            keys.append(job.key)
            done(job, report)

        for job, report in in_parallel(grade, self._not_yet_graded(counted), workers):
            report = report or _not_graded("its worker process died", self.rubric)
            if not report["held_back"]:
                self.folder.remember(job.key, report)
            fresh.add(job.key)
            counted(job, report)
        return sum(key in fresh for key in keys)

    def _not_yet_graded(self, done: Callable[[Job, Json], None]) -> Iterator[Job]:
        """Files are read only as they are needed, so memory does not grow with a class."""
        conditions = repr((_fingerprint_of_the_kata(), self.rubric, self.figures))
        for index, handin in enumerate(self.handins):
            submission = submission_of(handin)
            facts = [
                conditions,
                submission.hashes,
                submission.problem,
                submission.doubts,
            ]
            job = Job(
                index,
                submission,
                hashlib.sha256(json.dumps(facts).encode()).hexdigest(),
            )
            if report := self.folder.remembered(job.key):
                done(job, report)
            else:
                yield job


def _grade(rubric: Rubric, figures: bool, job: Job) -> Json:
    try:
        report = judge(job.submission, rubric, figures=figures)
        report["shapes"] = shapes_of(job.submission, rubric)
    except Exception as error:
        return _not_graded(
            str(error).strip().rpartition("\n")[2] or repr(error), rubric
        )
    return report


def _not_graded(why: str, rubric: Rubric) -> Json:
    problem = (
        f"The kata failed on this submission ({why}). The next run will try again."
    )
    return judge(Submission(problem=problem), rubric) | {"held_back": problem}


def _fingerprint_of_the_kata() -> str:
    digest = hashlib.sha256(sys.version.encode())
    for name, path in sorted(course.files_of_the_kata().items()):
        digest.update(name.encode() + path.read_bytes())
    return digest.hexdigest()

"""Paying once for what every child would otherwise import and set up for itself."""

import importlib

from kata import course
from kata.course import Step
from kata.judge import catalog
from kata.judge.evidence import Evidence
from kata.rubric import load_rubric
from kata.runner.in_process import InProcess
from kata.submission import read_submission


def warm_up(steps: list[Step]) -> None:
    """Judge our own first solution, which needs no sandbox."""
    plan = catalog.Plan(load_rubric(), steps[:1], [])
    Evidence(read_submission(steps[0].solution), plan, InProcess).close()
    catalog.checks_of(steps)
    if "hypothesis" in (steps[-1].solution / course.TEST_FILE).read_text("utf-8"):
        importlib.import_module("hypothesis")

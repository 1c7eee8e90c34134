"""Paying once for what every child would otherwise import and set up for itself."""

from kata import course
from kata.judge import catalog
from kata.judge.evidence import Evidence
from kata.rubric import load_rubric
from kata.runner.in_process import InProcess
from kata.submission import read_submission


def warm_up() -> None:
    """Judge our own first solution, which needs no sandbox."""
    first = course.all_steps()[0]
    plan = catalog.Plan(load_rubric(), [first], [])
    Evidence(read_submission(first.solution), plan, InProcess).close()
    catalog.checks_of(course.all_steps())

"""Paying once for what every child would otherwise import and set up for itself."""

import importlib

from kata.course import Step
from kata.course.rubric import load_rubric
from kata.judge import catalog
from kata.judge.evidence import Evidence
from kata.runner.compiling import compile_ahead
from kata.runner.in_process import InProcess
from kata.submission import model_answer
from kata.war import correct_programs


def warm_up(steps: list[Step], last: int = 1) -> None:
    """Judge our own solution of the step `last`, which needs no sandbox."""
    plan = catalog.Plan(load_rubric(), steps[:last], [])
    Evidence(model_answer(plan.steps[-1]), plan, InProcess).close()
    catalog.checks_of(steps)
    for module, text in correct_programs.texts(plan.rubric.settings).items():
        compile_ahead(text, module, aliases={})
    if any("hypothesis" in step.lesson for step in steps):
        importlib.import_module("hypothesis")

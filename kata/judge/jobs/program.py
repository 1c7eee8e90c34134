"""A student's program, as every job begins with it."""

import operator
from abc import ABC, abstractmethod
from functools import partial
from types import FrameType

from kata.judge.facts import Failure, ImportProblem, Opened, UnwantedCall
from kata.judge.jobs.failures import failure_of, place_at
from kata.runner import counter
from kata.runner.environment import Environment
from kata.runner.job import Context
from kata.runner.loader import FailedStatement, Loader
from kata.runner.pytest_session import PytestSession
from kata.war.prompt_replies import Replies


class Program:
    def __init__(self, context: Context) -> None:
        self.context, self.report = context, context.report
        self._habits: set[str] = set()
        self.environment = Environment(Replies, self._on_habit)
        self.loader = Loader(context, self.environment)
        self.session = PytestSession(context, self.loader, self.environment)

    def open(self) -> bool:
        """Import the program, and report how that went. False if it cannot be used."""
        loader = self.loader
        try:
            problems = [self.problem_of(failed) for failed in loader.first_load()]
        except BaseException as error:
            self.report(Opened(failure_of(error, loader)))
            return False
        if loader.early_annotation:
            place = failure_of(loader.early_annotation, loader).chain[-1]
            problems.append(ImportProblem(place, Failure("early annotation"), False))
        self.report(Opened(None, problems))
        return True

    def problem_of(self, failed: FailedStatement) -> ImportProblem:
        failure = failure_of(failed.error, self.loader) if failed.error else None
        return ImportProblem(
            place_at(failed.source, failed.line), failure, failed.is_class
        )

    def _on_habit(self, habit: str, frame: FrameType) -> None:
        source = self.loader.source_at(frame.f_code.co_filename)
        if source and habit not in self._habits:
            self._habits.add(habit)
            self.report(UnwantedCall(habit, place_at(source, frame.f_lineno)))


class ProgramJob(ABC):
    """A job that begins by importing the program, and ends there if it cannot."""

    needs_pytest = True

    @property
    def is_for_the_screen(self) -> bool:
        plan = getattr(self, "plan", None)
        return plan is not None and not plan.is_grade

    def __call__(self, context: Context) -> None:
        counter.time_loops(self.is_for_the_screen)
        if (program := Program(context)).open():
            within = (
                program.session.within_a_session if self.needs_pytest else operator.call
            )
            within(partial(self.run, program))

    @abstractmethod
    def run(self, program: Program) -> None: ...

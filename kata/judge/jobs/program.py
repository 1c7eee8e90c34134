"""A student's program, as every job begins with it."""

from abc import ABC, abstractmethod
from functools import partial
from types import FrameType

from kata.judge.facts import Failure, ImportProblem, Opened, UnwantedCall
from kata.judge.jobs.failures import failure_in, failure_of, place_at
from kata.runner import counter
from kata.runner.environment import Environment
from kata.runner.job import Context
from kata.runner.loader import FailedStatement, Loader
from kata.runner.outcome import Outcome
from kata.runner.pytest_session import PytestSession
from kata.war.prompt_replies import Replies


class Program:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.report = context.report
        self._unwanted_calls: set[str] = set()
        self.environment = Environment(Replies, self._on_unwanted_call)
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

    def failure_of_a_test(self, outcome: Outcome) -> Failure:
        return failure_in(outcome, self.loader, self.environment.printed())

    def problem_of(self, failed: FailedStatement) -> ImportProblem:
        failure = failure_of(failed.error, self.loader) if failed.error else None
        return ImportProblem(
            place_at(failed.source, failed.line), failure, failed.is_class
        )

    def _on_unwanted_call(self, function: str, frame: FrameType) -> None:
        source = self.loader.source_at(frame.f_code.co_filename)
        if source and function not in self._unwanted_calls:
            self._unwanted_calls.add(function)
            self.report(UnwantedCall(function, place_at(source, frame.f_lineno)))


class ProgramJob(ABC):
    """A job that begins by importing the program, and ends there if it cannot."""

    needs_pytest = True

    def __call__(self, context: Context) -> None:
        plan = getattr(self, "plan", None)
        counter.time_loops(bool(plan and not plan.is_grade))
        program = Program(context)
        if not program.open():
            return
        if self.needs_pytest:
            program.session.within_a_session(partial(self.run, program))
        else:
            self.run(program)

    @abstractmethod
    def run(self, program: Program) -> None: ...

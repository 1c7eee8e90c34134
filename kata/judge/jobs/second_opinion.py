"""Trying a student's failing test on correct programs, to see whose fault it is."""

import ast
import re

from kata import course
from kata.judge.facts import Failure, Opinion
from kata.judge.jobs.own_tests import failed_test
from kata.judge.jobs.program import Program
from kata.rubric import Rubric
from kata.runner.limits import CHECK_SECONDS, CHECK_STEPS
from kata.runner.suite import Test
from kata.submission import Submission
from kata.war import readings
from kata.war.settings import reworded

_NO_OPINION = Opinion("none")


def second_opinion(
    test: Test, failure: Failure, program: Program, rubric: Rubric
) -> Opinion:
    loader = program.loader
    submission = loader.submission
    solution = (course.all_steps()[-1].solution / course.CODE_FILE).read_text("utf-8")
    solution = reworded(solution, rubric.settings)
    is_one_file = len(submission.code) == 1 and not submission.has_inline_tests
    was_stopped_by_the_clock = failure.kind == "limit" and not failure.endless_loop
    if (
        was_stopped_by_the_clock
        or not is_one_file
        or 0 in rubric.checks.values()  # Their assignment may differ from ours there.
        or _reaches_inside(test, submission, solution)
    ):
        return _NO_OPINION
    failures: dict[str, Failure | None] = {}
    with loader.substituting(submission.code[0], solution, unrelated=True):
        for choice, choose in readings.CHOICES.items():
            choose(loader.load())
            same = [
                t for t in program.suite.collect(submission.tests) if t.id == test.id
            ]
            if not same or loader.failed_statements:
                return _NO_OPINION
            (outcome,) = program.suite.run(
                same,
                lambda _: CHECK_STEPS,
                label=f"opinion {choice}",
                seconds=CHECK_SECONDS,
            )
            failures[choice] = (
                failed_test(outcome, program).failure if outcome.failed else None
            )
    usual = failures[""]
    if usual and _line_of(usual) > _line_of(failure) > 0:
        return _NO_OPINION  # A correct program gets past the line that fails here.
    if all(failures.values()):
        is_alike = all(_gist(each) == _gist(usual) for each in failures.values())
        return Opinion("fails alike" if is_alike else "fails", [], usual)
    choices = [c for c, each in failures.items() if bool(each) != bool(usual)]
    return Opinion("passes on some" if choices else "passes", choices, usual)


def _line_of(failure: Failure) -> int:
    return failure.chain[0].line if failure.chain else 0


def _gist(failure: Failure | None) -> object:
    if failure and failure.kind == "limit":
        return failure.endless_loop
    return failure and (failure.error, failure.chain[:1], failure.values)


def _reaches_inside(test: Test, submission: Submission, solution: str) -> bool:
    """Whether it, or a helper, uses a name that only some correct programs have."""
    defined = re.findall(
        r"(?:self\.|def |class |^)(\w+)", submission.program_text + solution, re.M
    )
    own_names = {name for name in defined if name not in readings.PROMISED_NAMES}
    waiting: list[ast.AST] = [
        ast.parse(s.text)
        for s in submission.tests + submission.fixtures
        if s.module == test.source.module
    ]
    for node in waiting:
        match node:
            case ast.FunctionDef(name) if (
                name.startswith("test") and name not in test.name
            ):
                continue
            case ast.Attribute(ast.Name("self" | "random" | "pytest" | "strategies")):
                pass
            case ast.Attribute(attr=name) if name in own_names:
                return True
            case ast.ImportFrom("war", names) if {n.name for n in names} & own_names:
                return True
        waiting += ast.iter_child_nodes(node)
    return False

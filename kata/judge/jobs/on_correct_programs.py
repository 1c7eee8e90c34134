"""Trying a student's tests on correct programs, to see what they really ask for."""

import ast
import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from kata.judge.catalog import Plan
from kata.judge.facts import CorrectRun, Failure, TriedTest, TriedTests
from kata.judge.jobs.failures import names_of
from kata.judge.jobs.program import Program, ProgramJob
from kata.judge.jobs.suite import Suite, Version, place_of
from kata.judge.outline import Outline
from kata.runner.outcome import Outcome
from kata.runner.pytest_session import Test
from kata.submission import MAIN_MODULE
from kata.war import correct_programs

_OTHER_SEEDS = range(1, 5)
_MODULES = (MAIN_MODULE, "module")


@dataclass(frozen=True)
class PassingTestsJob(ProgramJob):
    """The rows of the passing tests that are named, or that reach a method."""

    plan: Plan
    names: Sequence[str] = ()
    reaching: str = ""

    def run(self, program: Program) -> None:
        suite = Suite(program, program.loader.load)
        tests = [
            test
            for test in ([] if suite.is_stateful else suite.passing)
            if test.name in self.names
            or self.reaching in names_of(suite.usual[test].reached)
        ]
        tried = _on_the_readings(tests, suite, self.plan)
        rows = [
            TriedTest(
                t.name, place_of(t), names_of(suite.usual[t].reached), None, tried[t]
            )
            for t in tests
        ]
        program.report(TriedTests(rows))


def rows_of_failures(suite: Suite, plan: Plan) -> Iterator[TriedTest]:
    """The screen shows only the first. A grade has a note on each."""
    failed = suite.first_run.failed if plan.is_grade else suite.first_run.failed[:1]
    failing = [test for test, outcome in suite.usual.items() if outcome.failed]
    failures = {test: each.failure for test, each in zip(failing, failed, strict=False)}
    # One that ran out of time in no loop would cost seconds on each program.
    quick = [
        t for t, why in failures.items() if why.kind != "limit" or why.endless_loop
    ]
    tried = _on_the_readings(quick, suite, plan)
    for test, failure in failures.items():
        row = TriedTest(
            test.name, place_of(test), failure.reached, failure, tried.get(test, [])
        )
        yield row if failure.kind == "limit" else _run_otherwise(row, test, suite, plan)


def _run_otherwise(row: TriedTest, test: Test, suite: Suite, plan: Plan) -> TriedTest:
    """Add what the failing test does by itself, and with other random numbers."""
    if suite.may_share_state and _passes_alone(test, suite):
        before = suite.tests[: suite.tests.index(test) + 1]
        together = _on_the_readings(before, suite, plan, most=1)[test]
        is_shared = any(each.failure for each in together)
        return replace(row, passes_alone=True, shares_state=is_shared)
    if not suite.usual[test].used_random or (row.correct_runs and suite.is_heavy(test)):
        return row
    others = [
        suite.failure_in(outcome) if outcome.failed else None
        for seed in _OTHER_SEEDS
        for outcome in suite.outcomes([test], seed=seed).values()
    ]
    seen = {str(each and each.values) for each in [row.failure, *others]}
    return replace(row, is_unlucky=None in others, goes_by_chance=len(seen) > 1)


def _passes_alone(test: Test, suite: Suite) -> bool:
    alone = suite.outcomes([test], Version("alone", load=suite.load)).get(test)
    return alone is not None and not alone.failed


def _on_the_readings(
    tests: list[Test], suite: Suite, plan: Plan, most: int | None = None
) -> dict[Test, list[CorrectRun]]:
    """A test gets no results if a reading cannot run it."""
    loader = suite.program.loader
    found: dict[Test, list[CorrectRun]] = {test: [] for test in tests}
    # Their assignment may differ from ours where a check is switched off.
    is_changed = 0 in plan.rubric.checks.values()
    if not tests or is_changed or loader.submission.has_inline_tests:
        return found
    texts = correct_programs.texts(plan.rubric.settings)
    words = _texts_in(tests, Outline(loader.submission))
    still_theirs = {source.module for source in loader.submission.code} - texts.keys()
    with contextlib.ExitStack() as replaced:
        for source in loader.submission.code:
            if text := texts.get(source.module):
                replaced.enter_context(
                    loader.substituting(source, text, unrelated=True)
                )
        reached: dict[Test, set[str]] = {}
        for index, reading in enumerate(correct_programs.open_at(plan.begun)[:most]):
            load = partial(reading.load, loader.load, words)
            version = Version(reading.name, load=load, patience=0)
            affected = [t for t in reached if reached[t] & {*reading.affects}]
            due = affected if index else tests
            for test, outcome in suite.running(due, version) if due else []:
                failure = suite.failure_in(outcome) if outcome.failed else None
                found[test].append(CorrectRun(reading.choice, failure))
                if _is_not_promised(failure) or _entered(outcome, still_theirs):
                    found[test].clear()
                if found[test] and outcome.result != "limit":
                    reached.setdefault(test, suite.functions_behind(outcome))
                else:
                    reached[test] = set()
    return found


def _is_not_promised(failure: Failure | None) -> bool:
    """Whether the test asked a reading for a name that it does not have."""
    if failure is None:
        return False
    if failure.owner:
        return failure.owner.class_name in {*correct_programs.PROMISED_NAMES, *_MODULES}
    if failure.error == "AttributeError":
        return "NoneType" not in failure.message
    return failure.error in ("NameError", "ImportError")


def _entered(outcome: Outcome, modules: set[str]) -> bool:
    return any(name.partition(".")[0] in modules for name in outcome.reached)


def _texts_in(tests: list[Test], outline: Outline) -> list[str]:
    return [
        node.value
        for name in dict.fromkeys(test.function for test in tests)
        for definition in outline.behind(name)
        for node in ast.walk(definition.node)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]

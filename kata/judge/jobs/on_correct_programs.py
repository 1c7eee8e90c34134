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
from kata.runner.collected import Test
from kata.runner.outcome import Outcome
from kata.submission import MAIN_MODULE
from kata.war import correct_programs
from kata.war.promised_names import PROMISED_NAMES, SUPPLIED_CLASSES

_OTHER_SEEDS = range(1, 5)


@dataclass(frozen=True)
class PassingTestsJob(ProgramJob):
    """Tries the passing tests that are named, or that reach a method."""

    plan: Plan
    names: Sequence[str] = ()
    reaching: str = ""

    def run(self, program: Program) -> None:
        suite = Suite(program, program.loader.load)
        reached = {test: names_of(suite.usual[test].reached) for test in suite.passing}
        tests = [
            t for t in reached if t.name in self.names or self.reaching in reached[t]
        ]
        runs = {} if suite.is_stateful else _correct_runs(tests, suite, self.plan)
        tried = [
            TriedTest(t.name, place_of(t), reached[t], None, runs[t]) for t in runs
        ]
        program.report(TriedTests(tried))


def tried_failures(suite: Suite, plan: Plan) -> Iterator[TriedTest]:
    """The screen shows only the first. A grade has a note on each."""
    failed = suite.first_run.failed if plan.is_grade else suite.first_run.failed[:1]
    failing = [test for test, outcome in suite.usual.items() if outcome.failed]
    failures = {test: each.failure for test, each in zip(failing, failed, strict=False)}
    # One that ran out of time in no loop would cost seconds on each program.
    quick = [
        t for t, why in failures.items() if why.kind != "limit" or why.endless_loop
    ]
    runs = _correct_runs(quick, suite, plan)
    for test, failure in failures.items():
        tried = TriedTest(
            test.name, place_of(test), failure.reached, failure, runs.get(test, [])
        )
        if failure.kind != "limit":
            tried = _run_otherwise(tried, test, suite, plan)
        yield tried


def _run_otherwise(tried: TriedTest, test: Test, suite: Suite, plan: Plan) -> TriedTest:
    """Add what the failing test does by itself, and with other random numbers."""
    if suite.may_share_state and not suite.fails(
        test, Version("alone", load=suite.load)
    ):
        so_far = suite.tests[: suite.tests.index(test) + 1]
        together = _correct_runs(so_far, suite, plan, most=1)[test]
        is_shared = any(run.failure for run in together)
        return replace(tried, passes_alone=True, shares_state=is_shared)
    if not suite.usual[test].used_random or (
        tried.correct_runs and suite.is_heavy(test)
    ):
        return tried
    others = [
        _failure_if_any(outcome, suite.program)
        for seed in _OTHER_SEEDS
        for outcome in suite.outcomes([test], seed=seed).values()
    ]
    seen = {str(each and each.values) for each in [tried.failure, *others]}
    return replace(tried, is_unlucky=None in others, goes_by_chance=len(seen) > 1)


def _correct_runs(
    tests: list[Test], suite: Suite, plan: Plan, most: int | None = None
) -> dict[Test, list[CorrectRun]]:
    """A test gets no runs if a correct program cannot run it."""
    loader = suite.program.loader
    runs: dict[Test, list[CorrectRun]] = {test: [] for test in tests}
    # Their assignment may differ from ours where a check is switched off.
    is_another_assignment = 0 in plan.rubric.checks.values()
    if not tests or is_another_assignment or loader.submission.has_inline_tests:
        return runs
    texts = correct_programs.texts(plan.rubric.settings)
    words = _texts_in(tests, Outline(loader.submission))
    still_theirs = {source.module for source in loader.submission.code} - texts.keys()
    # What each test reaches in our solution, while it is worth running on.
    reached: dict[Test, set[str]] = {}
    with contextlib.ExitStack() as stack:
        for source in loader.submission.code:
            if text := texts.get(source.module):
                stack.enter_context(loader.substituting(source, text, unrelated=True))
        for correct in correct_programs.open_at(plan.begun)[:most]:
            if correct.affects:  # All do but the first, which is our solution.
                tests = [t for t in reached if reached[t].intersection(correct.affects)]
            if not tests:
                continue
            load = partial(correct.load, loader.load, words)
            version = Version(correct.name, load=load, patience=0)
            for test, outcome in suite.running(tests, version):
                failure = _failure_if_any(outcome, suite.program)
                runs[test].append(CorrectRun(correct.choice, failure))
                modules = {name.partition(".")[0] for name in outcome.reached}
                if modules & still_theirs or (failure and _is_not_promised(failure)):
                    runs[test].clear()
                if runs[test] and outcome.result != "limit":
                    names = names_of([*outcome.reached, *suite.reached_by_set_up])
                    reached.setdefault(test, set(names))
                else:
                    reached[test] = set()
    return runs


def _failure_if_any(outcome: Outcome, program: Program) -> Failure | None:
    return program.failure_of_a_test(outcome) if outcome.failed else None


def _is_not_promised(failure: Failure) -> bool:
    """Whether the test asked a correct program for a name that it does not have."""
    if failure.owner:
        return failure.owner.class_name in {
            *PROMISED_NAMES,
            MAIN_MODULE,
            "module",
            *SUPPLIED_CLASSES,
        }
    if failure.error == "AttributeError":
        return "NoneType" not in failure.message
    return failure.error in ("NameError", "ImportError")


def _texts_in(tests: list[Test], outline: Outline) -> list[str]:
    return [
        node.value
        for name in dict.fromkeys(test.function for test in tests)
        for definition in outline.behind(name)
        for node in ast.walk(definition.node)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]

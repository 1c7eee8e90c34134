"""mutmut's figure and branch coverage for one submission."""

import ast
import contextlib
from collections.abc import Callable, Collection
from dataclasses import dataclass

from kata.common.errors import KataError
from kata.common.workers import Progress, no_progress
from kata.judge.facts import Coverage, FunctionCoverage, MutantRun, Opened, SuiteRun
from kata.judge.jobs.branch_coverage import CoverageJob
from kata.judge.jobs.mutation import MutationJob
from kata.judge.mutant_description import MutantResult, described
from kata.judge.mutants import Mutant, is_installed, mutants_of
from kata.judge.outline import Outline
from kata.judge.report_types import (
    FigureJson,
)
from kata.judge.wording import notes
from kata.judge.wording.explain import Explainer
from kata.runner.job import Abandoned, Run
from kata.runner.sandbox import Sandbox
from kata.submission import Submission
from kata.submission.source_text import parsed

MAX_MUTANTS = 3000


@dataclass(frozen=True)
class Figures:
    mutants: list[MutantResult]
    functions: list[FunctionCoverage]
    without_mutants: list[str]

    def mutation(self) -> FigureJson:
        """Count the mutants that change what the code does, not just what it says."""
        counted = [mutant for mutant in self.mutants if not mutant.wording]
        return _figure(sum(mutant.noticed for mutant in counted), len(counted))

    def coverage(self) -> FigureJson:
        covered = sum(function.covered for function in self.functions)
        return _figure(covered, sum(function.total for function in self.functions))


def measure(
    submission: Submission,
    *,
    wanted: Callable[[str], bool] = lambda function: True,
    ignored_tests: Collection[str] = (),
    must_be_green: bool = False,
    workers: int = 1,
    cached: bool = False,
    progress: Progress = no_progress,
) -> Figures:
    """Measure with the tests that pass. Raises KataError if there is no measuring."""
    if submission.problem:
        raise KataError(submission.problem)
    ignored = sorted(ignored_tests)
    try:
        with contextlib.ExitStack() as children:
            coverage = children.enter_context(Sandbox(CoverageJob(ignored), submission))
            mutants = [m for m in mutants_in(submission, cached) if wanted(m.function)]
            shares = [
                children.enter_context(
                    Sandbox(MutationJob(mutants[start::workers], ignored), submission)
                )
                for start in range(min(workers, len(mutants)))
            ]
            _insist_on_running(coverage, submission, must_be_green)
            sources = {source.module: source for source in submission.code}
            results = []
            for index, mutant in enumerate(mutants):
                status = shares[index % workers].fact(MutantRun, mutant.name).status
                results.append(described(mutant, sources[mutant.module], status))
                progress(index + 1, len(mutants))
            functions = [
                f for f in coverage.fact(Coverage).functions if wanted(f.function)
            ]
    except Abandoned as reason:
        raise KataError(f"The tests could not be measured: {reason}.") from None
    return Figures(results, functions, _without(mutants, submission))


def _without(mutants: list[Mutant], submission: Submission) -> list[str]:
    """Return the functions of which mutmut makes no mutant."""
    lines = {(mutant.module, mutant.line) for mutant in mutants}
    names = [
        each.name
        for each in Outline(submission).program
        if isinstance(each.node, ast.FunctionDef)
        and not each.is_stub
        and not any((each.source.module, line) in lines for line in each.lines)
    ]
    return list(dict.fromkeys(names))


def mutants_in(submission: Submission, cached: bool) -> list[Mutant]:
    if not is_installed():
        return []
    mutants: list[Mutant] = []
    for source in submission.code:
        if source.text.count("\n") > MAX_MUTANTS:
            raise KataError(f"{source.name} is too long to mutate.")
        if not parsed(source.text):
            continue  # The child explains a syntax error better than mutmut does.
        try:
            mutants += mutants_of(source, cached=cached)
        except Exception as error:
            raise KataError(f"mutmut cannot read {source.name}: {error}") from None
    if len(mutants) > MAX_MUTANTS:
        raise KataError(f"There are more than {MAX_MUTANTS:,} mutants to try.")
    return mutants


def _insist_on_running(run: Run, submission: Submission, must_be_green: bool) -> None:
    explain = Explainer(Outline(submission))
    if failure := run.fact(Opened).failure:
        raise KataError(f"Mend this first. {explain.failure(failure)}")
    if not must_be_green:
        return
    own = run.fact(SuiteRun)
    for problem in own.problems:
        if problem.stops_python:
            raise KataError(
                f"Mend this first. {notes.import_problem(problem, explain)}"
            )
    for test in own.failed:
        raise KataError(
            f"Make your failing tests pass first, starting with {test.name}: a test "
            f"that already fails can say nothing about a mutant.\n{explain.test(test)}"
        )
    if not own.passed:
        raise KataError("Write a test first: there is none of your own to judge yet.")


def _figure(done: int, total: int) -> FigureJson:
    return {"done": done, "total": total, "share": done / total if total else 0.0}

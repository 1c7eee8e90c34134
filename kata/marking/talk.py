"""Three questions for a talk with a student, made from their own code."""

import contextlib
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

from kata.common.errors import KataError
from kata.common.text import function_of
from kata.course.rubric import Rubric
from kata.judge import catalog
from kata.judge.facts import MutantRun, Opened, SuiteRun, Trace, TraceRow
from kata.judge.figures import mutants_in
from kata.judge.jobs.branch_coverage import CoverageJob
from kata.judge.jobs.mutation import MutationJob
from kata.judge.jobs.tracing import TraceJob
from kata.judge.mutant_description import MutantResult, described
from kata.judge.outline import Outline
from kata.runner.job import Abandoned
from kata.runner.sandbox import Sandbox
from kata.submission import Submission, model_answer

_QUESTIONS, _MOST_MUTANTS, _MOST_TRACES = 3, 40, 12
_LONGEST_ANSWER = 70


@dataclass(frozen=True)
class TalkQuestion:
    asked: str
    shown: str
    answer: str


def questions_on(work: Submission, rubric: Rubric) -> list[TalkQuestion]:
    """The same files give the same questions. Work that cannot run gives none."""
    passing, is_own = _passing_tests(work), True
    if not passing:
        work = replace(work, tests=model_answer(rubric.steps[-1]).tests, fixtures=[])
        passing, is_own = _passing_tests(work), False
    if not passing:
        return []
    chance = random.Random(work.digest)
    runs = list(_mutant_runs(work, rubric, chance))
    caught = _one_a_function([run for run in runs if run[1]])
    missed = _one_a_function([run for run in runs if run[0].status == "survived"])
    changes = [_on_a_change(*run, is_own) for run in caught]
    gaps = [_on_a_gap(mutant) for mutant, _ in missed if is_own]
    tests = chance.sample(passing, min(len(passing), _MOST_TRACES))
    traced = (
        each for name in tests for each in _on_a_trace(name, work, rubric, is_own)
    )
    in_turn = chain(changes[:1], islice(traced, 1), gaps[:1], changes[1:], traced)
    return list(islice(in_turn, _QUESTIONS))


def _passing_tests(work: Submission) -> list[str]:
    if work.problem or not work.tests:
        return []
    with contextlib.suppress(Abandoned), Sandbox(CoverageJob([]), work) as run:
        if not run.fact(Opened).failure:
            return run.fact(SuiteRun).passed
    return []


def _mutant_runs(
    work: Submission, rubric: Rubric, chance: random.Random
) -> Iterator[tuple[MutantResult, str]]:
    """Yield some mutants of this deadline's methods, each with a test that fails on it."""
    sources = {source.module: source for source in work.code}
    others = catalog.unmarked_methods(rubric)
    with contextlib.suppress(KataError, Abandoned):
        mutants = [
            mutant
            for mutant in mutants_in(work, cached=False)
            if mutant.function not in others and not mutant.function.endswith("__")
            if not described(mutant, sources[mutant.module], "").wording
            if "None" not in mutant.text.split("\n")[mutant.line - mutant.first_line]
        ]
        mutants = chance.sample(mutants, min(len(mutants), _MOST_MUTANTS))
        with Sandbox(MutationJob(mutants, []), work) as job:
            for mutant in mutants:
                run = job.fact(MutantRun, mutant.name)
                yield described(mutant, sources[mutant.module], run.status), run.by


def _one_a_function(
    runs: list[tuple[MutantResult, str]],
) -> list[tuple[MutantResult, str]]:
    return list({run[0].function: run for run in runs}.values())


def _on_a_change(mutant: MutantResult, test: str, is_own: bool) -> TalkQuestion:
    asked = (
        "Which of your tests would catch that?" if is_own else "What would go wrong?"
    )
    outcome = "never ends" if mutant.status == "timeout" else "fails"
    answer = f"{'Their' if is_own else 'Our published'} `{test}` then {outcome}. Others may too."
    return TalkQuestion(f"{_suppose(mutant)} {asked}", mutant.diff, answer)


def _on_a_gap(mutant: MutantResult) -> TalkQuestion:
    return TalkQuestion(
        f"{_suppose(mutant)} Would a test of yours notice?",
        mutant.diff,
        "No: all their passing tests still pass. Ask for a call whose result would differ, "
        "or for why there is none.",
    )


def _suppose(mutant: MutantResult) -> str:
    return f"Suppose that line {mutant.line} of {mutant.file}, in `{mutant.function}`, is changed."


def _on_a_trace(
    name: str, work: Submission, rubric: Rubric, is_own: bool
) -> Iterator[TalkQuestion]:
    """Ask for the last value that a variable of the program got during a test."""
    test, rows = Outline(work).find(function_of(name)), list[TraceRow]()
    job = TraceJob(catalog.grading_plan(rubric), name, can_open=True)
    with contextlib.suppress(Abandoned), Sandbox(job, work) as run:
        rows = run.fact(Trace).rows
    # What a constructor stores is too easy to ask for.
    methods = [
        each
        for each in Outline(work).program
        if "." in each.name and each.name[-2:] != "__"
    ]
    worth_asking = {(each.source.name, line) for each in methods for line in each.lines}
    is_whole = not any(row.kind == "fold" for row in rows)
    changes = [
        row
        for row in rows
        if row.kind == "change" and (row.file, row.line) in worth_asking
    ]
    if test and changes and is_whole and not _uses_chance(rows):
        last = changes[-1]
        variable, _, value = last.text.partition(" = ")
        if len(value) <= _LONGEST_ANSWER and "[" not in name:
            asked = (
                f"{'Your' if is_own else 'Our'} test below runs line {last.line} of {last.file}. "
                f"What is `{variable}` after the last time that this line changes it?"
            )
            yield TalkQuestion(asked, test.text, f"`{value}`")


def _uses_chance(rows: list[TraceRow]) -> bool:
    return any("shuffle" in row.text or "random" in row.text for row in rows)

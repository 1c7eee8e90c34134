"""Trying a student's tests on correct programs, to see what they really ask for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from kata.judge.catalog import Plan
from kata.judge.facts import OnReading, Row, Rows
from kata.judge.jobs.failures import names_of
from kata.judge.jobs.program import Program, ProgramJob
from kata.judge.jobs.table import Column, Table, place_of
from kata.judge.outline import Outline
from kata.runner.suite import Test
from kata.war import readings

_OTHER_SEEDS = range(1, 5)


@dataclass(frozen=True)
class RowsJob(ProgramJob):
    """The rows of the passing tests that are named, or that reach a method."""

    plan: Plan
    names: Sequence[str] = ()
    reaching: str = ""

    def run(self, program: Program) -> None:
        table = Table(program, program.loader.load)
        tests = [
            test
            for test in ([] if table.is_stateful else table.passing)
            if test.name in self.names
            or self.reaching in names_of(table.usual[test].reached)
        ]
        program.report(Rows(_rows(tests, table, self.plan)))


def row_of_a_failure(test: Test, table: Table, plan: Plan) -> Row:
    failure = table.first_run.failed[0].failure
    row = Row(test.name, place_of(test), failure.reached, failure)
    if failure.kind == "limit" and not failure.endless_loop:
        return row  # It would cost seconds on each program.
    (row,) = [
        replace(row, readings=each.readings) for each in _rows([test], table, plan)
    ]
    before = table.tests[: table.tests.index(test) + 1]
    alone = table.cells([test], Column("alone", load=table.load)).get(test)
    if alone and not alone.failed and row.readings:
        (together,) = _rows(before, table, plan, most=1)[-1:]
        is_shared = any(each.failure for each in together.readings)
        return replace(row, passes_alone=True, shares_state=is_shared)
    seeds = (
        _OTHER_SEEDS
        if table.usual[test].used_random and not table.is_heavy(test)
        else []
    )
    cells = [cell for seed in seeds for cell in table.cells([test], seed=seed).values()]
    return replace(row, is_unlucky=not all(cell.failed for cell in cells))


def _rows(tests: list[Test], table: Table, plan: Plan, most: int = 99) -> list[Row]:
    loader = table.program.loader
    outline, main = Outline(loader.submission), loader.submission.code[0]
    texts = {test: outline.text_behind(test.name) for test in tests}
    rows = {
        t: Row(t.name, place_of(t), names_of(table.usual[t].reached)) for t in tests
    }
    # Their assignment may differ from ours where a check is switched off.
    if 0 in plan.rubric.checks.values() or not readings.can_replace(loader.submission):
        return list(rows.values())
    program = loader.submission.program_text
    tests = [
        t for t in tests if most == 1 or not readings.is_their_own(texts[t], program)
    ]
    words = re.findall(r"""["']([^"'\n]+)["']""", "\n".join(texts.values()))
    with loader.substituting(main, readings.text(plan.rubric.settings), unrelated=True):
        for reading in readings.open_at(plan.begun)[:most] if tests else []:
            load = partial(reading.load, loader.load, words)
            column = Column(reading.name, load=load, patience=0)
            for test, cell in table.running(tests, column):
                failure = table.failure_in(cell) if cell.failed else None
                rows[test].readings.append(OnReading(reading.choice, failure))
                tests = [
                    each for each in tests if each != test or cell.result != "limit"
                ]
    return list(rows.values())

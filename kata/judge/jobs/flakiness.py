"""Finding flaky tests: those whose result depends on their order, or on the seed."""

from kata.judge.facts import FlakyTest
from kata.judge.jobs.table import AS_IT_IS, Table, place_of
from kata.runner.suite import Test

_OTHER_SEEDS = 8
_STEPS_FOR_OTHER_SEEDS = 30_000


def in_another_order(table: Table) -> list[FlakyTest]:
    """This also tells the table whether its tests can be run apart."""
    flaky = []
    for test, cell in table.running(_worth_repeating(table)[::-1], AS_IT_IS):
        usual = table.usual[test]
        if cell.failed != usual.failed:
            flaky.append(FlakyTest(test.name, place_of(test)))
        table.is_ordered |= bool(flaky) or cell.reached.keys() != usual.reached.keys()
    return flaky[::-1]


def under_other_seeds(table: Table) -> dict[Test, list[bool]]:
    """Return whether each test that draws a random number passes, seed by seed."""
    tests = [test for test in _worth_repeating(table) if table.usual[test].used_random]
    if not tests:
        return {}
    passes = {test: [not table.usual[test].failed] for test in tests}
    cost = sum(table.usual[test].steps + 200 for test in tests)
    runs = min(max(_STEPS_FOR_OTHER_SEEDS // (cost + 1), 3), _OTHER_SEEDS)
    for seed in range(1, 1 + runs):
        for test, cell in table.cells(tests, seed=seed).items():
            passes[test].append(cell.result in ("passed", "limit"))
    return passes


def lucky(passes: dict[Test, list[bool]]) -> list[FlakyTest]:
    return [
        FlakyTest(test.name, place_of(test), sum(each), len(each))
        for test, each in passes.items()
        if 0 < sum(each) < len(each)
    ]


def _worth_repeating(table: Table) -> list[Test]:
    usable = [t for t, c in table.usual.items() if c.result not in ("limit", "skipped")]
    return [test for test in usable if not table.is_heavy(test)]

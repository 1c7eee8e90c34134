"""Finding flaky tests: those whose result depends on their order, or on the seed."""

from kata.judge.facts import FlakyTest
from kata.judge.jobs.suite import AS_IT_IS, Suite, place_of
from kata.runner.pytest_session import Test

_OTHER_SEEDS = 8
_OPERATIONS_FOR_OTHER_SEEDS = 30_000


def in_another_order(suite: Suite) -> list[FlakyTest]:
    """This also tells the table whether its tests can be run apart."""
    flaky = []
    for test, outcome in suite.running(_worth_repeating(suite)[::-1], AS_IT_IS):
        usual = suite.usual[test]
        if outcome.failed != usual.failed:
            flaky.append(FlakyTest(test.name, place_of(test)))
        suite.is_ordered |= (
            bool(flaky) or outcome.reached.keys() != usual.reached.keys()
        )
    return flaky[::-1]


def under_other_seeds(suite: Suite) -> dict[Test, list[bool]]:
    """Return whether each test that draws a random number passes, seed by seed."""
    tests = [test for test in _worth_repeating(suite) if suite.usual[test].used_random]
    if not tests:
        return {}
    passes = {test: [not suite.usual[test].failed] for test in tests}
    cost = sum(suite.usual[test].operations + 200 for test in tests)
    runs = min(max(_OPERATIONS_FOR_OTHER_SEEDS // (cost + 1), 3), _OTHER_SEEDS)
    for seed in range(1, 1 + runs):
        for test, outcome in suite.outcomes(tests, seed=seed).items():
            passes[test].append(outcome.result in ("passed", "limit"))
    return passes


def lucky(passes: dict[Test, list[bool]]) -> list[FlakyTest]:
    return [
        FlakyTest(test.name, place_of(test), sum(each), len(each))
        for test, each in passes.items()
        if 0 < sum(each) < len(each)
    ]


def _worth_repeating(suite: Suite) -> list[Test]:
    usable = [t for t, c in suite.usual.items() if c.result not in ("limit", "skipped")]
    return [test for test in usable if not suite.is_heavy(test)]

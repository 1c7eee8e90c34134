"""Finding flaky tests: those whose result depends on their order, or on the seed."""

from kata.judge.facts import Flakiness, FlakyTest
from kata.judge.jobs.suite import Suite, place_of
from kata.runner.collected import Test

_MOST_SEEDS = 8
_OPERATIONS_FOR_OTHER_SEEDS = 30_000
# Whether each test that draws a random number passes, seed by seed.
Passes = dict[Test, list[bool]]


def flakiness_of(suite: Suite) -> tuple[Flakiness, Passes]:
    by_order = suite.try_backwards()
    flaky = {test.name: FlakyTest(test.name, place_of(test)) for test in by_order}
    passes = _under_other_seeds(suite)
    for test, each in passes.items():
        if any(each) and not all(each):
            flaky[test.name] = FlakyTest(
                test.name, place_of(test), sum(each), len(each)
            )
    return Flakiness(list(flaky.values())), passes


def _under_other_seeds(suite: Suite) -> Passes:
    tests = [test for test in suite.repeatable if suite.usual[test].used_random]
    if not tests:
        return {}
    passes = {test: [not suite.usual[test].failed] for test in tests}
    cost = sum(suite.usual[test].operations + 200 for test in tests)
    affordable = _OPERATIONS_FOR_OTHER_SEEDS // (cost + 1)
    for seed in range(1, 1 + min(max(affordable, 3), _MOST_SEEDS)):
        for test, outcome in suite.outcomes(tests, seed=seed).items():
            passes[test].append(outcome.result in ("passed", "limit"))
    return passes

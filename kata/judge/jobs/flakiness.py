"""Finding flaky tests: those whose result depends on their order, or on the seed."""

from dataclasses import dataclass

from kata.judge.facts import FlakyTest
from kata.judge.jobs.own_tests import OwnTests, place_of
from kata.judge.jobs.trials import NO_CHANGE, Change, Trials
from kata.runner.suite import Outcome, Test

_OTHER_SEEDS = 16
_STEPS_FOR_OTHER_SEEDS = 100_000


@dataclass(frozen=True)
class Orders:
    flaky: list[FlakyTest]
    share_state: bool


def in_other_orders(own: OwnTests) -> Orders:
    def differs(outcome: Outcome) -> bool:
        return (outcome.result == "passed") != (own.result(outcome.test) == "passed")

    own.import_afresh()
    tests = _worth_repeating(own)
    backwards = list(own.suite.run(tests[::-1], own.budget()))
    again = list(own.suite.run(tests, own.budget()))
    flaky = [o.test for o in reversed(backwards) if differs(o)]
    wears = any(
        differs(o) or o.visited != own.baseline[o.test.id].visited
        for o in backwards + again
    )
    return Orders([FlakyTest(t.name, place_of(t)) for t in flaky], wears)


class Seeds:
    """Under which seeds each test that uses randomness passes."""

    def __init__(self, trials: Trials) -> None:
        self._trials, own = trials, trials.own
        tests = [t for t in _worth_repeating(own) if own.baseline[t.id].used_random]
        cost = sum(own.baseline[test.id].steps + 200 for test in tests)
        self._runs = 1 + min(max(_STEPS_FOR_OTHER_SEEDS // (cost + 1), 3), _OTHER_SEEDS)
        self._passing = {t.id: [0] if own.result(t) == "passed" else [] for t in tests}
        for seed in range(1, self._runs) if tests else []:
            with trials.running(list(self._passing), NO_CHANGE, seed) as outcomes:
                for outcome in outcomes:
                    if outcome.result in ("passed", "limit"):
                        self._passing[outcome.test.id].append(seed)
        self.flaky = [
            FlakyTest(test.name, place_of(test), passes, self._runs)
            for test in tests
            if 0 < (passes := len(self._passing[test.id])) < self._runs
        ]

    def always_notices(self, test: Test, change: Change) -> bool:
        if not self._trials.own.baseline[test.id].used_random:
            return True
        seeds = self._passing.get(test.id, [*range(self._runs)])
        # A test that sometimes fails anyway has to notice every time, and mostly pass.
        others = seeds[1:4] if len(seeds) == self._runs else seeds[1:]
        others = others if test.id in self._passing else others[:1]
        return len(seeds) > 2 / 3 * self._runs and all(
            self._trials.failures([test.id], change, lambda _: True, 1, seed)
            for seed in others
        )


def _worth_repeating(own: OwnTests) -> list[Test]:
    usable = [t for t in own.live if own.result(t) in ("passed", "assertion", "crash")]
    return [test for test in usable if not own.is_heavy(test)]

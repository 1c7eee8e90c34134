"""A `Suite` by itself, on a program of two functions."""

import contextlib
import sys

from kata.judge.jobs.program import ProgramJob
from kata.judge.jobs.suite import Suite, Version
from kata.runner.in_process import InProcess
from tests.support import submission_of

CODE = """
def one():
    return 1
def count(to):
    return sum(1 for _ in range(to))
"""
TESTS = """
import war
def test_long():
    assert war.count(900) == 900
def test_short():
    assert war.count(2) == 2
def test_wrong():
    assert war.count(2) == 3
def test_one():
    assert war.one() == 1
"""
IN_ORDER = """
import war
seen = []
def test_first():
    seen.append(war.one())
    assert seen
def test_second():
    assert seen == [1]
"""


def asked(tests, question):
    """Return what `question` makes of the suite, which lives only inside a job."""
    answers = []

    class Asking(ProgramJob):
        def run(self, program):
            answers.append(question(Suite(program, program.loader.load)))

    InProcess(Asking(), submission_of({"war.py": CODE, "war_test.py": tests})).close()
    return answers[0]


def names(tests):
    return [test.name for test in tests]


@contextlib.contextmanager
def miscounting(_):
    war = sys.modules["war"]
    real, war.count = war.count, lambda to: -1
    yield
    war.count = real


def test_the_first_run_says_what_passed_and_what_failed():
    run = asked(TESTS, lambda suite: suite.first_run)
    assert run.passed == ["test_long", "test_short", "test_one"]
    assert names(run.failed) == ["test_wrong"]


def test_only_passing_tests_that_reach_a_change_meet_it_the_cheapest_first():
    found = asked(TESTS, lambda suite: names(suite.reaching("war.count")))
    assert found == ["test_short", "test_long"]


def test_a_version_fails_the_tests_that_meet_it_and_leaves_nothing_behind():
    def failing_with_it_and_after(suite):
        version = Version("miscounting", "war.count", miscounting)
        with_it = [test for test in suite.passing if suite.fails(test, version)]
        return names(with_it), names(filter(suite.fails, suite.passing))

    assert asked(TESTS, failing_with_it_and_after) == (["test_long", "test_short"], [])


def test_a_run_stops_once_it_has_seen_enough():
    def until_a_failure(suite):
        return names(suite.outcomes(suite.tests, until=lambda outcome: outcome.failed))

    assert asked(TESTS, until_a_failure) == ["test_long", "test_short", "test_wrong"]


def test_independent_tests_pass_backwards():
    assert asked(TESTS, Suite.try_backwards) == []


def test_a_test_that_needs_an_earlier_one_gets_it_from_then_on():
    def before_and_after(suite):
        second = suite.tests[1]
        return suite.fails(second), names(suite.try_backwards()), suite.fails(second)

    assert asked(IN_ORDER, before_and_after) == (True, ["test_second"], False)

"""Setting up pytest, unittest and Hypothesis for quick runs that can be repeated."""

import contextlib
import unittest
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace

import pytest
from _pytest.fixtures import FixtureManager

from kata.runner.environment import Environment

# A student's Python 3.11 has these names, and the grader's 3.12 does not.
_ASSERTS_OF_3_11 = {
    "assertEquals": "assertEqual",
    "assertNotEquals": "assertNotEqual",
    "assert_": "assertTrue",
    "failUnless": "assertTrue",
    "failUnlessEqual": "assertEqual",
    "failIf": "assertFalse",
}


def set_up_pytest_and_unittest(environment: Environment) -> None:
    def main(*_: object, **__: object) -> int:
        environment.note_a_call("main")
        return 0

    vars(unittest)["main"] = vars(pytest)["main"] = main
    # It only warns, and takes a third of the time that a session takes to start.
    FixtureManager._check_for_wrapped_fixture = lambda *_: None  # type: ignore[method-assign]
    # Nobody sees unittest's diff of two lists, which can take longer than the whole suite.
    vars(unittest.case)["difflib"] = SimpleNamespace(ndiff=lambda *_: [])
    for old, new in _ASSERTS_OF_3_11.items():
        setattr(unittest.TestCase, old, getattr(unittest.TestCase, new))


@contextlib.contextmanager
def repeatable_hypothesis() -> Iterator[None]:
    from hypothesis import HealthCheck, Phase, configuration, settings

    configuration.set_hypothesis_home_dir(Path(".hypothesis").resolve())
    usual = settings.get_current_profile_name()
    settings.register_profile(
        "kata",
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=25,
        phases=[Phase.explicit, Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("kata")
    patch = pytest.MonkeyPatch()
    # It would search every loaded module for examples, ours too, which is slow. Only its
    # internals can stop that, so a release with other internals is left to search.
    with contextlib.suppress(ImportError, AttributeError):
        from hypothesis.internal.conjecture import providers
        from hypothesis.internal.constants_ast import Constants

        patch.setattr(providers, "_get_local_constants", Constants)
    try:
        yield
    finally:
        patch.undo()
        settings.load_profile(usual)
        configuration.set_hypothesis_home_dir(None)

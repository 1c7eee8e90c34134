"""Running a student's tests many times over, in one pytest session."""

import contextlib
import importlib
import inspect
import linecache
import re
import sys
import traceback
import unittest
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest import TestCase

import pytest
from _pytest.fixtures import FixtureManager
from _pytest.runner import runtestprotocol

from kata.runner import counter
from kata.runner.environment import Environment
from kata.runner.job import Context
from kata.runner.limits import TEST_SECONDS
from kata.runner.loader import FailedStatement, Loader
from kata.runner.outcome import Outcome, outcome_of
from kata.submission import Source

_UNUSED_PLUGINS = (
    "assertion cacheprovider debugging doctest faulthandler junitxml legacypath pastebin "
    "setuponly setupplan stepwise terminal threadexception unraisableexception warnings"
)
_SELDOM_USED = {"logging": "caplog", "tmpdir": "tmp_path", "recwarn": "recwarn"}
# Python 3.12 dropped these names, and the student's Python may be older than ours.
_OLD_ASSERTS = {
    "assertEquals": "assertEqual",
    "assertNotEquals": "assertNotEqual",
    "assert_": "assertTrue",
    "failUnless": "assertTrue",
    "failUnlessEqual": "assertEqual",
    "failIf": "assertFalse",
}
_USUAL_ENDS = (0, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED)
_HOOKS = re.compile(
    r"(?i)(set_?up|tear_?down)_?(module|class|method|function)|__unittest_"
)


@dataclass(frozen=True)
class Test:
    __test__ = False

    # The same test of a later import has the same id.
    id: str
    name: str = field(compare=False)
    source: Source = field(compare=False)
    item: Any = field(compare=False)

    @property
    def function(self) -> str:
        """Its name, without the parameters that `parametrize` adds."""
        return self.name.partition("[")[0]

    @property
    def params(self) -> dict[str, Any]:
        return getattr(getattr(self.item, "callspec", None), "params", {})

    @cached_property
    def is_plain(self) -> bool:
        """Whether pytest would only call it, and take longer over that than it takes."""
        item, function = self.item, self.item.function
        bases = [
            each for each in getattr(item.cls, "__mro__", ()) if each is not TestCase
        ]
        names = {
            name for holder in [*bases, item.module, function] for name in vars(holder)
        }
        fixtures = item._fixtureinfo.name2fixturedefs
        # pytest makes fixtures of parameters, and of each TestCase's hooks.
        makers = {
            each[-1].func.__module__.partition(".")[0] for each in fixtures.values()
        }
        return not (
            any(map(_HOOKS.match, names))
            or makers - {"_pytest"}
            or set(item._fixtureinfo.argnames) != self.params.keys()
            or {mark.name for mark in item.iter_markers()} - {"parametrize"}
            or self.function.count(".") > 1
            or inspect.iscoroutinefunction(function)
            or hasattr(function, "hypothesis")
        )

    def call(self) -> None:
        """Call a plain test of the latest import."""
        owner: Any = sys.modules[self.source.module]
        name = self.item.originalname
        if self.item.cls:
            cls = getattr(owner, self.item.parent.name)
            owner = cls(name) if issubclass(cls, TestCase) else cls()
        with contextlib.ExitStack() as afterwards:
            if isinstance(owner, TestCase):
                afterwards.callback(owner.doCleanups)
                owner.setUp()
                afterwards.callback(owner.tearDown)
            getattr(owner, name)(**self.params)

    @property
    def line(self) -> int:
        code = getattr(getattr(self.item, "function", None), "__code__", None)
        return code.co_firstlineno if code else 0


class _Imported(pytest.Module):
    def _getobj(self) -> Any:
        return sys.modules[self.path.stem]


class PytestSession:
    """A pytest plugin that hands the session over, and skips the costly reports."""

    def __init__(
        self, context: Context, loader: Loader, environment: Environment
    ) -> None:
        self.before_each: Callable[[], None] = lambda: None
        self._context, self._loader, self._environment = context, loader, environment
        self._failure: Exception | None = None
        # Functions entered by set-up that many tests share, such as `setUpClass`.
        self.reached_by_shared_fixtures: dict[str, None] = {}
        self._errors: list[BaseException] = []
        self._collecting: Source | None = None
        self._wanted: set[str] = set()

    def within_a_session(self, work: Callable[[], None]) -> None:
        """Call `work` inside a pytest session that reads none of the student's settings."""
        self._work = work
        text = "".join(source.text for source in self._loader.submission.sources)
        unused = _UNUSED_PLUGINS.split()
        unused += [plugin for plugin, word in _SELDOM_USED.items() if word not in text]
        arguments = [f"-pno:{name}" for name in unused]
        arguments += ["-s", "--noconftest", "--disable-plugin-autoload", "--rootdir=."]
        if "tmpdir" not in unused:
            arguments.append("--basetemp=.pytest-tmp")
        with open("pytest.ini", "w") as settings:
            settings.write("[pytest]\npython_classes = *Test* test*\n")
        main = pytest.main
        with _tamed_test_tools(self._environment, "hypothesis" in text):
            code = main([*arguments, "-c", "pytest.ini"], [self])
        if self._failure or code not in _USUAL_ENDS:
            raise self._failure or RuntimeError(f"pytest ended with {code}")

    def collect(
        self, sources: Sequence[Source], fixtures: bool = True, only: Sequence[str] = ()
    ) -> list[Test]:
        """Import the tests, or at least those with the ids in `only`.

        What fails on the way joins the loader's failed statements.
        """
        loader = self._loader
        self._wanted = {part for each in only for part in re.findall(r"\w+", each)}
        shared = [s for s in loader.submission.fixtures if s.module == "conftest"]
        holders = [self.imported(source) for source in shared if fixtures]
        tests = []
        for source in sources:
            if self.imported(source) is None:
                continue
            node = _Imported.from_parent(self._session, path=loader.path_of(source))
            for holder in filter(None, holders):
                # Fixtures only: a student's hooks could rewrite the results.
                self._session._fixturemanager.parsefactories(holder=holder, node=node)
            self._collecting = source
            for item in self._items_under(node):
                name = item.nodeid.partition("::")[2].replace("::", ".")
                tests.append(Test(f"{source.module}::{name}", name, source, item))
        return tests

    def run(
        self,
        tests: Sequence[Test],
        operations: Callable[[Test], tuple[int, int]],
        label: str = "",
        seed: int = 0,
        seconds: int = TEST_SECONDS,
    ) -> Generator[tuple[Test, Outcome], None, None]:
        """Run the tests in turn. `label` tells this run's hangs from another's."""
        through_pytest = (test.item for test in tests if not test.is_plain)
        next(through_pytest, None)
        try:
            for test in tests:
                following = None if test.is_plain else next(through_pytest, None)
                self._environment.reset(seed)
                self._loader.seen.clear()
                self._loader.assertions_held = 0
                self.before_each()
                counter.allow(*operations(test))
                outcome = outcome_of(
                    partial(self._call, test, following, label, seconds), seed
                )
                outcome.assertions_held = self._loader.assertions_held
                yield test, self._sorted_out(test, outcome)
        finally:
            self._tear_down()

    def _call(self, test: Test, following: Any, label: str, seconds: int) -> None:
        self._context.begin(f"{label} {test.id}", seconds)
        if test.is_plain:
            return test.call()
        self._errors = errors = []
        try:
            runtestprotocol(test.item, log=False, nextitem=following)
        except BaseException as error:
            errors.append(error)
            self._tear_down()
        if errors:  # A test that closed `capsys` leaves it in force.
            test.item.config.pluginmanager.getplugin("capturemanager").unset_fixture()
            raise next(filter(self._is_assertion, errors), errors[0])

    def _tear_down(self) -> None:
        with contextlib.suppress(BaseException):
            self._session._setupstate.teardown_exact(None)

    def _sorted_out(self, test: Test, outcome: Outcome) -> Outcome:
        skips = (pytest.skip.Exception, pytest.xfail.Exception, unittest.SkipTest)
        may_fail = not test.is_plain and test.item.get_closest_marker("xfail")
        if isinstance(outcome.error, skips) or may_fail:
            outcome.result = "skipped"
        elif (
            outcome.result == "crash"
            and outcome.error
            and self._is_assertion(outcome.error)
        ):
            outcome.result = "assertion"
        return outcome

    def _is_assertion(self, error: BaseException) -> bool:
        """Whether a test found something wrong, as against tripping over it."""
        if isinstance(error, BaseExceptionGroup):  # Hypothesis may report several.
            return any(map(self._is_assertion, error.exceptions))
        loader, entries = self._loader, list(traceback.walk_tb(error.__traceback__))
        theirs = [e for e in entries if loader.source_at(e[0].f_code.co_filename)]
        if theirs and loader.is_program(theirs[-1][0].f_code):
            return False
        # `except: assert False` only dresses a crash up.
        if error.__context__ and not self._is_assertion(error.__context__):
            return False
        if isinstance(error, AssertionError | pytest.fail.Exception):
            return True
        frame = entries[-1][0] if theirs[-1:] == entries[-1:] != [] else None
        line = (
            linecache.getline(frame.f_code.co_filename, entries[-1][1]) if frame else ""
        )
        by_hand = re.search(rf"\braise {type(error).__name__}\b", line)
        return isinstance(error, Exception) and bool(by_hand)

    def imported(self, source: Source) -> Any:
        try:
            return importlib.import_module(source.module)
        except BaseException as error:
            self._loader.failed_statements.append(FailedStatement(source, 0, error))
            return None

    def _items_under(self, node: pytest.Collector) -> Iterator[pytest.Item]:
        try:
            children = list(node.collect())
        except BaseException as error:
            self._could_not_collect(error)
            return
        for child in children:
            if isinstance(child, pytest.Item):
                yield child
            else:
                yield from self._items_under(child)

    def _could_not_collect(self, error: BaseException, line: int = 0) -> None:
        assert self._collecting
        self._loader.failed_statements.append(
            FailedStatement(self._collecting, line, error)
        )

    # pytest calls the rest.

    def pytest_addoption(self, parser: pytest.Parser) -> None:
        parser.addoption("--verbose", default=0)  # These are the absent plugins'.
        parser.addoption("--usepdb")
        parser.addoption("--trace")

    @pytest.hookimpl(tryfirst=True, specname="pytest_pycollect_makeitem")
    def pytest_pass_over(self, name: str) -> list[pytest.Item] | None:
        return [] if self._wanted and name not in self._wanted else None

    def pytest_collection(self) -> bool:
        return True

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        self._session = session
        try:
            self._work()
        except Exception as error:
            self._failure = error
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_pycollect_makeitem(self, obj: object) -> Generator[None, Any, Any]:
        try:
            return (yield)
        except (Exception, pytest.fail.Exception) as error:
            code = getattr(obj, "__code__", None)
            self._could_not_collect(error, code.co_firstlineno if code else 0)
            return []

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(
        self, fixturedef: pytest.FixtureDef[Any]
    ) -> Generator[None, Any, Any]:
        if fixturedef.scope == "function":
            return (yield)
        before, counter.reached = counter.reached, {}
        try:
            return (yield)
        finally:
            self.reached_by_shared_fixtures |= counter.reached
            counter.reached = before

    def pytest_runtest_makereport(
        self, item: pytest.Item, call: Any
    ) -> pytest.TestReport:
        # Failures inside `subTest` come this way too.
        if call.excinfo:
            self._errors.append(call.excinfo.value)
        outcome: Any = "failed" if call.excinfo else "passed"
        return pytest.TestReport(item.nodeid, ("", 0, ""), {}, outcome, None, call.when)


@contextlib.contextmanager
def _tamed_test_tools(
    environment: Environment, uses_hypothesis: bool
) -> Iterator[None]:
    def main(*_: Any, **__: Any) -> int:
        environment.met("main")
        return 0

    # It only warns, and takes a third of the time that a session takes to start.
    FixtureManager._check_for_wrapped_fixture = lambda *_: None  # type: ignore[method-assign]
    vars(unittest)["main"] = vars(pytest)["main"] = main
    # Nobody sees unittest's diff of two lists, which can take longer than the whole suite.
    vars(unittest.case)["difflib"] = SimpleNamespace(ndiff=lambda *_: [])
    for old, new in _OLD_ASSERTS.items():
        setattr(unittest.TestCase, old, getattr(unittest.TestCase, new))
    if not uses_hypothesis:
        yield
        return
    from hypothesis import HealthCheck, Phase, configuration, settings
    from hypothesis.internal import constants_ast
    from hypothesis.internal.conjecture import providers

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
    try:
        with pytest.MonkeyPatch.context() as patch:
            # It would mine every loaded module for examples, ours too: slow, and uneven.
            nothing = constants_ast.Constants
            patch.setattr(providers, "_get_local_constants", nothing, raising=False)
            yield
    finally:
        settings.load_profile(usual)
        configuration.set_hypothesis_home_dir(None)

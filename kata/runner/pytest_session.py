"""Running a student's tests many times over, in one pytest session."""

import contextlib
import importlib
import linecache
import re
import sys
import traceback
import unittest
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import pytest
from _pytest.runner import runtestprotocol

from kata.runner import counter
from kata.runner.collected import Test, first_line_of
from kata.runner.environment import Environment
from kata.runner.job import Context
from kata.runner.limits import TEST_SECONDS
from kata.runner.loader import FailedStatement, Loader
from kata.runner.outcome import Outcome, Result, outcome_of
from kata.runner.tool_settings import repeatable_hypothesis, set_up_pytest_and_unittest
from kata.submission import Source

_UNUSED_PLUGINS = (
    "assertion cacheprovider debugging doctest faulthandler junitxml legacypath pastebin "
    "setuponly setupplan stepwise terminal threadexception unraisableexception warnings"
)
_SELDOM_USED = {"logging": "caplog", "tmpdir": "tmp_path", "recwarn": "recwarn"}
_OPTIONS = "-s --noconftest --disable-plugin-autoload --rootdir=. -c pytest.ini"
_SKIPS = (pytest.skip.Exception, pytest.xfail.Exception, unittest.SkipTest)
_USUAL_ENDS = (0, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED)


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
        self._wanted: set[str] = set()

    def within_a_session(self, work: Callable[[], None]) -> None:
        """Call `work` inside a pytest session that reads none of the student's settings."""
        self._work = work
        text = "".join(source.text for source in self._loader.submission.sources)
        unused = _UNUSED_PLUGINS.split()
        unused += [plugin for plugin, word in _SELDOM_USED.items() if word not in text]
        arguments = [f"-pno:{name}" for name in unused] + _OPTIONS.split()
        if "tmpdir" not in unused:
            arguments.append("--basetemp=.pytest-tmp")
        Path("pytest.ini").write_text("[pytest]\npython_classes = *Test* test*\n")
        real_main = pytest.main
        set_up_pytest_and_unittest(self._environment)
        with (
            repeatable_hypothesis()
            if "hypothesis" in text
            else contextlib.nullcontext()
        ):
            code = real_main(arguments, [self])
        if self._failure or code not in _USUAL_ENDS:
            raise self._failure or RuntimeError(f"pytest ended with {code}")

    def collect(
        self, sources: Sequence[Source], fixtures: bool = True, only: Sequence[str] = ()
    ) -> list[Test]:
        """Import the tests, or at least those with the ids in `only`.

        What fails on the way joins the loader's failed statements.
        """
        self._wanted = set(re.findall(r"\w+", " ".join(only)))
        conftest = None
        for source in self._loader.submission.fixtures:
            if fixtures and source.module == "conftest":
                conftest = self.imported(source)
        tests = []
        for source in filter(self.imported, sources):
            node = _Imported.from_parent(
                self._session, path=self._loader.path_of(source)
            )
            # Its fixtures only: a student's hooks could rewrite the results.
            if conftest:
                self._session._fixturemanager.parsefactories(holder=conftest, node=node)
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
        # pytest keeps whatever set-up a test shares with the one that follows it.
        items = [test.item for test in tests if not test.is_plain]
        self._following = dict(pairwise(items))
        try:
            for test in tests:
                self._environment.reset(seed)
                self._loader.seen.clear()
                self._loader.assertions_held = 0
                self.before_each()
                counter.allow(*operations(test))
                outcome = outcome_of(partial(self._call, test, label, seconds), seed)
                outcome.assertions_held = self._loader.assertions_held
                outcome.result = self._result_of(test, outcome)
                yield test, outcome
        finally:
            self._tear_down()

    def _call(self, test: Test, label: str, seconds: int) -> None:
        self._context.begin(f"{label} {test.id}", seconds)
        if test.is_plain:
            return test.call()
        self._errors = errors = []
        try:
            runtestprotocol(
                test.item, log=False, nextitem=self._following.get(test.item)
            )
        except BaseException as error:
            errors.append(error)
            self._tear_down()
        if errors:  # A test that closed `capsys` leaves it in force.
            test.item.config.pluginmanager.getplugin("capturemanager").unset_fixture()
            raise next(filter(self._is_assertion, errors), errors[0])

    def _result_of(self, test: Test, outcome: Outcome) -> Result:
        may_fail = not test.is_plain and test.item.get_closest_marker("xfail")
        if may_fail or isinstance(outcome.error, _SKIPS):
            return "skipped"
        if outcome.error and self._is_assertion(outcome.error):
            return "assertion"
        return outcome.result

    def _tear_down(self) -> None:
        with contextlib.suppress(BaseException):
            self._session._setupstate.teardown_exact(None)

    def _is_assertion(self, error: BaseException) -> bool:
        """Whether a test found something wrong, as against tripping over it."""
        if isinstance(error, BaseExceptionGroup):  # Hypothesis may report several.
            return any(map(self._is_assertion, error.exceptions))
        calls = [(f.f_code, line) for f, line in traceback.walk_tb(error.__traceback__)]
        theirs = [code for code, _ in calls if self._loader.source_at(code.co_filename)]
        if theirs and self._loader.is_program(theirs[-1]):
            return False
        # `except: assert False` only dresses a crash up.
        if error.__context__ and not self._is_assertion(error.__context__):
            return False
        if isinstance(error, AssertionError | pytest.fail.Exception):
            return True
        if not (theirs and isinstance(error, Exception)):
            return False
        # A test may raise an error of its own in place of an `assert`.
        code, line = calls[-1]
        text = linecache.getline(code.co_filename, line)
        return code is theirs[-1] and bool(
            re.search(rf"\braise {type(error).__name__}\b", text)
        )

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
            self._could_not_collect(error, first_line_of(obj))
            return []

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(
        self, fixturedef: pytest.FixtureDef[Any]
    ) -> Generator[None, Any, Any]:
        if fixturedef.scope == "function":
            return (yield)
        with counter.recording_in(self.reached_by_shared_fixtures):
            return (yield)

    def pytest_runtest_makereport(
        self, item: pytest.Item, call: Any
    ) -> pytest.TestReport:
        # Failures inside `subTest` come this way too.
        if call.excinfo:
            self._errors.append(call.excinfo.value)
        outcome: Any = "failed" if call.excinfo else "passed"
        return pytest.TestReport(item.nodeid, ("", 0, ""), {}, outcome, None, call.when)

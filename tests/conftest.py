import gc
import os
import shutil
import signal
from itertools import groupby

import pytest
from hypothesis import HealthCheck, settings

from kata import course
from kata.judge.warm_up import warm_up

pytest.register_assert_rewrite("tests.support")
settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=50,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")
# A shell's background job ignores Ctrl+C, and so would the commands that tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def _warm():
    """As under ptw, each forked child then finds all that it needs imported."""
    warm_up(course.all_steps())
    gc.freeze()


@pytest.fixture(autouse=True)
def _cache_of_its_own(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    if not (path := os.environ.get("KATA_BROWSER") or next(filter(None, found), None)):
        pytest.skip("There is no Chromium on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Of the many cases of a `sweep`, one in twelve is quick and the others are slow."""
    sweeps = [item for item in items if item.get_closest_marker("sweep")]
    for _, cases in groupby(sweeps, key=lambda item: item.function):
        for number, case in enumerate(cases):
            if number % 12:
                case.add_marker("slow")

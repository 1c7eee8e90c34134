import os
import shutil
import subprocess
import sys

import pytest
from filelock import FileLock

from benchmarks.browser import served
from tests.support import REPOSITORY


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """It is built once for all of pytest's workers."""
    if not shutil.which("npm"):
        pytest.skip("Building the site needs Node.js.")
    home = tmp_path_factory.getbasetemp()
    home = (home.parent if "PYTEST_XDIST_WORKER" in os.environ else home) / "www"
    folder = home / "a class" / "war"
    with FileLock(f"{home}.lock"):
        if not folder.exists():
            subprocess.run(
                [sys.executable, REPOSITORY / "web/build.py", folder], check=True
            )
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    """Its address, which is a sub-path."""
    with served(site_folder.parent.parent) as url:
        yield f"{url}a%20class/war/"


@pytest.fixture
def context(browser, site):
    """Whatever a test does, the page asks no other host, and throws no error."""
    strays = []
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(90_000)
        context.on("request", lambda r: r.url.startswith(site) or strays.append(r.url))
        context.on("weberror", lambda error: strays.append(error.error))
        yield context
    assert strays == []

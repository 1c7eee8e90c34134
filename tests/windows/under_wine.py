"""`tox -e wine`: Windows Python gives the same verdicts as this one."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import REPOSITORY, environment

SMOKE = Path(__file__).with_name("smoke.py")


def call(*command, **variables):
    done = subprocess.run(
        list(map(str, command)),
        env=environment(WINEDEBUG="-all", **variables),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="replace",
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def windows_python(tmp_path):
    """Python 3.11, because later ones crash under Wine 8."""
    if not shutil.which("wine"):
        pytest.skip("Wine is not installed, so Windows Python was not tried.")
    given = os.environ.get("KATA_WINDOWS_PYTHON")
    if not given and not shutil.which("micromamba"):
        pytest.skip(
            "There is no Windows Python: install micromamba, or set KATA_WINDOWS_PYTHON."
        )
    home = tmp_path / "python"
    if given:
        shutil.copytree(given, home)
    else:
        options = ["-y", "-q", "--platform", "win-64", "-c", "conda-forge"]
        call("micromamba", "create", "-p", home, *options, "python=3.11")
    target = ["--python-platform", "windows", "--python-version", "3.11"]
    target += [
        "--target",
        home / "Lib" / "site-packages",
        "--reinstall-package",
        "war-kata",
    ]
    call(sys.executable, "-m", "uv", "pip", "install", *target, REPOSITORY)
    return home / "python.exe"


def test_windows_gives_the_same_verdicts(windows_python, tmp_path):
    here, there = tmp_path / "here", tmp_path / "there"
    here.mkdir()
    there.mkdir()
    prefix = str(tmp_path / "wine")
    call("wine", "winecfg", "-v", "win10", WINEPREFIX=prefix)
    call(sys.executable, SMOKE, here)
    call("wine", windows_python, f"Z:{SMOKE}", f"Z:{there}", WINEPREFIX=prefix)
    ours, theirs = (
        json.loads((path / "verdicts.json").read_text()) for path in (here, there)
    )
    assert theirs == ours | {"platform": "win32"}
    assert theirs["check"]["score"] == 100

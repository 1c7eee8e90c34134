"""`tox -e wine`: Windows Python gives the same verdicts as this one."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pexpect
import psutil
import pytest

from tests.support import REPOSITORY, environment, solution, write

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


@pytest.fixture(scope="module")
def windows_python(tmp_path_factory):
    """Python 3.11, because later ones crash under Wine 8."""
    if not shutil.which("wine"):
        pytest.skip("Wine is not installed, so Windows Python was not tried.")
    given = os.environ.get("KATA_WINDOWS_PYTHON")
    if not given and not shutil.which("micromamba"):
        pytest.skip(
            "There is no Windows Python: install micromamba, or set KATA_WINDOWS_PYTHON."
        )
    home = tmp_path_factory.mktemp("windows") / "python"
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


@pytest.fixture(scope="module")
def prefix(windows_python):
    folder = str(windows_python.parents[1] / "wine")
    call("wine", "winecfg", "-v", "win10", WINEPREFIX=folder)
    return folder


def test_windows_gives_the_same_verdicts(windows_python, prefix, tmp_path):
    here, there = tmp_path / "here", tmp_path / "there"
    here.mkdir()
    there.mkdir()
    call(sys.executable, SMOKE, here)
    call("wine", windows_python, f"Z:{SMOKE}", f"Z:{there}", WINEPREFIX=prefix)
    ours, theirs = (
        json.loads((path / "verdicts.json").read_text()) for path in (here, there)
    )
    assert theirs == ours | {"platform": "win32"}
    assert theirs["check"]["score"] == 100


def test_keys_on_a_network_path_and_nothing_outlives_a_kill(
    windows_python, prefix, tmp_path
):
    share = Path(prefix, "dosdevices", "unc", "school")
    share.mkdir(parents=True)
    (share / "home").symlink_to(tmp_path)
    # Wine's console takes no keys until something has read a line from it.
    start = "input('Ready?'); from kata.__main__ import main; main()"
    command = [str(windows_python), "-c", start, "start", r"\\school\home\w"]
    variables = environment(WINEDEBUG="-all", WINEPREFIX=prefix, TERM="xterm")
    with pexpect.spawn("wine", command, env=variables, timeout=60) as terminal:

        def see(words):  # Wine draws a space as a move of the cursor.
            terminal.expect(".{1,12}?".join(words.split()))

        see("Ready")
        terminal.send("\r")
        see("q quit")
        terminal.send("h")
        see("q close")
        terminal.send("q")
        see("q quit")
        write(tmp_path / "w", {n: solution(1, n) for n in ("war.py", "war_test.py")})
        see("Step 1 is done")
        terminal.send("n")
        see("Step 2")
        write(tmp_path / "w", {"war.py": "sum(iter(int, 1))"})
        while not any(p.cpu_percent(0.5) > 80 for p in pythons(prefix)[1:]):
            pass
        pythons(prefix)[0].kill()
        deadline = time.monotonic() + 30
        while pythons(prefix):
            assert time.monotonic() < deadline
            time.sleep(0.2)


def pythons(prefix):
    """The oldest is the one that was started."""
    found = [
        process
        for process in psutil.process_iter(["name", "environ", "create_time"])
        if process.info["name"] == "python.exe"
        and (process.info["environ"] or {}).get("WINEPREFIX") == prefix
    ]
    return sorted(found, key=lambda process: process.info["create_time"])

"""The README's first line, on the laptops that a class has."""

import ast
import os
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.support import REPOSITORY, environment, write

only_posix = pytest.mark.skipif(os.name == "nt", reason="The fakes are shell scripts.")


def script(path, text):
    write(path.parent, {path.name: f"#!/bin/sh\n{text}\n"})
    path.chmod(0o755)


def start(folder, pretend=""):
    code = (
        f"import sys, runpy; {pretend}\nrunpy.run_path('start.py', run_name='__main__')"
    )
    return subprocess.run(
        [sys.executable, "-c", code],
        cwd=folder,
        env=environment(PATH=str(folder / "bin")),
        capture_output=True,
        text=True,
    )


@pytest.fixture
def clone(tmp_path):
    shutil.copy(REPOSITORY / "start.py", tmp_path)
    script(tmp_path / "bin" / "python3", "exit 1")  # It fails the test of its version.
    return tmp_path


OLD = "sys.executable = 'bin/python3'; sys.version = '3.9.6 (default)'"


@only_posix
def test_an_old_python_is_told_at_once_what_is_needed(clone):
    done = start(clone, OLD)
    assert "needs Python 3.11 or later, and this is Python 3.9.6" in done.stderr
    assert not (clone / ".venv").exists()


@only_posix
def test_the_second_try_replaces_the_old_environment(clone):
    script(clone / ".venv" / "bin" / "python", "exit 1")
    write(clone, {".venv/pyvenv.cfg": "version = 3.9.6", "random.py": "1 / 0"})
    # A newer Python, whose `venv --clear` makes one that says what it is asked.
    script(clone / "new", 'echo "$@"')
    makes = 'case "$*" in *"venv --clear"*) /bin/cp new .venv/bin/python;; esac'
    script(clone / "bin" / "python3.13", makes)
    done = start(clone, OLD)
    assert done.returncode == 0, done.stderr
    assert f"--prefer-binary {clone}\n-P -m kata start" in done.stdout


@only_posix
def test_in_a_handout_it_installs_what_the_instructor_pinned(clone):
    script(clone / ".venv" / "bin" / "python", 'echo "$@"')
    write(clone, {"handout.toml": 'install = "war-kata @ https://example.org/k.zip"'})
    assert "binary war-kata @ https://example.org/k.zip\n" in start(clone).stdout


def test_an_old_python_can_read_the_script():
    text = (REPOSITORY / "start.py").read_text("utf-8")
    assert ast.parse(text, feature_version=(3, 6))
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text("utf-8"))[
        "project"
    ]
    assert project["requires-python"] == ">=3.11"
    assert "(3, 11)" in text

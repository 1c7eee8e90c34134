"""What differs on a student's own computer, simulated."""

import errno
import io
import json
import zipfile
from importlib import metadata
from pathlib import Path

import pytest

from kata import cli
from kata.course.rubric import load_rubric
from kata.grading.autograder.packing import autograder_zip
from kata.judge import mutants
from tests.support import MODEL_TESTS, WAR, kata, kata_json, run, solution, write

pytestmark = pytest.mark.slow
FINISHED = {"war.py": WAR, "war_test.py": MODEL_TESTS}


@pytest.mark.parametrize("name", ["random", "signal", "json", "click"])
def test_a_file_named_like_a_module_does_not_stop_python_m_kata(workspace, name):
    write(workspace, {f"{name}.py": "raise SystemExit(9)"})
    done = run("kata", "status", cwd=workspace, safe_path=False)
    assert (done.returncode, done.stderr) == (0, "")


def test_an_editors_coverage_button_works(workspace):
    write(workspace, {name: solution(1, name) for name in FINISHED})
    done = run("pytest", "--cov=.", "--cov-branch", cwd=workspace)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "100%" in done.stdout.partition("TOTAL")[2]


@pytest.mark.parametrize(
    "name",
    [
        "flycheck_war_test.py",
        "war_test_flymake.py",
        ".#war_test.py",
        "#war_test.py#",
        "war_test.py~",
        "war_test.py.3fa9c1d07b.py",
        "war_test.py___jb_tmp___",
    ],
)
def test_an_editors_scratch_copy_is_ignored(workspace, name):
    write(workspace, {name: "def test_half_typed(:\n    assert"})
    assert kata_json("status", cwd=workspace)["colour"] == "red"


def test_without_mutmut_only_mutation_is_missing(tmp_path):
    hiding = "import sys; sys.modules['mutmut'] = sys.modules['libcst'] = None"
    write(
        tmp_path, {"site/sitecustomize.py": hiding, "r.toml": "[weights]\nmutation = 1"}
    )
    work = write(tmp_path / "work", FINISHED)
    options = {"cwd": work, "PYTHONPATH": str(tmp_path / "site")}
    assert "is not installed" in kata("mutate", expect=2, **options).stderr
    report = json.loads(kata("check", "--json", **options).stdout)
    assert (report["score"], list(report["figures"])) == (100, ["coverage"])
    weighed = kata("check", "--json", "--rubric", "../r.toml", **options).stdout
    assert json.loads(weighed)["held_back"] == mutants.NOT_INSTALLED


def test_an_autograder_can_be_built_without_mutmut(monkeypatch):
    def version(name, real=metadata.version):
        return real("absent" if name == "mutmut" else name)

    monkeypatch.setattr(metadata, "version", version)
    packed = zipfile.ZipFile(io.BytesIO(autograder_zip(load_rubric())))
    assert b"mutmut==3.10.0\n" in packed.read("requirements.txt")


def test_a_full_disk_is_reported_with_the_path(tmp_path, monkeypatch, capsys):
    def fail(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fail)
    monkeypatch.setattr(cli.signal, "signal", lambda *_: None)
    assert cli.run(["export", "gradescope", str(tmp_path / "a.zip")]) == 2
    assert f"No space left on device: {tmp_path / 'a.zip'}" in capsys.readouterr().err

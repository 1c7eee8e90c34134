"""The kata away from its checkout: as a wheel, and as an autograder."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from tests.support import (
    MODEL_TESTS,
    REPOSITORY,
    WAR,
    edited,
    environment,
    kata,
    run,
    write,
)

pytestmark = pytest.mark.slow


def test_the_wheel_carries_the_course(tmp_path):
    built = run("hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=REPOSITORY)
    assert built.returncode == 0, built.stderr
    site = tmp_path / "site"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    kata("start", "--no-watch", cwd=tmp_path, PYTHONPATH=str(site))
    shown = kata(
        "solution", "--yes", cwd=tmp_path / "my-war", PYTHONPATH=str(site)
    ).stdout
    assert str(site / "kata" / "solutions" / "01_card") in shown


@pytest.mark.skipif(os.name == "nt", reason="Gradescope runs Linux.")
def test_the_autograder_works_in_gradescopes_layout(tmp_path):
    private = "from kata.author import *\nprint(1)\n"
    private += "@check('Card')\ndef secret(war):\n    expect(0, 'No.')"
    write(
        tmp_path, {"r.toml": "total = 200\nprivate_checks = ['p.py']", "p.py": private}
    )
    kata("export", "gradescope", "--rubric", "r.toml", cwd=tmp_path)
    archive = zipfile.ZipFile(tmp_path / "autograder.zip")
    assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
    root = tmp_path / "autograder"
    archive.extractall(root / "source")
    # A curl that reaches nothing, and no Python that is new enough to do without it.
    for name in ("curl", "python3.14"):
        write(
            tmp_path, {f"bin/{name}": f"#!/bin/sh\ntouch {tmp_path}/{name}\nexit 6\n"}
        )
        (tmp_path / "bin" / name).chmod(0o755)
    path = f"{tmp_path / 'bin'}:{os.environ['PATH']}"
    variables = environment(AUTOGRADER_ROOT=str(root), PATH=path)

    def result_after(script):
        subprocess.run(["bash", root / "source" / script], env=variables, check=False)
        return json.loads((root / "results" / "results.json").read_text())

    assert "did not finish" in result_after("run_autograder")["output"]
    subprocess.run(["bash", root / "source" / "setup.sh"], env=variables, check=True)
    assert (tmp_path / "curl").exists() or sys.version_info >= (3, 14)
    write(root / "submission", {"hw/war.py": WAR, "hw/war_test.py": MODEL_TESTS})
    result = result_after("run_autograder")
    assert result["score"] == 197
    assert [
        test["output"][:3] for test in result["tests"] if test["status"] == "failed"
    ] == ["No."]
    script = root / "source" / "run_autograder"
    script.write_text(edited(script.read_text(), " 540 ", " 0.01 "))
    assert "nine minutes" in result_after("run_autograder")["output"]

"""The last lesson's own commands, taken from its text, in an empty folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest

from kata import course
from tests.support import MODEL_TESTS, WAR, flat, kata, write

BLOCKS = re.findall(r"(?s)(.*?)```(\w+)\n(.*?)```", course.last_lesson())
PROMPT = "<the next command>"


def as_a_pattern(printed):
    """In the lesson, three dots stand for anything."""
    pieces = [re.escape(flat(piece)) for piece in printed.split("...")]
    return ".*".join(pieces)


def new_terminal(folder):
    """It has Python and git, and nothing of the kata's environment."""
    python = Path(sys.base_prefix) / "bin"
    path = f"{python}:{os.defpath}"
    unset = ("VIRTUAL_ENV", "PYTHONPATH", "PROMPT_COMMAND")
    variables = {
        k: v for k, v in os.environ.items() if k not in unset and "PYTEST" not in k
    }
    variables |= {"PATH": path, "PS1": PROMPT, "TERM": "dumb", "NO_COLOR": "1"}
    # The files are saved faster than a person could, which Python's cache would miss.
    variables["PYTHONDONTWRITEBYTECODE"] = "1"
    shell = pexpect.spawn(
        "bash --norc",
        cwd=folder,
        env=variables,
        encoding="utf-8",
        timeout=300,
        echo=False,
    )
    shell.expect(PROMPT)
    return shell


def typed(shell, command):
    shell.sendline(command)
    printed = ""
    if command == "ptw":
        shell.expect(r"in [\d.]+s")
        printed = shell.before + shell.after
        shell.sendintr()
    shell.expect(PROMPT)
    return printed + shell.before


@pytest.mark.slow
@pytest.mark.skipif(
    os.name == "nt", reason="The test types the lines for macOS and Linux."
)
def test_the_lesson_leads_from_an_empty_folder_to_a_commit(tmp_path):
    shell, project, printed = new_terminal(tmp_path), tmp_path / "fines", ""
    survivors = []
    for before, kind, text in BLOCKS:
        if kind == "sh":
            said = [typed(shell, command) for command in text.splitlines()]
            printed = flat(" ".join(said))
            if "mutmut results" in text:
                survivors.append(said[-1].count("survived"))
        elif kind == "text":
            assert re.search(as_a_pattern(text), printed), printed
        elif kind != "powershell":
            verb, name = re.findall(r"(?i)(save|add) this [^`]*`(.+?)`", flat(before))[
                -1
            ]
            path = project / name
            path.write_text(f"{path.read_text()}\n\n{text}" if verb == "Add" else text)
    assert survivors == [2, 0]
    assert "3 passed" in typed(shell, "pytest -q")
    assert subprocess.check_output(["git", "status", "--short"], cwd=project) == b""
    assert_that_a_constant_gets_no_mutants(shell, project)
    shell.close()


def assert_that_a_constant_gets_no_mutants(shell, project):
    code = (project / "fines.py").read_text().replace("14", "LAST_DAY")
    (project / "fines.py").write_text(f"LAST_DAY = 14\n\n\n{code}")
    typed(shell, "rm -r mutants; mutmut run")
    mutants = (project / "mutants" / "fines.py").read_text()
    assert "return 501" in mutants
    assert "15" not in mutants


@pytest.mark.slow
def test_every_way_out_leads_to_it(tmp_path):
    assert all("$last_lesson" in course.step_numbered(n).lesson for n in (9, 17))
    kata(
        "export",
        "handout",
        "h",
        "--install-from",
        "https://example.org/k.zip",
        cwd=tmp_path,
    )
    root = write(tmp_path / "h", {"war.py": WAR, "war_test.py": MODEL_TESTS})
    assert course.LAST_LESSON in (root / "README.md").read_text("utf-8")
    assert (root / course.LAST_LESSON).read_text("utf-8") == course.last_lesson()
    assert "kata lesson 18" in kata("status", cwd=root).stdout
    assert "A project of your own" in kata("lesson", "18", cwd=root).stdout

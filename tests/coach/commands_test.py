import json
import shutil
import sys

import pytest

from kata import course
from tests.coach.screen_test import screen, solved
from tests.support import WAR, flat, kata, kata_json, solution, write

pytestmark = pytest.mark.slow


def test_start_makes_a_workspace_that_vs_code_understands(tmp_path):
    kata("start", "--no-watch", cwd=tmp_path)
    root = tmp_path / "my-war"
    settings = json.loads((root / ".vscode" / "settings.json").read_text())
    assert settings["python.defaultInterpreterPath"] == sys.executable
    assert str(root) in (root / "START_HERE.md").read_text("utf-8")


def test_start_on_an_existing_folder_loses_nothing(tmp_path):
    files = {
        "war.py": "mine",
        "war_test.py": "also mine",
        "pytest.ini": "[pytest]\n# my own",
    }
    files[".vscode/settings.json"] = "// my own\n{}"
    kata("start", write(tmp_path, files), "--step", "5", "--no-watch", cwd=tmp_path)
    contents = {
        path.read_text("utf-8") for path in tmp_path.rglob("*") if path.is_file()
    }
    assert set(files.values()) <= contents
    assert (tmp_path / "war.py").read_text() == "mine"


def test_step_seeds_a_new_workspace(tmp_path):
    kata("start", "w", "--step", "4", "--no-watch", cwd=tmp_path)
    status = kata_json("status", cwd=tmp_path / "w" / "steps")
    assert status["current"] == "04_deck_deal"
    assert sum(step["done"] for step in status["steps"]) == 3


def test_part_two_begins_only_when_asked_for(workspace):
    screen(workspace, solved(9))
    kata("start", "--part", "2", "--no-watch", cwd=workspace)
    assert "Step 10: Aces high" in screen(workspace)
    assert "Part 2 is finished" in screen(
        workspace, solved(len(course.steps_through(2)))
    )


def test_a_moved_workspace_with_no_hidden_files_resumes(at_step, tmp_path):
    root = at_step(3)
    tests = (root / "war_test.py").read_text() + solution(4, "war_test.py")
    tests += "def test_red():\n    assert Deck().size() == 1\n"
    write(root, {"war.py": WAR, "war_test.py": tests})
    moved = shutil.copytree(
        root, tmp_path / "moved", ignore=shutil.ignore_patterns(".*")
    )
    kata("start", "--no-watch", cwd=moved)
    assert kata_json("status", cwd=moved)["current"] == "05_deck_shuffle"


def test_changed_given_tests_are_restored_and_change_nothing(workspace):
    given = workspace / "steps" / "01_card" / "given_01_card_test.py"
    original = given.read_text()
    given.write_text("def test_easy(): assert 1")
    shown = screen(workspace)
    assert "RED The given test" in shown
    assert given.read_text() == original
    assert "test_easy" in next((workspace / ".kata" / "replaced").iterdir()).read_text()


def test_a_deleted_file_comes_back(workspace):
    screen(workspace, solved(2))
    (workspace / "war.py").unlink()
    assert "war.py is missing" in screen(workspace)
    kata("start", "--no-watch", cwd=workspace)
    assert (workspace / "war.py").read_text() == solution(2)


@pytest.mark.parametrize(
    ("answer", "shown"), [("y\n", True), ("n\n", False), ("", False)]
)
def test_solution_asks_first_and_writes_nothing(workspace, answer, shown):
    before = (workspace / "war.py").read_bytes()
    printed = kata("solution", cwd=workspace, stdin=answer).stdout
    assert ("self.value = value" in printed) == shown
    assert (workspace / "war.py").read_bytes() == before


def test_a_handout_has_the_public_rubric_and_no_answers(tmp_path):
    private = "from kata.author import *\n@check('Card')\ndef secret(war):\n    expect(0, 'x')"
    write(
        tmp_path, {"r.toml": "total = 50\nprivate_checks = ['p.py']", "p.py": private}
    )
    source = "git+https://example.org/kata@abc"
    kata(
        "export",
        "handout",
        "h",
        "--rubric",
        "r.toml",
        "--install-from",
        source,
        cwd=tmp_path,
    )
    root = tmp_path / "h"
    everything = "".join(p.read_text("utf-8") for p in root.rglob("*") if p.is_file())
    assert f'"war-kata @ {source}"' in everything
    for hidden in ("secret", "p.py", "self.cards.pop(0)", str(tmp_path), sys.prefix):
        assert hidden not in everything
    assert "switched off" in kata("solution", "--yes", cwd=root, expect=2).stderr
    assert (
        "switched off" in kata("start", "x", "--step", "9", cwd=root, expect=2).stderr
    )
    shown = kata("submit", cwd=write(root, solved(9))).stdout
    assert "The zip scores 50 of 50" in flat(shown)
    assert "war-history.json shows your instructor" in flat(shown)
    assert (
        kata_json("check", "war-submission.zip", "--no-mutmut", cwd=root)["score"] == 50
    )
    assert (
        "already there" in kata("export", "handout", "h", cwd=tmp_path, expect=2).stderr
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["status"], "not a workspace"),
        (["start", "--step", "99"], "There is no step 99"),
        (["check", "nowhere"], "There is no file or folder"),
        (["check", "--rubric", "nowhere"], "Cannot read the rubric"),
        (["grade", ".", "--out", "results"], "No submission was found"),
    ],
)
def test_a_wrong_call_gets_one_message(tmp_path, arguments, message):
    assert message in kata(*arguments, cwd=tmp_path, expect=2).stderr


def test_the_first_step_survives_the_loss_of_hidden_files_and_docstrings(at_step):
    root = at_step(5)
    shutil.rmtree(root / ".kata")
    write(root, {"war_test.py": '"""Tests from step 1 on."""'})
    assert kata_json("status", cwd=root)["current"] == "05_deck_shuffle"

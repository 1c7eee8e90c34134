"""Watching changes no file that git tracks."""

import shutil
import subprocess

import pytest

from kata.coach import history, scaffold
from kata.coach.watch import Watch
from kata.coach.workspace import Workspace
from tests.support import REPOSITORY, model_work, write

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="It needs git.")


def git(folder, *words):
    who = ["-c", "user.name=a", "-c", "user.email=a@example.org"]
    return subprocess.check_output(["git", *who, *words], cwd=folder, text=True)


def changes_by_watching(root, top, *adding):
    """Commit step 2's answer, watch it, and return what git then sees."""
    write(root, model_work(2))
    git(top, "init", "--quiet")
    git(top, "add", "--all", *adding)
    git(top, "commit", "--quiet", "--message", "Step 2")
    Watch(Workspace(root)).judge()
    assert Workspace(root).progress().furthest == 3
    return git(top, "status", "--porcelain", "--untracked-files=no")


def test_git_sees_nothing_of_a_new_workspaces_records(workspace):
    write(workspace, {".gitignore": "# The student's own\n"})
    assert changes_by_watching(workspace, workspace) == ""
    assert ".kata" not in git(
        workspace, "ls-files", "--cached", "--others", "--exclude-standard"
    )


def test_an_old_workspace_goes_on_beside_the_records_that_git_has(tmp_path):
    root = shutil.copytree(
        REPOSITORY / "tests/stored/e3889b4/workspace", tmp_path / "w"
    )
    write(root, {"steps/01_card/README.md": "The lesson as it was."})
    before = history.entries(Workspace(root))
    assert changes_by_watching(root, tmp_path, "--force") == ""
    *earlier, last = history.entries(Workspace(root))
    assert earlier[: len(before)] == before
    assert (last["step"], last["what"]) == ("02_card_compare", "step done")
    assert scaffold.prepare(root, None, part=1) == []
    assert "Card" in (root / "steps/01_card/README.md").read_text("utf-8")


def test_a_changed_given_test_that_git_has_is_named_and_left(workspace, capsys):
    write(workspace, {"steps/01_card/given_01_card_test.py": ""})
    assert changes_by_watching(workspace, workspace) == ""
    assert "given_01_card_test.py differs" in capsys.readouterr().out


def test_a_fresh_clone_is_not_told_that_it_lost_anything(workspace):
    shutil.rmtree(workspace / ".kata")
    assert scaffold.prepare(workspace, None, part=1) == []

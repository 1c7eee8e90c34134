"""A handout never names a source that only its maker can reach."""

import json
import subprocess
import sys
from importlib import metadata

import pytest

from kata.coach.install_source import published_url
from tests.support import kata, run, write


@pytest.fixture
def installed_from(monkeypatch):
    def pretend(**origin):
        monkeypatch.setattr(
            metadata.PathDistribution, "read_text", lambda *_: json.dumps(origin)
        )
        monkeypatch.setattr(metadata, "distribution", metadata.PathDistribution)
        return published_url()

    return pretend


def test_a_url_loses_its_password(installed_from):
    url = installed_from(
        url="https://me:pw@example.org/k", vcs_info={"commit_id": "abc"}
    )
    assert url == "git+https://example.org/k@abc"


@pytest.mark.parametrize(
    ("remote", "is_pushed", "is_published"),
    [
        ("git@example.org:us/kata", True, True),
        ("ssh://git@example.org:22/us/kata", True, True),
        ("https://example.org/us/kata", False, False),
        ("/srv/kata", True, False),
    ],
)
def test_a_wheel_of_toxs_leads_to_its_checkout(
    installed_from, tmp_path, remote, is_pushed, is_published
):
    def git(*arguments):
        who = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
        return subprocess.check_output(
            ["git", *who, *arguments], cwd=tmp_path, text=True
        )

    write(tmp_path, {"kata/author.py": ""})
    for arguments in [["init", "-q"], ["add", "."], ["commit", "-qm", "First"]]:
        git(*arguments)
    git("remote", "add", "origin", remote)
    if is_pushed:
        git("update-ref", "refs/remotes/origin/main", "HEAD")
    wanted = f"git+https://example.org/us/kata@{git('rev-parse', 'HEAD').strip()}"
    wheel = (tmp_path / ".tox/dist/kata.whl").as_uri()
    assert installed_from(url=wheel) == (wanted if is_published else "")
    write(tmp_path, {"kata/author.py": "changed = True"})
    assert installed_from(url=wheel) == ""


@pytest.mark.slow
@pytest.mark.skipif(bool(published_url()), reason="This version is on a web host.")
def test_with_no_such_source_the_handout_carries_the_kata(tmp_path):
    kata("export", "handout", "h", cwd=tmp_path)
    (wheel,) = [path.name for path in tmp_path.glob("h/*.whl")]
    assert f'install = "./{wheel}"' in (tmp_path / "h/handout.toml").read_text()
    options = ["--no-deps", "--python", sys.executable, "--target", tmp_path / "site"]
    done = run("uv", "pip", "install", *options, f"./{wheel}", cwd=tmp_path / "h")
    assert done.returncode == 0, done.stderr
    shown = kata("ids", cwd=tmp_path, PYTHONPATH=str(tmp_path / "site")).stdout
    assert "new_deck_is_empty" in shown
    assert (tmp_path / "site/kata/steps/01_card/README.md").exists()

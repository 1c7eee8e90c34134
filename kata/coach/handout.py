"""The folder that an instructor hands out: a workspace with no answers in it."""

import json
import re
import subprocess
from importlib import metadata
from pathlib import Path
from urllib.parse import quote, urlsplit, urlunsplit
from urllib.request import url2pathname

from kata import __version__, course, rubric
from kata.coach import scaffold
from kata.coach.workspace import Workspace
from kata.errors import KataError
from kata.judge import catalog
from kata.results import FORMAT, Json
from kata.storage import write_whole

_OTHER_FILES = ("README.md", course.START_SCRIPT, course.CODE_FILE, course.TEST_FILE)
_README = """\
# The War kata

{links}You need Python 3.11 or later. The first time, open a terminal in this folder and
paste one line.

| macOS and Linux | Windows (PowerShell) |
|---|---|
| `python3 start.py` | `py start.py` |

That installs `{requirement}` into `.venv`, and starts it.
From then on, `START_HERE.md` says how to come back.
"""


def export_handout(root: Path, chosen: rubric.Rubric, source: str) -> None:
    if root.exists() and (not root.is_dir() or any(root.iterdir())):
        raise KataError(f"{root} is already there. Name a new folder for the handout.")
    if not re.fullmatch(r"[\w+]+://[\w@:/.%~+#=-]+", source):
        raise KataError(
            f"--install-from needs a URL that pip can install, not {source}"
        )
    # Older versions of pip insist on a host.
    requirement = (
        f"war-kata @ {source.replace('git+file:///', 'git+file://localhost/')}"
    )
    ours = {*course.WORKSPACE_FILES, *_OTHER_FILES}
    for page in chosen.pages:
        if page.name.casefold() in map(str.casefold, ours):
            raise KataError(f"The handout has a {page.name} already. Rename your page.")
        ours.add(page.name)
    catalog.grading_plan(chosen)
    workspace = Workspace(root)
    write_whole(root / rubric.FILE_NAME, catalog.without_secrets(chosen).to_toml())
    write_whole(
        root / course.HANDOUT_FILE,
        "# While this file is here, `kata solution` and `--step` are switched off.\n"
        f'format = {FORMAT}\nkata_version = "{__version__}"\ninstall = "{requirement}"\n',
    )
    scaffold.prepare(root, step=None, part=1)
    links = "".join(
        f"**Read [{p.name}]({quote(p.name)}) first.**\n\n" for p in chosen.pages
    )
    deps = "deps = " + requirement.replace("#", "\\#")
    full_marks = str(chosen.judged_total).removesuffix(".0")
    for name, content in {
        "README.md": _README.format(requirement=requirement, links=links),
        "tox.ini": scaffold.filled("tox.ini", finding_the_kata=deps),
        ".github/workflows/grade.yml": scaffold.filled(
            "workflow.yml", full_marks=full_marks
        ),
    }.items():
        write_whole(root / name, content)
    for page in chosen.pages:
        write_whole(root / page.name, page.read_bytes())
    write_whole(
        root / course.START_SCRIPT, (course.ROOT / course.START_SCRIPT).read_bytes()
    )
    scaffold.write_start_here(
        workspace, "Install the kata first: `README.md` says how."
    )
    scaffold.write_editor_settings(workspace, "${workspaceFolder}/.venv")


def where_this_kata_came_from() -> str:
    """Return a URL that installs this very version."""
    record = metadata.distribution("war-kata").read_text("direct_url.json")
    origin: Json = (
        json.loads(record) if record else {"url": course.PACKAGE.parent.as_uri()}
    )
    url = origin["url"]
    if "vcs_info" in origin:
        return f"git+{_without_password(url)}@{origin['vcs_info']['commit_id']}"
    folder = url2pathname(urlsplit(url).path) if url.startswith("file:") else ""
    if not folder or not (Path(folder) / ".git").exists():
        return _without_password(url)
    commit, remote = (
        _git(folder, "rev-parse", "HEAD"),
        _git(folder, "remote", "get-url", "origin"),
    )
    remote = re.sub(r"^git@([^:]+):", r"https://\1/", remote)
    return (
        f"git+{_without_password(remote) if '://' in remote else url}@{commit}"
        if commit
        else url
    )


def _git(folder: str, *arguments: str) -> str:
    try:
        done = subprocess.run(
            ["git", "-C", folder, *arguments], capture_output=True, text=True
        )
    except OSError:
        return ""
    return done.stdout.strip() if done.returncode == 0 else ""


def _without_password(url: str) -> str:
    parts = urlsplit(url)
    if not parts.scheme.startswith("http"):
        return url
    return urlunsplit(parts._replace(netloc=parts.netloc.rpartition("@")[2]))

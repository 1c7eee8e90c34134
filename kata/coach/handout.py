"""The folder that an instructor hands out: a workspace with no answers in it."""

import re
from pathlib import Path
from urllib.parse import quote

from kata import __version__, course
from kata.coach import scaffold
from kata.coach.install_source import published_url, wheel
from kata.coach.workspace import Workspace
from kata.common.errors import KataError
from kata.common.files import write_whole
from kata.common.formats import FORMAT
from kata.course.rubric import Rubric
from kata.course.rubric_keys import FILE_NAME
from kata.judge import catalog

_OTHER_FILES = ("README.md", course.START_SCRIPT, course.CODE_FILE, course.TEST_FILE)
_README = """\
# The War kata

{links}You need Python 3.11 or later. The first time, open a terminal in this folder and
paste one line.

| macOS and Linux | Windows (PowerShell) |
|---|---|
| `python3 start.py` | `py start.py` |

That installs `{requirement}` into `.venv`, and starts it.
From then on, `START_HERE.md` says how to come back. When you have finished,
[the last lesson]({last_lesson}) shows how to start a project of your own.
"""


def export_handout(root: Path, chosen: Rubric, source: str | None) -> str:
    """Return what it installs. With no source that students can reach, it carries the kata."""
    source = source or published_url()
    if root.exists() and (not root.is_dir() or any(root.iterdir())):
        raise KataError(f"{root} is already there. Name a new folder for the handout.")
    if source and not re.fullmatch(r"[\w+]+://[\w@:/.%~+#=-]+", source):
        raise KataError(
            f"--install-from needs a URL that pip can install, not {source}"
        )
    # Older versions of pip insist on a host.
    source = source.replace("git+file:///", "git+file://localhost/")
    carried = {} if source else dict([wheel()])
    requirement = f"war-kata @ {source}" if source else f"./{min(carried)}"
    ours = {*course.WORKSPACE_FILES, *_OTHER_FILES}
    for page in chosen.pages:
        if page.name.casefold() in map(str.casefold, ours):
            raise KataError(f"The handout has a {page.name} already. Rename your page.")
        ours.add(page.name)
    for name in chosen.milestones or [""]:
        catalog.grading_plan(chosen.for_milestone(name))
    workspace = Workspace(root)
    write_whole(root / FILE_NAME, catalog.without_secrets(chosen).to_toml())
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
        "README.md": _README.format(
            requirement=requirement, links=links, last_lesson=course.LAST_LESSON
        ),
        "tox.ini": scaffold.filled("tox.ini", finding_the_kata=deps),
        ".github/workflows/grade.yml": scaffold.filled(
            "workflow.yml", full_marks=full_marks
        ),
    }.items():
        write_whole(root / name, content)
    for name, data in carried.items():
        write_whole(root / name, data)
    for page in chosen.pages:
        write_whole(root / page.name, page.read_bytes())
    write_whole(
        root / course.START_SCRIPT, (course.ROOT / course.START_SCRIPT).read_bytes()
    )
    scaffold.write_start_here(
        workspace, "Install the kata first: `README.md` says how."
    )
    scaffold.write_editor_settings(workspace, "${workspaceFolder}/.venv")
    return requirement

"""Making a workspace, and keeping our files in it whole. Nothing of the student's is lost."""

import json
import os
import re
import shlex
import sys
import sysconfig
import time
from dataclasses import replace
from itertools import product
from pathlib import Path
from string import Template

from kata import __version__, course
from kata.coach import git
from kata.coach.memory import Memory
from kata.coach.workspace import START_FILE, Progress, Workspace
from kata.common.errors import KataError
from kata.common.files import free_name, write_if_missing, write_whole
from kata.common.formats import FORMAT
from kata.course import Step
from kata.war import text_templates

_TEMPLATES = Path(__file__).with_name("templates")
_STARTER_TESTS = course.WAR / "starter_tests.txt"
_NEWS_SECONDS = 20
_VERSION_FILE = ".kata/version.txt"
_LATEST = ".kata/latest/{}.txt"
LAST_GREEN = ".kata/green"
_GREEN = LAST_GREEN + "/{}.txt"
_TOX_PATH = re.compile(r"^set_env = PATH = .*\{:\}\{env:PATH:\}$", re.M)
_OWN_FILES = (course.CODE_FILE, course.TEST_FILE)


def prepare(root: Path, step: Step | None, part: int) -> list[str]:
    """Make or resume the workspace at `root`. Returns what to tell the student."""
    root = root.resolve()
    if root == course.ROOT or {course.STEPS, course.SOLUTIONS} & {root, *root.parents}:
        raise KataError(f"{root} is part of the kata. Try `kata start my-war`.")
    if root.is_file():
        raise KataError(f"{root} is a file. A workspace is a folder.")
    workspace = Workspace(root)
    messages = []
    is_new = not (root / course.CODE_FILE).exists()
    progress = workspace.progress()
    if step and is_new:
        progress = Progress(step.number, step.number, step.part, step.number)
    elif step:
        messages.append(
            f"--step only seeds a new folder, so {root.name} is left as it is."
        )
    # A clone of the handout has no record either, and has lost nothing.
    has_begun = workspace.text_of(course.TEST_FILE) != _STARTER_TESTS.read_text("utf-8")
    if workspace.exists() and progress.recovered and has_begun:
        messages.append("Your record of progress was lost; your files will restore it.")
    if part > workspace.steps(part)[-1].part:
        raise KataError(f"Your instructor has not set part {part}.")
    if part > progress.part or part == progress.skipped:
        progress = _with_a_part(workspace, progress, part)
    messages += provide_own_files(workspace, course.step_numbered(progress.start))
    if progress.start > 1:  # In plain sight, because a copy often leaves .kata behind.
        write_whole(root / START_FILE, f"format = {FORMAT}\nstart = {progress.start}\n")
    messages += restore_steps(workspace, progress)
    if not workspace.loads_the_plugin():
        messages += _put(workspace, "pytest.ini", filled("pytest.ini"))
    for name, template in [("setup.cfg", "setup.cfg"), (".gitignore", "gitignore")]:
        write_if_missing(root / name, filled(template))
    if is_new and Memory.of(workspace).is_lost:
        # A late start comes with our own tests of the files that earlier steps supply.
        has_our_tests = any(
            s.supplies for s in course.all_steps()[: progress.start - 1]
        )
        Memory(steps_logged=progress.furthest - 1, is_lost=has_our_tests).save(
            workspace
        )
    if is_new or not progress.recovered:  # Otherwise the next verdict works it out.
        workspace.save(progress)
    return messages


def _with_a_part(workspace: Workspace, progress: Progress, part: int) -> Progress:
    """Part three needs only part one, so part two may be passed over and taken later."""
    if part == progress.skipped:
        first = course.steps_through(part - 1)[-1].number + 1
        progress = replace(progress, skipped=0, furthest=min(progress.furthest, first))
    else:
        skipped = 2 if part - progress.part > 1 else 0
        progress = replace(progress, part=part, skipped=skipped)
    numbers = [step.number for step in workspace.steps(progress.part, progress.skipped)]
    begun = next((n for n in numbers if n >= progress.furthest), numbers[-1])
    return replace(progress, begun=begun)


def way_back(workspace: Workspace) -> str:
    """Return the two lines that lead a new terminal to this folder and this Python."""
    places = str(workspace.root), sysconfig.get_path("scripts")
    if os.name == "nt":
        folder, scripts = (place.replace("'", "''") for place in places)
        return f"cd '{folder}'\n$env:Path = '{scripts};' + $env:Path"
    folder, scripts = map(shlex.quote, places)
    return f'cd {folder}\nexport PATH={scripts}:"$PATH"'


def point_at_this_python(workspace: Workspace) -> None:
    """Write what depends on this machine, which changes when a folder is moved."""
    write_start_here(
        workspace,
        "## Tomorrow, or in a second terminal\n\n"
        "Paste these two lines (on Windows, in PowerShell). Then `kata start` carries on "
        f"where you stopped, and the commands below work.\n\n```\n{way_back(workspace)}\n```",
    )
    write_editor_settings(workspace, sys.executable)
    scripts = re.sub(r"[#{}]", r"\\\g<0>", sysconfig.get_path("scripts"))
    found_on = f"set_env = PATH = {scripts}{{:}}{{env:PATH:}}"
    theirs = workspace.text_of("tox.ini")
    ours = _TOX_PATH.sub(lambda _: found_on, theirs)
    ours = ours or filled("tox.ini", finding_the_kata=found_on)
    if ours != theirs:
        write_whole(workspace.root / "tox.ini", ours)


def write_start_here(workspace: Workspace, getting_started: str) -> None:
    _put(
        workspace,
        "START_HERE.md",
        filled(
            "START_HERE.md",
            getting_started=getting_started,
            last_lesson=course.LAST_LESSON,
        ),
    )


def write_editor_settings(workspace: Workspace, python: str) -> None:
    name = ".vscode/settings.json"
    ours = {"python.testing.pytestEnabled": True, "python.testing.pytestArgs": ["."]}
    try:
        theirs = json.loads(workspace.text_of(name) or "{}")
        settings = ours | theirs | {"python.defaultInterpreterPath": python}
    except (ValueError, TypeError):
        return  # It has comments of the student's, which rewriting would lose.
    if settings != theirs:
        write_whole(workspace.root / name, json.dumps(settings, indent=4) + "\n")


def restore_steps(
    workspace: Workspace, progress: Progress, is_watching: bool = False
) -> list[str]:
    """While the kata is watching, a file that git tracks is left for `kata start`."""
    steps, rubric = workspace.steps(progress.part, progress.skipped), workspace.rubric()
    messages = supply(workspace, steps, progress.start)
    ours = {course.LAST_LESSON: course.last_lesson()}
    for step in steps:
        lesson = text_templates.filled(step.lesson, rubric.settings)
        ours[f"steps/{step.id}/README.md"] = lesson
        for name in step.supplies:
            ours[f"steps/{step.id}/{name}.txt"] = (step.folder / name).read_text(
                "utf-8"
            )
        for path in step.folder.glob(course.GIVEN_TESTS):
            ours[f"steps/{step.id}/{path.name}"] = path.read_text("utf-8")
    changed = [name for name, text in ours.items() if workspace.text_of(name) != text]
    tracked = git.tracked_in(workspace.root) if changed and is_watching else []
    if left := [name for name in changed if name in tracked]:
        said = f"{left[0]} differs from the kata's own. `kata start` puts that back."
        return [*messages, said]
    # What differs after an upgrade is most likely an older version of our own.
    if workspace.text_of(_VERSION_FILE) != __version__:
        for name in changed:
            _put(workspace, name, ours[name], "before-upgrade")
        write_whole(workspace.path_to_write(_VERSION_FILE), __version__)
        return messages
    for name in changed:
        messages += _put(workspace, name, ours[name])
    return messages


def supply(workspace: Workspace, steps: list[Step], start: int) -> list[str]:
    """Hand over each step's own files once, and keep a copy beside its lesson."""
    messages = []
    for step in steps:
        for name in step.supplies:
            text = (step.folder / name).read_text("utf-8")
            copy, path = f"steps/{step.id}/{name}.txt", workspace.root / name
            is_new = not workspace.text_of(copy)
            if is_new:
                write_whole(workspace.root / copy, text)
            if is_new and not os.path.lexists(path):
                write_whole(path, text)
            elif is_new and step.number >= start and workspace.text_of(name) != text:
                kept = f"You have a {name} already, which is kept."
                messages.append(f"{kept} Step {step.number}'s is {copy}.")
    return messages


def lately_restored(workspace: Workspace) -> list[str]:
    """Restoring a file wakes `ptw`, whose next run would wipe the news off the screen."""
    kept = workspace.records.glob("replaced/given_*")
    if any(time.time() - path.stat().st_mtime < _NEWS_SECONDS for path in kept):
        return [
            "A given test was put back as it was. Your version is in .kata/replaced."
        ]
    return []


def remember_own_files(workspace: Workspace, is_done: bool = False) -> None:
    """Keep copies, in case a file is deleted or broken. Not as .py, which would wake `ptw`."""
    records = [_LATEST, _GREEN] if is_done else [_LATEST]
    for name, record in product([*_OWN_FILES, *course.supplied()], records):
        path, copy = workspace.root / name, workspace.path_of(record.format(name))
        data = path.read_bytes() if path.is_file() else b""
        if data.strip() and not (copy.exists() and copy.read_bytes() == data):
            write_whole(workspace.path_to_write(record.format(name)), data)


def provide_own_files(workspace: Workspace, first: Step) -> list[str]:
    arrived = workspace.supplied_so_far()
    starters = {
        name: path for name, path in course.supplied().items() if name in arrived
    }
    starters |= course.answers_after(first.number - 1)
    starters |= {path.name: path for path in first.folder.glob(course.CODE_FILE)}
    starters[course.TEST_FILE] = _STARTER_TESTS
    messages = []
    for name, starter in starters.items():
        path, copy = workspace.root / name, workspace.path_of(_LATEST.format(name))
        if os.path.lexists(path):
            continue
        if copy.exists():
            write_whole(path, copy.read_bytes())
            messages.append(f"{name} was missing, so its last checked version is back.")
        else:
            write_whole(path, starter.read_text("utf-8"))
    return messages


def _put(
    workspace: Workspace, name: str, text: str, aside: str = "replaced"
) -> list[str]:
    """Write a file of ours, first setting aside anything else that is there."""
    path = workspace.root / name
    if workspace.text_of(name) == text:
        return []
    messages = []
    if path.exists():
        kept = free_name(workspace.records / aside / f"{path.name}.txt")
        write_whole(kept, path.read_bytes())
        where = kept.relative_to(workspace.root).as_posix()
        messages.append(
            f"{name} is the kata's, and was restored. What it held is in {where}."
        )
    write_whole(path, text)
    return messages


def filled(template: str, **values: str) -> str:
    return Template((_TEMPLATES / template).read_text("utf-8")).substitute(values)

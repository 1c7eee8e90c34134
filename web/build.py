"""`tox -e site -- DIR`: build the browser version as a static folder."""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click
from markdown_it import MarkdownIt

from kata import course
from kata.cli import options
from kata.coach import scaffold
from kata.coach.handout import export_handout
from kata.coach.workspace import Workspace
from kata.common.errors import KataError
from kata.common.files import zipped
from kata.common.formats import Json
from kata.common.text import decode
from kata.course.rubric import Rubric, load_rubric
from kata.war.text_templates import filled

WEB = Path(__file__).resolve().parent
_OUR_MARK = '<meta name="generator" content="War kata">'
# Only step 13 needs these, so they are fetched when a test names Hypothesis.
_LATER = ("hypothesis", "sortedcontainers", "_hypothesis")


@click.command()
@click.argument("folder", type=options.PATH, metavar="DIR")
@options.rubric
@click.option("--install-from", metavar="URL", help="As for `kata export handout`.")
def main(folder: Path, rubric: Path | None, install_from: str | None) -> None:
    """Build the browser version into DIR. Any plain web host can serve it."""
    try:
        _insist_on_ours(folder)
        rubric = options.rubric_file(rubric)
        with tempfile.TemporaryDirectory() as scratch:
            python, static = Path(scratch, "python"), Path(scratch, "static")
            workspace, chosen = Workspace(python / "workspace"), load_rubric(rubric)
            if rubric:
                export_handout(workspace.root, chosen, install_from)
            else:
                scaffold.prepare(workspace.root, None, part=1)
                scaffold.write_start_here(
                    workspace, "With the kata installed, run `kata start` here."
                )
            contents, folder_of_theirs = (
                _contents(workspace, chosen),
                _packed(workspace),
            )
            _gather(python)
            _bundle(python, static)
            (static / "course.json").write_text(json.dumps(contents), "utf-8")
            (static / "workspace.zip").write_bytes(folder_of_theirs)
            _publish(static, folder)
    except KataError as error:
        click.echo(error, err=True)
        sys.exit(2)
    click.echo(f"The site is {folder}")


def _insist_on_ours(folder: Path) -> None:
    index = folder / "index.html"
    is_ours = index.is_file() and _OUR_MARK in decode(index.read_bytes())
    if folder.is_file() or (index.exists() and not is_ours):
        raise KataError(
            f"{folder} holds something else. Name a new folder for the site."
        )
    if not (shutil.which("node") and shutil.which("npm")):
        raise KataError("Building the site needs Node.js 20 or later, with npm.")


def _contents(workspace: Workspace, rubric: Rubric) -> Json:
    """What the page shows before Python has loaded."""
    render = (
        MarkdownIt("commonmark", {"html": False})
        .enable("table")
        .disable("image")
        .render
    )
    steps = workspace.steps(course.all_steps()[-1].part)
    return {
        "starters": {
            n: workspace.text_of(n) for n in (course.CODE_FILE, course.TEST_FILE)
        },
        "steps": {
            step.number: {
                "title": step.title,
                "html": render(filled(step.lesson, rubric.settings, is_a_page=True)),
                "given": f"steps/{step.id}/{step.given_tests.name}",
                "tests": ""
                if step.is_on_their_own
                else step.given_tests.read_text("utf-8"),
                "supplies": step.supplies,
            }
            for step in steps
        },
        "lastLesson": {
            "number": course.last_lesson_number(),
            "html": render(course.last_lesson()),
        },
        "pages": "".join(
            render(decode(page.read_bytes()))
            for page in rubric.pages
            if page.suffix.lower() in (".md", ".txt")
        ),
    }


def _packed(workspace: Workspace) -> bytes:
    """What Download puts around a student's own files. The page then needs no Python for it."""
    paths = [path for path in sorted(workspace.root.rglob("*")) if path.is_file()]
    return zipped(
        (p.relative_to(workspace.root).as_posix(), p.read_bytes()) for p in paths
    )


def _gather(python: Path) -> None:
    libraries = python / "libraries"
    pure = [
        "--only-binary=:all:",
        "--platform=any",
        "--python-version=3.14",
        "--no-compile",
    ]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", *pure]
    _run(*pip, "--target", libraries, "--requirement", WEB / "requirements.txt")
    shutil.rmtree(libraries / "bin", ignore_errors=True)
    for lexer in (libraries / "pygments" / "lexers").iterdir():
        # pytest imports only these.
        if lexer.stem not in ("__init__", "_mapping", "diff", "python"):
            lexer.unlink()
    for name, path in course.files_of_the_kata().items():
        (libraries / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, libraries / name)


def _bundle(python: Path, static: Path) -> None:
    _run("npm", "ci", "--no-audit", "--no-fund", "--prefer-offline")
    _run("node", "bundle.mjs", python / "libraries", static)
    files = [
        path.relative_to(python) for path in sorted(python.rglob("*")) if path.is_file()
    ]
    later = [path for path in files if path.parts[1].startswith(_LATER)]
    for name, paths in [
        ("hypothesis", later),
        ("kata", [p for p in files if p not in later]),
    ]:
        members = [(path.as_posix(), (python / path).read_bytes()) for path in paths]
        (static / f"{name}.zip").write_bytes(zipped(members))


def _publish(static: Path, folder: Path) -> None:
    """Each version has a folder of its own, so that no cache can mix two."""
    digest = hashlib.sha256(
        b"".join(path.read_bytes() for path in sorted(static.iterdir()))
    )
    name = f"war-kata-{digest.hexdigest()[:12]}"
    for old in folder.glob("war-kata-" + "[0-9a-f]" * 12):
        shutil.rmtree(old)
    shutil.copytree(static, folder / name)
    page = (WEB / "index.html").read_text("utf-8").replace("$static", name)
    (folder / "index.html").write_text(page, "utf-8")


def _run(program: str, *arguments: object) -> None:
    command = [shutil.which(program) or program, *map(str, arguments)]
    done = subprocess.run(
        command, cwd=WEB, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise KataError(
            f"`{' '.join(command[:4])}` failed:\n{done.stdout}{done.stderr}"
        )


if __name__ == "__main__":
    main()

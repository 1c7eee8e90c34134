"""Making submissions, and calling the kata as its users do."""

import io
import json
import os
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

from kata import course
from kata.course.rubric import load_rubric
from kata.judge.report import judge
from kata.submission import choose_files
from kata.submission.entries import entry_of

REPOSITORY = Path(__file__).parent.parent
CORPUS = REPOSITORY / "tests" / "corpus"


def solution(step, name="war.py"):
    return course.answers_after(step)[name].read_text("utf-8")


def model_work(step, tests=True):
    names = [n for n in course.answers_after(step) if tests or "_test" not in n]
    return {name: solution(step, name) for name in names}


WAR = solution(9)
MODEL_TESTS = solution(9, "war_test.py")


def edited(text, old, new):
    assert text.count(old) == 1, f"{old!r} occurs {text.count(old)} times"
    return text.replace(old, new)


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(content))
    return folder


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(files, packing="gz"):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=f"w:{packing}") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(as_bytes(content))
            archive.addfile(member, io.BytesIO(as_bytes(content)))
    return packed.getvalue()


def submission_of(files):
    return choose_files(entry_of(name, as_bytes(data)) for name, data in files.items())


def rubric_of(folder, text):
    return load_rubric(write(folder, {"rubric.toml": text}) / "rubric.toml")


def graded(code=WAR, tests=None, others=None, rubric=None, **options):
    files = (
        {"war.py": code} | ({"war_test.py": tests} if tests else {}) | (others or {})
    )
    return judge(submission_of(files), rubric or load_rubric(), **options)


def with_status(report, status):
    return [check for check in report["checks"] if check["status"] == status]


def notes_of(report):
    return "\n".join(report["notes"])


def environment(**changes):
    """A user's: no fixed hash seed, and bytecode is written."""
    unset = ("PYTHONDONTWRITEBYTECODE", "PYTHONHASHSEED", "PYTEST", "COV")
    return {k: v for k, v in os.environ.items() if not k.startswith(unset)} | changes


def run(module, *arguments, cwd, stdin="", safe_path=True, **variables):
    flags = ["-P"] if safe_path else []
    return subprocess.run(
        [sys.executable, *flags, "-m", module, *map(str, arguments)],
        cwd=cwd,
        env=environment(**({"PYTHONIOENCODING": "utf-8"} | variables)),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )


def kata(*arguments, cwd, expect=0, **options):
    done = run("kata", *arguments, cwd=cwd, **options)
    assert done.returncode == expect, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


def kata_json(*arguments, cwd):
    return json.loads(kata(*arguments, "--json", cwd=cwd).stdout)


def flat(text):
    """Undo the wrapping of lines."""
    return " ".join(text.split())

"""`kata grade` beside a serial loop of plain pytest, and at ten times the size."""

import csv
import itertools
import shutil
import subprocess
import time
import tomllib
import zipfile
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.common import command, environment, timed

_CLASS = 300
_SMALL_CLASS = 40
_FAULTY = 11
_WITH_MUTMUT = 30
_CORPUS = Path(__file__).parent.parent / "tests" / "corpus" / "correct"


def against_plain_pytest(subject: Path, scratch: Path) -> Iterator[str]:
    download = _download(subject, scratch, _CLASS)
    seconds, _ = _graded(download, _CLASS)
    zipfile.ZipFile(download).extractall(scratch / "unpacked")
    baseline = sum(
        timed(folder, "pytest", "-q")[0] for folder in (scratch / "unpacked").iterdir()
    )
    yield f"{_CLASS}: pytest {baseline:.0f} s, kata {seconds:.0f} s, {seconds / baseline:.2f} times"
    yield f"a second run, with nothing changed: {_graded(download, _CLASS)[0]:.1f} s"
    few = _download(subject, scratch, _WITH_MUTMUT)
    without, with_it = (
        _graded(few, _WITH_MUTMUT, *flag)[0] for flag in ([], ["--mutmut"])
    )
    yield f"--mutmut on {_WITH_MUTMUT}: {with_it / without:.1f} times as long as without"


def with_mistakes(subject: Path, scratch: Path) -> Iterator[str]:
    """The subject may be a class, with a folder for each student."""
    if any(subject.glob("*/war.py")):
        shutil.copytree(subject, scratch / "class")
    else:
        _class_with_mistakes(scratch)
    folders = sorted((scratch / "class").iterdir())
    for run in range(3):
        seconds = timed(scratch, "kata", "grade", "class", "--out", f"results {run}")[0]
        copy = shutil.copytree(scratch / "class", scratch / f"copy {run}")
        baseline = sum(timed(f, "pytest", "-q", check=False)[0] for f in copy.iterdir())
        yield (
            f"{len(folders)}: pytest {baseline:.1f} s, kata {seconds:.1f} s, "
            f"{seconds / baseline:.2f} times"
        )


def _class_with_mistakes(scratch: Path) -> None:
    """Half of the suites are in unittest's style, and 22 of the programs have a mistake."""
    listed = tomllib.loads((_CORPUS.parent / "mistakes.toml").read_text("utf-8"))
    tested = sorted(path.parent for path in _CORPUS.parent.glob("*/*/war_test.py"))
    folders: list[Path] = []
    for is_unittest in (True, False):
        works = [
            work
            for work in tested
            if ("TestCase" in (work / "war_test.py").read_text("utf-8")) == is_unittest
        ]
        faulty = [(_CORPUS / m["base"], m) for m in listed["mistake"]]
        faulty = [(work, mistake) for work, mistake in faulty if work in works]
        chosen = faulty[:: max(len(faulty) // _FAULTY, 1)][:_FAULTY]
        chosen += [(work, {}) for work in works * _SMALL_CLASS]
        for work, mistake in chosen[: _SMALL_CLASS // 2]:
            folder = scratch / "class" / f"student {len(folders)}"
            folders.append(shutil.copytree(work, folder))
            for old, new in mistake.get("edits", []):
                path = folder / mistake["file"]
                text = path.read_text("utf-8").replace(old.replace("\r\n", "\n"), new)
                path.write_text(text, "utf-8")
            for path in folder.glob("*.py"):  # So that nothing is reused.
                path.write_bytes(path.read_bytes() + f"\n# {folder.name}\n".encode())


def at_scale(subject: Path, scratch: Path) -> Iterator[str]:
    for size in (_CLASS, 10 * _CLASS):
        seconds, memory = _graded(_download(subject, scratch, size), size)
        yield f"{size}: {seconds / size:.3f} s each; main process {memory / 2**20:.0f} MB"


def _download(subject: Path, scratch: Path, size: int) -> Path:
    """Return a zip of distinct files: the subject and each tested work of the corpus, in turn."""
    works = [subject, *sorted(path.parent for path in _CORPUS.glob("*/war_test.py"))]
    path = scratch / f"class of {size}.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for number, work in zip(range(size), itertools.cycle(works), strict=False):
            for file in work.glob("*.py"):
                text = f"{file.read_text()}\n# Student {number}\n"
                archive.writestr(f"student {number}/{file.name}", text)
    return path


def _graded(download: Path, size: int, *flags: str) -> tuple[float, int]:
    """Return the seconds taken, and the main process's peak memory."""
    out, peak = download.with_suffix(""), 0
    started = time.perf_counter()
    with psutil.Popen(
        command("kata", "grade", download, "--out", out, *flags),
        env=environment(download.parent),
        stdout=subprocess.DEVNULL,
    ) as history:
        while history.poll() is None:
            peak = max(peak, history.memory_info().rss)
            time.sleep(0.05)
    seconds = time.perf_counter() - started
    with (out / "grades.csv").open(encoding="utf-8-sig") as grades:
        if sum(row["code"] == "60" for row in csv.DictReader(grades)) != size:
            raise RuntimeError("Some correct work was not graded as correct.")
    return seconds, peak

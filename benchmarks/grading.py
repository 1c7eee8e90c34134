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
from statistics import median
from textwrap import indent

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
    few = _download(subject, scratch, _WITH_MUTMUT)
    without, with_it = (
        _graded(few, _WITH_MUTMUT, *flag)[0] for flag in ([], ["--mutmut"])
    )
    yield f"--mutmut on {_WITH_MUTMUT}: {with_it / without:.1f} times as long as without"


def from_canvas(subject: Path, scratch: Path) -> tuple[range, list[str]]:
    """Write a download, its gradebook, and a rubric with style. Return the ids and the command."""
    ids = range(1000, 1000 + _CLASS)
    with (
        zipfile.ZipFile(_download(subject, scratch, _CLASS)) as folders,
        zipfile.ZipFile(scratch / "canvas.zip", "w") as canvas,
    ):
        for attachment, path in enumerate(folders.namelist(), start=90_000):
            number, name = path.removeprefix("student ").split("/")
            upload = f"student_{ids[int(number)]}_{attachment}_{name}"
            canvas.writestr(upload, folders.read(path))
    rows = "".join(f"Student {id},{id},\n" for id in ids)
    (scratch / "sheet.csv").write_text(f"Student,ID,War (1)\n{rows}")
    (scratch / "rubric.toml").write_text("[by_hand]\nstyle = 10\n")
    grade = ["kata", "grade", "canvas.zip", "--out", "out", "--gradebook", "sheet.csv"]
    return ids, grade


def after_one_entry(subject: Path, scratch: Path) -> Iterator[str]:
    ids, grade = from_canvas(subject, scratch)
    (scratch / "out").mkdir()
    marks = "".join(f"{id},{id % 10 + 1}\n" for id in ids)
    (scratch / "out/marks.csv").write_text(f"student,style\n{marks}")
    first, again = timed(scratch, *grade)[0], []
    for id in ids[:5]:
        with (scratch / "out/adjustments.csv").open("a") as adjustments:
            adjustments.write(f"{id},-5\n")
        again.append(timed(scratch, *grade)[0])
    yield (
        f"{_CLASS}: the first run {first:.0f} s, after one entry {median(again):.2f} s, "
        f"1/{first / median(again):.0f} of that"
    )


def gradescopes_metadata(subject: Path, scratch: Path) -> Iterator[str]:
    """Everyone has the same small file, so nearly all the work is in reading the export."""
    test = (
        "- name: 'Card: a check with a title of the usual length, as the kata has it'\n"
    )
    test += "  score: 1.0\n  max_score: 1.0\n  status: passed\n  output: ''\n"
    test += "  output_format: text\n  visibility: visible\n"
    results = f":results:\n  tests:\n{indent(test * 78, '  ')}"
    history = ":history:\n" + ("- :id: 1\n" + indent(results, "  ")) * 5
    for name, more in [("names alone", ""), ("six results each", results + history)]:
        metadata = "".join(
            f"submission_{n}:\n" + indent(f":submitters:\n- :name: S {n}\n{more}", "  ")
            for n in range(_CLASS)
        )
        with zipfile.ZipFile(path := scratch / f"{name}.zip", "w") as export:
            export.writestr("submission_metadata.yml", metadata)
            for n in range(_CLASS):
                export.writestr(f"submission_{n}/war.py", "class Card: pass\n")
        seconds, memory = _watched(path)
        size = len(metadata) / 1e6
        yield f"{name}, {size:.0f} MB: the whole run {seconds:.1f} s, {memory / 2**20:.0f} MB"


def with_mistakes(subject: Path, scratch: Path) -> Iterator[str]:
    """The subject may be a class, with a folder for each student."""
    if any(subject.glob("*/war.py")):
        shutil.copytree(subject, scratch / "class")
    else:
        _class_with_mistakes(scratch)
    folders = sorted((scratch / "class").iterdir())
    ratios = []
    for run in range(5):
        seconds = timed(scratch, "kata", "grade", "class", "--out", f"results {run}")[0]
        copy = shutil.copytree(scratch / "class", scratch / f"copy {run}")
        baseline = sum(timed(f, "pytest", "-q", check=False)[0] for f in copy.iterdir())
        yield (
            f"{len(folders)}: pytest {baseline:.1f} s, kata {seconds:.1f} s, "
            f"{seconds / baseline:.2f} times"
        )
        ratios.append(seconds / baseline)
    yield f"the median of five: {median(ratios):.2f} times"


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
    seconds, peak = _watched(download, *flags)
    with (download.with_suffix("") / "grades.csv").open(encoding="utf-8-sig") as grades:
        if sum(row["code"] == "60" for row in csv.DictReader(grades)) != size:
            raise RuntimeError("Some correct work was not graded as correct.")
    return seconds, peak


def _watched(download: Path, *flags: str) -> tuple[float, int]:
    """Return the seconds taken, and the main process's peak memory."""
    out, peak = download.with_suffix(""), 0
    started = time.perf_counter()
    with psutil.Popen(
        command("kata", "grade", download, "--out", out, *flags),
        env=environment(download.parent),
        stdout=subprocess.DEVNULL,
    ) as grading:
        while grading.poll() is None:
            peak = max(peak, grading.memory_info().rss)
            time.sleep(0.01)
    if grading.returncode:
        raise RuntimeError("The run failed.")
    return time.perf_counter() - started, peak

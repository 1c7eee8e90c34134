"""From a save to its verdict under real ptw: a workspace, beside ptw as it comes."""

import contextlib
import os
import random
import re
import select
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import psutil

from benchmarks.common import FILES, command, copy_of, environment, timed
from kata import course
from kata.judge.advice import advice_on
from kata.submission import choose_files
from kata.submission.entries import entry_of

_SAVES = 31
_MANY_SAVES = 500
_MANY_TESTS = """

@pytest.mark.parametrize("number", range({}))
def test_many(number):
    deck = Deck()
    deck.fill()
    assert len(deck.deal(number % 52)) == number % 52
"""
_OUR_LAST_LINE = rb"q quit"
_RED = rb"(?s)RED.*q quit"
_PYTESTS_LAST_LINE = rb"(passed|failed).* in [\d.]+s"
_WITHOUT_FORK = (
    "from kata.runner import child; child.can_fork = lambda: False; "
    "from pytest_watch.command import main; main()"
)
# The step, whether it is red, and whether the judge may fork.
_CASES = [(1, True, True), (9, True, True), (9, False, True), (13, False, True)]
_CASES += [(1, True, False), (9, True, False)]


class Watcher(contextlib.AbstractContextManager["Watcher"]):
    def __init__(self, folder: Path, last_line: bytes, forks: bool = True) -> None:
        self._folder, self._last_line = folder, last_line
        self._terminal, inside = os.openpty()
        self.history = psutil.Popen(
            command("pytest_watch")
            if forks
            else [sys.executable, "-Pc", _WITHOUT_FORK],
            cwd=folder,
            env=environment(folder.parent) | {"TERM": "xterm"},
            stdin=inside,
            stdout=inside,
            stderr=inside,
        )
        self._wait_for_the_verdict()

    def __exit__(self, *_: object) -> None:
        self.history.kill()
        self.history.wait()

    def save(self) -> float:
        """Return the seconds from a save to its verdict."""
        while select.select([self._terminal], [], [], 0)[0]:  # The last screen's rest.
            os.read(self._terminal, 65536)
        started = time.perf_counter()
        with (self._folder / FILES[0]).open("a") as code:
            code.write("# Saved.\n")
        self._wait_for_the_verdict()
        return time.perf_counter() - started

    def _wait_for_the_verdict(self) -> None:
        shown = b""
        while not re.search(self._last_line, shown):
            if not select.select([self._terminal], [], [], 30)[0]:
                raise TimeoutError(shown.decode(errors="replace"))
            shown += os.read(self._terminal, 65536)


def save_to_verdict(_: Path, scratch: Path) -> Iterator[str]:
    for index, (number, is_red, forks) in enumerate(_CASES):
        ours = workspace_at(scratch / str(index), number, is_red)
        with (
            Watcher(ours, _RED if is_red else _OUR_LAST_LINE, forks) as kata,
            plain_ptw(ours, number) as ptw,
        ):
            # In turn, so that a change in the machine's mood hits both.
            waits = [[after_a_pause(w) for w in (kata, ptw)] for _ in range(_SAVES)]
        seconds, baseline = map(median, zip(*waits, strict=True))
        yield (
            f"step {number}, {'red' if is_red else 'whole'}{'' if forks else ', no fork'}: "
            f"ptw {1000 * baseline:.0f} ms, kata {1000 * seconds:.0f} ms, "
            f"{seconds / baseline:.2f} times"
        )


def advice_alone(subject: Path, _: Path) -> Iterator[str]:
    """Each time both files are new to it. The baseline is to compile them."""
    texts = {name: (subject / name).read_bytes() for name in FILES}
    ours, baseline = [], []
    for number in range(_SAVES):
        files = [entry_of(name, text + b"#" * number) for name, text in texts.items()]
        submission = choose_files(files)
        started = time.perf_counter()
        advice_on(submission)
        middle = time.perf_counter()
        for source in submission.sources:
            compile(source.text, source.name, "exec")
        ours.append(middle - started)
        baseline.append(time.perf_counter() - middle)
    seconds, compiling = median(ours), median(baseline)
    yield (
        f"compiling {1000 * compiling:.1f} ms, advice {1000 * seconds:.0f} ms, "
        f"{seconds / compiling:.1f} times"
    )


def plain_ptw(ours: Path, number: int) -> Watcher:
    plain = copy_of(ours, ours.with_name("plain"))
    for earlier in course.all_steps()[:number]:
        shutil.copy(earlier.given_tests, plain)
    return Watcher(plain, _PYTESTS_LAST_LINE)


def with_many_tests(_: Path, scratch: Path) -> Iterator[str]:
    """The first verdict on new tests, each of which is tried on the correct programs too."""
    for count in (125, 250, 500, 1000):
        folder = workspace_at(scratch / str(count), 13, is_red=False)
        timed(folder, "pytest", check=False)
        with (folder / FILES[1]).open("a") as tests:
            tests.write(_MANY_TESTS.format(count))
        seconds = timed(folder, "pytest", check=False)[0]
        baseline = timed(folder, "pytest", FILES[1])[0]
        yield f"{count} new tests: pytest {baseline:.1f} s, kata {seconds:.1f} s"


def over_many_saves(_: Path, scratch: Path) -> Iterator[str]:
    with Watcher(workspace_at(scratch, 9, is_red=True), _RED) as kata:
        for batch in range(1, 6):
            seconds = median(kata.save() for _ in range(_MANY_SAVES // 5))
            time.sleep(0.5)
            yield (
                f"after {batch * _MANY_SAVES // 5}: {1000 * seconds:.0f} ms a save, "
                f"{kata.history.memory_info().rss / 2**20:.1f} MB, "
                f"{kata.history.num_fds()} open files, {len(kata.history.children())} children"
            )


def workspace_at(home: Path, number: int, is_red: bool) -> Path:
    """Red is the stub, with the tests that the student has written so far."""
    step, root = course.step_numbered(number), home / "workspace"
    home.mkdir(exist_ok=True)
    timed(home, "kata", "start", root, "--part", step.part, "--no-watch")
    shutil.copy((step.folder if is_red else step.solution) / FILES[0], root)
    last_tested = number - 1 if is_red else number
    for tested in course.all_steps()[:last_tested][-1:]:
        shutil.copy(tested.solution / FILES[1], root)
    if is_red and number > 1:
        timed(root, "kata", "next")
    return root


def after_a_pause(watcher: Watcher) -> float:
    """A person edits between saves. Neither side is timed while the other is busy."""
    while psutil.cpu_percent(0.2) > 20:
        pass
    time.sleep(random.random() / 10)  # ptw looks every 100 ms.
    return watcher.save()

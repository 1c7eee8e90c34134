"""From a save to its verdict under real ptw: a workspace, beside ptw as it comes."""

import os
import random
import re
import select
import shutil
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.common import FILES, command, copy_of, environment, timed
from kata import course

_SAVES = 31
_OUR_LAST_LINE = rb"Stuck\?|next part"
_PYTESTS_LAST_LINE = rb"(passed|failed).* in [\d.]+s"


def save_to_verdict(_: Path, scratch: Path) -> Iterator[str]:
    for number, is_red in [(1, True), (1, False), (9, True), (9, False)]:
        step, home = course.step_numbered(number), scratch / f"{number} {is_red}"
        ours = home / "workspace"
        timed(scratch, "kata", "start", ours, "--no-watch")
        # Red is the stub, with the tests that the student has written so far.
        shutil.copy((step.folder if is_red else step.solution) / FILES[0], ours)
        for tested in course.all_steps()[: number - is_red][-1:]:
            shutil.copy(tested.solution / FILES[1], ours)
        plain = copy_of(ours, home / "plain")
        for earlier in course.all_steps()[:number]:
            shutil.copy(earlier.given_tests, plain)
        seconds, baseline = _median_waits(
            {ours: _OUR_LAST_LINE, plain: _PYTESTS_LAST_LINE}
        )
        yield (
            f"step {number}, {'red' if is_red else 'with bugs'}: ptw "
            f"{1000 * baseline:.0f} ms, kata {1000 * seconds:.0f} ms, "
            f"{seconds / baseline:.2f} times"
        )


def _median_waits(last_lines: dict[Path, bytes]) -> list[float]:
    """Save in each folder in turn, so that a change in the machine's mood hits both."""
    terminals = {folder: os.openpty() for folder in last_lines}
    watchers = [
        subprocess.Popen(
            command("pytest_watch"),
            cwd=folder,
            env=environment(folder.parent) | {"TERM": "xterm"},
            stdout=inside,
            stderr=inside,
        )
        for folder, (_, inside) in terminals.items()
    ]
    waits: dict[Path, list[float]] = {folder: [] for folder in last_lines}
    try:
        for folder, last_line in last_lines.items():
            _wait_for(terminals[folder][0], last_line)
        for _ in range(_SAVES):
            for folder, last_line in last_lines.items():
                time.sleep(0.3 + random.random() / 10)  # ptw looks every 100 ms.
                started = time.perf_counter()
                with (folder / FILES[0]).open("a") as code:
                    code.write("# Saved.\n")
                _wait_for(terminals[folder][0], last_line)
                waits[folder].append(time.perf_counter() - started)
    finally:
        for watcher in watchers:
            watcher.kill()
            watcher.wait()
    return [median(times) for times in waits.values()]


def _wait_for(terminal: int, pattern: bytes) -> None:
    shown = b""
    while not re.search(pattern, shown):
        if not select.select([terminal], [], [], 30)[0]:
            raise TimeoutError(shown.decode(errors="replace"))
        shown += os.read(terminal, 65536)

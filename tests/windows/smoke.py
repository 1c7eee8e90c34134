"""Use the kata as a student and an instructor would, and write down every verdict.

`under_wine.py` runs this on both systems, and compares. It needs only the kata itself.
"""

import contextlib
import csv
import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil

from kata import course

HOME = Path(sys.argv[1]) / "Jan\u00e9 Do\u00eb"
WORKSPACE = HOME / "my w\u00e4r"
KATA = [sys.executable, "-m", "kata"]


def kata(*arguments, cwd=WORKSPACE):
    done = subprocess.run(
        [*KATA, *map(str, arguments)],
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    assert done.returncode == 0, (done.stdout, done.stderr)
    return done.stdout


def save(step, *names):
    for name in names:
        shutil.copyfile(course.step_numbered(step).solution / name, WORKSPACE / name)


def watched_screens():
    log = HOME / "screen.txt"

    def wait_for(text):
        deadline = time.monotonic() + 180
        while text not in log.read_text("latin-1"):
            assert time.monotonic() < deadline, log.read_text("latin-1")
            time.sleep(0.2)
        return text

    with log.open("wb") as screen:
        watcher = psutil.Popen(
            [*KATA, "start", str(WORKSPACE)],
            stdin=subprocess.DEVNULL,
            stdout=screen,
            stderr=screen,
        )
        try:
            seen = [wait_for("It is still a stub")]
            (WORKSPACE / "war.py").write_text("while True: pass")
            seen.append(wait_for("never finished"))
            save(4, "war.py", "war_test.py")
            seen.append(wait_for("Step 4 is done"))
        finally:
            for process in [watcher, *watcher.children(recursive=True)]:
                with contextlib.suppress(
                    psutil.NoSuchProcess
                ):  # It went with its parent.
                    process.kill()
    return seen


def grades():
    students = HOME / "my class"
    for name, text in {
        "Z\u00e9": (WORKSPACE / "war.py").read_text(),
        "hangs": "class Card:\n    def __init__(self, value, suit): pass\n"
        "    def compare(self, other): pass\n    def __str__(self): sum(iter(int, 1))\n",
        "symbols": "class Card:\n    def __init__(self, v, s): raise ValueError('\u2660')\n",
    }.items():
        (students / name).mkdir(parents=True)
        (students / name / "war.py").write_text(text, "utf-8")
    shutil.copy(WORKSPACE / "war_test.py", students / "Z\u00e9")
    kata("check", students / "symbols")
    kata("grade", students, "--out", HOME / "r\u00e9sultats")
    with (HOME / "r\u00e9sultats" / "grades.csv").open(encoding="utf-8-sig") as file:
        return list(csv.reader(file))


if __name__ == "__main__":
    HOME.mkdir()
    verdicts = {"platform": sys.platform, "watch": watched_screens()}
    verdicts["status"] = json.loads(kata("status", "--json"))
    save(9, "war.py", "war_test.py")
    verdicts["check"] = json.loads(kata("check", "--json"))
    del verdicts["check"]["limits"]
    verdicts["mutate"] = json.loads(kata("mutate", "--json", "--no-cache"))
    verdicts["simulate"] = json.loads(
        kata("simulate", "--games", 300, "--seed", 1, "--json")
    )
    verdicts["grade"] = grades()
    (Path(sys.argv[1]) / "verdicts.json").write_text(json.dumps(verdicts))

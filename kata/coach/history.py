"""The record of red and green, and of hints taken. It is never graded."""

import contextlib
import json
from datetime import datetime

from kata.coach.workspace import Workspace
from kata.results import FORMAT, Json

_FILE = ".kata/history.jsonl"


def entries(workspace: Workspace) -> list[Json]:
    found = []
    for line in workspace.text_of(_FILE).splitlines():
        with contextlib.suppress(ValueError, TypeError, KeyError):  # A damaged line.
            entry = json.loads(line)
            if all(
                type(entry[key]) is str for key in ("time", "step", "event", "what")
            ):
                seconds = datetime.fromisoformat(entry["time"]).timestamp()
                found.append(entry | {"seconds": seconds})
    return found


def add(workspace: Workspace, step: str, event: str, what: str) -> None:
    """`event` is "red", "green", "could not run" or "hint"."""
    time = datetime.now().astimezone().isoformat(timespec="seconds")
    entry = {"format": FORMAT, "time": time, "step": step, "event": event, "what": what}
    workspace.records.mkdir(exist_ok=True)
    with (workspace.root / _FILE).open("a", encoding="utf-8") as file:
        file.write(json.dumps(entry) + "\n")

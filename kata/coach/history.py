"""The record of red and green, and of hints taken. It is never graded."""

import contextlib
import json
from collections import Counter
from dataclasses import replace
from datetime import datetime
from itertools import groupby
from operator import itemgetter

from kata import course
from kata.coach.memory import Memory
from kata.coach.task_text import in_full
from kata.coach.verdict import Verdict
from kata.coach.workspace import Workspace
from kata.common.formats import FORMAT, Json
from kata.common.terminal import Row, verbatim
from kata.common.text import counted

_MOST_LISTED = 12
_MOST_SENT = 5000
_FILE = ".kata/history.jsonl"


def entries(workspace: Workspace) -> list[Json]:
    found = []
    for line in workspace.text_of(_FILE).splitlines():
        with contextlib.suppress(ValueError, TypeError, KeyError):  # A damaged line.
            entry = json.loads(line)
            if all(
                type(entry[key]) is str for key in ("time", "step", "event", "what")
            ):
                found.append(entry)
    # The same again is no news, wherever the history is shown or counted.
    return [
        next(same) for _, same in groupby(found, itemgetter("step", "event", "what"))
    ]


def add(workspace: Workspace, step: str, event: str, what: str) -> None:
    """`event` is "red", "green", "could not run" or "hint"."""
    time = datetime.now().astimezone().isoformat(timespec="seconds")
    entry = {"format": FORMAT, "time": time, "step": step, "event": event, "what": what}
    with workspace.path_to_write(_FILE).open("a", encoding="utf-8") as file:
        file.write(json.dumps(entry) + "\n")


def record(workspace: Workspace, verdict: Verdict, memory: Memory) -> Memory:
    """Add what a save brought, unless that is the same as before."""
    task, done = verdict.task, verdict.progress.furthest - 1
    lines = [(task.step.id, "green", f"{name} passes") for name in memory.mended[:1]]
    newly_done = [s for s in verdict.steps if memory.steps_logged < s.number <= done]
    lines += [(step.id, "green", "step done") for step in newly_done]
    if task.test:
        lines.append((task.step.id, "red", task.test.name))
    elif verdict.own_tests is None:
        lines.append((task.step.id, verdict.colour, in_full(verdict).seen[0].text))
    elif memory.caught:
        lines.insert(0, (task.step.id, "green", f"caught: {memory.caught}"))
    for line in lines:
        if " ".join(line) not in memory.logged:
            add(workspace, *line)
    return replace(
        memory,
        steps_logged=max(done, memory.steps_logged),
        logged=[*map(" ".join, lines)],
    )


def to_hand_in(workspace: Workspace) -> bytes:
    """Return the times and colours, without the names of tests or the hints taken."""
    found = [each for each in entries(workspace) if each["event"] in ("red", "green")]
    kept = [
        {key: e[key] for key in ("time", "step", "event")} for e in found[-_MOST_SENT:]
    ]
    tallies = map(Memory.of(workspace).tally, range(1, len(course.all_steps()) + 1))
    first, new = map(sum, zip(*tallies, strict=True))
    record = {
        "format": FORMAT,
        "failed_first": first,
        "new_tests": new,
        "entries": kept,
    }
    return json.dumps(record).encode()


def summary(workspace: Workspace) -> list[Row]:
    """Return a line for each step, and then the latest entries."""
    found, memory = entries(workspace), Memory.of(workspace)
    if not found:
        return [Row("Nothing yet. Saves under `kata start` fill this in.")]
    rows = []
    for step in sorted({entry["step"] for entry in found}):
        events = Counter(entry["event"] for entry in found if entry["step"] == step)
        counts = ", ".join(
            counted(events[event], event) for event in ("red", "green", "hint")
        )
        first, new = memory.tally(int(step[:2])) if step[:2].isdecimal() else (0, 0)
        tally = f". You saw {first} of {counted(new, 'test')} fail first" if new else ""
        rows.append(verbatim(f"Step {step[:2].lstrip('0')}: {counts}{tally}."))
    rows += [Row(""), Row("Most recently", "bold")]
    for entry in found[-_MOST_LISTED:]:
        time, event = entry["time"][5:16].replace("T", " "), entry["event"]
        line = f"{time}  step {entry['step'][:2]}  {event.upper():<6} {entry['what']}"
        rows.append(
            verbatim(
                " ".join(line.splitlines()), event if event in ("red", "green") else ""
            )
        )
    return rows

"""What a student's own history says of how they worked. It can be forged, or be absent."""

import contextlib
import json
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from kata.common.formats import DAMAGE
from kata.common.text import counted

_BREAK_SECONDS = 30 * 60


class History(NamedTuple):
    # "red" or "green" for each save that changed something.
    strip: list[str]
    said: str


def history_in(history: bytes) -> History | None:
    """Only its colours, times and counts are read, so no text of it is ever shown."""
    with contextlib.suppress(*DAMAGE, OSError):
        record = json.loads(history)
        entries = [
            each for each in record["entries"] if each["event"] in ("red", "green")
        ]
        times = sorted(
            datetime.fromisoformat(each["time"]).timestamp() for each in entries
        )
        sittings = 1 + sum(
            later - time > _BREAK_SECONDS for time, later in pairwise(times)
        )
        first, new = int(record["failed_first"]), int(record["new_tests"])
        reds = sum(each["event"] == "red" for each in entries)
        said = (
            f"{counted(reds, 'red')} and {counted(len(entries) - reds, 'green')} in "
            f"{counted(sittings, 'sitting')}; {first} of {counted(new, 'new test')} failed first"
        )
        if entries and 0 <= first <= new < 100_000:
            return History([each["event"] for each in entries], said)
    return None

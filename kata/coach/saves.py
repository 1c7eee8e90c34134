"""Noticing a save, even on a drive that sends no file events or in a replaced folder."""

import contextlib
import threading
import time
from collections.abc import Callable
from pathlib import Path
from queue import Queue
from typing import Any

from pytest_watch import watcher

from kata.submission.entries import MEGABYTE, Refused, entries_in
from kata.submission.names import is_python

_SECONDS_BETWEEN_LOOKS = 0.5
# On a slow drive, looking takes no more than this share of the time.
_MOST_BUSY = 0.05


class Saves(Queue[object]):
    """ptw's queue of file events. `look` adds to it whatever the events have missed."""

    def __init__(self, root: Path) -> None:
        super().__init__()
        self.happened = threading.Event()
        self._root = root
        self._seen: object = None
        self._next_look = 0.0

    def put(self, *event: Any, **options: Any) -> None:
        super().put(*event, **options)
        self.happened.set()

    def catch_up(self) -> None:
        """Call this just before the files are judged."""
        self.happened.clear()
        self._seen = self._contents()

    def look(self) -> None:
        if time.monotonic() >= self._next_look and self._contents() != self._seen:
            self.put((watcher.FileModifiedEvent, str(self._root), None))

    def _contents(self) -> object:
        """Not their times, which some drives keep only to two seconds."""
        started, contents = time.monotonic(), None
        with contextlib.suppress(Refused, OSError):
            contents = self._root.is_dir() and [
                (entry.path, entry.size > MEGABYTE or entry.is_link or entry.read())
                for entry in entries_in(self._root)
                if is_python(entry.path.name) and not entry.is_clutter
            ]
        took = time.monotonic() - started
        self._next_look = started + max(_SECONDS_BETWEEN_LOOKS, took / _MOST_BUSY)
        return contents


def forgiving(listen: Callable[..., None]) -> Callable[..., None]:
    def listen_if_the_folder_is_there(*event: object) -> None:
        with contextlib.suppress(OSError, ValueError):
            listen(*event)

    return listen_if_the_folder_is_there


class ForgivingObserver(watcher.Observer):  # type: ignore[misc]
    def start(self) -> None:
        # Some drives cannot be watched at all, and a system may have no watches left.
        try:
            super().start()
        except OSError:
            self.unschedule_all()
            super().start()

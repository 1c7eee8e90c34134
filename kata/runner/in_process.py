"""The executor that runs a job in this process, and then undoes its patches.

Only operations and output are limited, so grading never uses it.
"""

import builtins
import contextlib
import dataclasses
import io
import linecache
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
import unittest
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

from kata.runner.job import Context, Fact, Job, Run
from kata.submission import Submission

_PATCHED = [
    builtins,
    dataclasses,
    io,
    os,
    pytest,
    random,
    subprocess,
    sys,
    tempfile,
    time,
    unittest,
    unittest.case,
]


class InProcess(Run):
    """A job cannot be paused. It stops at a fact that `is_enough`, and is run again in
    full if a later one is asked for.
    """

    def __init__(
        self,
        job: Job,
        submission: Submission,
        is_enough: Callable[[Fact], bool] = lambda fact: False,
        begin: Callable[[str, float], None] = lambda stage, seconds: None,
    ) -> None:
        super().__init__()
        self.limits = ["steps", "output"]
        self._job, self._submission, self._begin = job, submission, begin
        self._reported: deque[str] = deque()
        self._run(is_enough)

    def close(self) -> None:
        self._reported.clear()

    def _run(self, is_enough: Callable[[Fact], bool]) -> None:
        def report(fact: Fact) -> None:
            # As text, so that it holds no object of theirs.
            self._reported.append(fact.encode())
            if is_enough(fact):
                self._was_cut_short = True
                raise RuntimeError

        self._was_cut_short = False
        with (
            tempfile.TemporaryDirectory(prefix="kata-") as scratch,
            contextlib.chdir(folder := Path(scratch).resolve()),
            warnings.catch_warnings(action="ignore"),
            _undone_afterwards(folder),
        ):
            tempfile.tempdir = str(folder)
            try:
                self._job(Context(self._submission, folder, report, self._begin))
            except RuntimeError:
                if not self._was_cut_short:
                    raise

    def _next_fact(self) -> Fact | None:
        if self._was_cut_short and not self._reported:
            self._run(lambda fact: False)
        return Fact.decode(self._reported.popleft()) if self._reported else None


@contextlib.contextmanager
def _undone_afterwards(folder: Path) -> Iterator[None]:
    holders = [*_PATCHED, random.Random, threading.Thread, unittest.TestCase]
    attributes = [(holder, dict(vars(holder))) for holder in holders]
    paths, finders, variables = [*sys.path], [*sys.meta_path], dict(os.environ)
    state, depth = random.getstate(), sys.getrecursionlimit()
    try:
        yield
    finally:
        for holder, before in attributes:
            for name, value in before.items():
                if vars(holder).get(name, before) is not value:
                    setattr(holder, name, value)
            for name in vars(holder).keys() - before.keys():
                if not isinstance(vars(holder)[name], type(sys)):  # A lazy submodule.
                    delattr(holder, name)
        sys.path[:], sys.meta_path[:] = paths, finders
        os.environ.clear()
        os.environ.update(variables)
        random.setstate(state)
        sys.setrecursionlimit(depth)
        for path in folder.glob("*.py"):
            sys.modules.pop(path.stem, None)
            linecache.cache.pop(str(path), None)

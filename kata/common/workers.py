"""Spreading work over the cores, in bounded memory, leaving no process behind."""

import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")
MOST_WORKERS = 61  # Windows can wait for no more.
# It is told how many are done, and of how many.
Progress = Callable[[int, int], None]


def no_progress(done: int, total: int) -> None:
    """For work that nobody is watching."""


def core_count() -> int:
    if sys.platform == "linux":
        return min(len(os.sched_getaffinity(0)), MOST_WORKERS)
    return min(os.cpu_count() or 1, MOST_WORKERS)


def in_parallel(
    work: Callable[[Task], Result], tasks: Iterable[Task], workers: int
) -> Iterator[tuple[Task, Result | None]]:
    """Yield each task with its result as it ends; None if it kept killing its worker."""
    waiting = iter(tasks)
    with tempfile.TemporaryDirectory(
        prefix="kata-", ignore_cleanup_errors=True
    ) as scratch:
        while True:
            suspects: list[Task] = []
            yield from _until_broken(work, waiting, workers, scratch, suspects)
            if not suspects:
                return
            for suspect in suspects:  # Alone, so that only the guilty one is lost.
                guilty: list[Task] = []
                yield from _until_broken(work, iter([suspect]), 1, scratch, guilty)
                yield from ((task, None) for task in guilty)


def _until_broken(
    work: Callable[[Task], Result],
    waiting: Iterator[Task],
    workers: int,
    scratch: str,
    lost: list[Task],
) -> Iterator[tuple[Task, Result]]:
    context = multiprocessing.get_context(
        "fork" if sys.platform == "linux" else "spawn"
    )
    pool = ProcessPoolExecutor(workers, context, _settle_in, (scratch,))
    running: dict[Future[Result], Task] = {}
    try:
        while True:
            for task in islice(waiting, 2 * workers - len(running)):
                lost.append(task)
                running[pool.submit(work, task)] = task
                lost.pop()
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                result = future.result()
                yield running.pop(future), result
    except BrokenProcessPool:
        lost += running.values()
    finally:
        if running:
            for worker in multiprocessing.active_children():
                worker.kill()
        pool.shutdown(cancel_futures=True)


def _settle_in(scratch: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    tempfile.tempdir = scratch
    threading.Thread(target=_exit_with_the_parent, daemon=True).start()


def _exit_with_the_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)

"""Keeping the judge warm inside the real `ptw`.

ptw still watches the files and obeys its own options. But where it would start pytest,
the verdict is given in its own process, which has everything imported already.
"""

import contextlib
import os
import signal
import subprocess
import time
import traceback
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

import click
from pytest_watch import command, watcher

from kata import course
from kata.coach.keys import keyboard, wait_for_a_key
from kata.coach.saves import ForgivingObserver, Saves, forgiving
from kata.coach.watch import Watch
from kata.coach.workspace import Workspace
from kata.common import interrupts
from kata.common.hash_seed import fix_the_hash_seed
from kata.judge.warm_up import warm_up
from kata.runner.child import can_fork, kept_warm

_CHILDREN_FOR_A_VERDICT = 2


def take_over(workspace: Workspace, wants_the_verdict: bool) -> None:
    """Call this as ptw reads its settings, before it starts to watch."""
    # With VIRTUAL_ENV set it would look for `py.test` on the PATH, and may find none.
    os.environ.pop("VIRTUAL_ENV", None)
    os.environ["PYTHONSAFEPATH"] = "1"
    if wants_the_verdict:
        interrupts.defer()
        command.watch = partial(_watch, workspace)


def _watch(workspace: Workspace, **options: Any) -> None:
    if options["runner"] or "--pdb" in options["pytest_args"]:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        watcher.watch(**options)
        return
    try:
        fix_the_hash_seed()
    except KeyboardInterrupt:
        return
    home, steps = os.getcwd(), course.steps_through(max(workspace.parts()))
    # Without fork every child warms itself up, so that has to be short.
    last = workspace.progress().begun if can_fork() else 1
    with (
        kept_warm(_CHILDREN_FOR_A_VERDICT, partial(warm_up, steps, last)) as get_ready,
        keyboard() as poll,
    ):
        watch = Watch(workspace, has_keys=poll is not None)
        saves = Saves(workspace.root)

        def key_or_look() -> str:
            saves.look()
            return poll() if poll else ""

        next_key = partial(wait_for_a_key, key_or_look, saves.happened)

        def instead_of_pytest(*_: object, **__: object) -> SimpleNamespace:
            with contextlib.suppress(OSError):
                os.chdir(home)  # The folder of that name may be a new one.
            saves.catch_up()
            code = _surviving(watch.judge)
            get_ready()
            return SimpleNamespace(poll=lambda: code)

        def instead_of_sleeping(_: float) -> None:
            while key := next_key():
                _surviving(partial(watch.press, key, next_key))
                get_ready()
            saves.happened.clear()

        listener = watcher.EventListener
        listener.on_any_event = forgiving(listener.on_any_event)
        vars(watcher).update(
            subprocess=SimpleNamespace(Popen=instead_of_pytest, call=subprocess.call),
            time=SimpleNamespace(**vars(time) | {"sleep": instead_of_sleeping}),
            Queue=lambda: saves,
            Observer=ForgivingObserver,
            clear=click.clear,
        )
        watcher.watch(**options)


def _surviving(work: Callable[[], int | None]) -> int | None:
    try:
        return work()
    except Exception:
        traceback.print_exc()
        print("That is a fault in the kata, not in your files.")
        return 1

"""Planting named bugs in the student's own classes.

Every wrapper is in place, switched off, before the first test runs. A test that looks
at the code therefore sees no difference between a run with a bug and one without.
"""

import contextlib
import functools
import inspect
import sys
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from typing import Any

from kata.author import Bug, Call, War
from kata.judge.jobs.stand_ins import REFERENCE_FILE
from kata.runner import meter
from kata.runner.limits import CHECK_STEPS
from kata.runner.loader import Loader


def decoy_of(bug: Bug) -> Bug:
    """Return a bug that is planted in the same way, and changes nothing."""
    return replace(bug, run=_harmless, variants=1)


def _harmless(call: Call) -> Any:
    return call.real()


def marker_of(bug: Bug) -> str:
    """Return the entry of `meter.reached` that a run which can meet the bug leaves."""
    return f"{'any' if bug.everywhere else 'direct'} {bug.about}"


class Planter:
    def __init__(self, war: War, loader: Loader, bugs: Collection[Bug]) -> None:
        self._active: Bug | None = None
        self.memory: dict[Any, Any] = {}
        self._war, self._loader = war, loader
        self._methods = sorted({bug.about for bug in bugs})
        self._variant = 0
        # Most calls come from the program's own files, and must cost next to nothing.
        files = loader.program_files | {REFERENCE_FILE}
        self._passing_through = {method: set(files) for method in self._methods}
        self._passing_through |= {bug.about: set() for bug in bugs if bug.everywhere}
        self._inside_bug = False

    def install(self) -> None:
        """Wrap the methods of the program that has just been imported."""
        self.memory.clear()
        for method in self._methods:
            class_name, _, name = method.rpartition(".")
            cls = self._loader.find_class(class_name)
            if name == "__str__" and cls and cls.__str__ is object.__str__:
                name = "__repr__"
            for owner in [cls] if class_name else self._loader.modules_with(name):
                real = inspect.getattr_static(owner, name, None) if owner else None
                is_function = callable(real) and not isinstance(
                    real, staticmethod | type
                )
                if is_function and real is not getattr(object, name, None):
                    setattr(owner, name, self._wrapped(method, real))

    @contextlib.contextmanager
    def planted(self, bug: Bug, variant: int = 0) -> Iterator[None]:
        passing_through = self._passing_through[bug.about]
        usual = set(passing_through)
        if bug.everywhere:
            passing_through.clear()
        self._active, self._variant = bug, variant
        try:
            yield
        finally:
            self._active = None
            passing_through |= usual

    def _wrapped(self, method: str, real: Any) -> Callable[..., Any]:
        marker, direct_marker = f"any {method}", f"direct {method}"
        is_program = self._loader.is_program
        passing_through = self._passing_through[method]
        frame_at = sys._getframe

        @functools.wraps(real)
        def wrapper(*arguments: Any, **named: Any) -> Any:
            caller = frame_at(1).f_code
            if caller.co_filename in passing_through or self._inside_bug:
                return real(*arguments, **named)
            # Acting only on a test's own calls keeps a suite's score the same
            # whichever of their methods the student happened to build on which.
            direct = not (is_program(caller) or caller.co_filename == REFERENCE_FILE)
            meter.reached[marker] = meter.reached[
                direct_marker if direct else marker
            ] = None
            bug = self._active
            if bug is None or bug.about != method or not (direct or bug.everywhere):
                return real(*arguments, **named)
            return self._act(bug, real, arguments, named)

        return wrapper

    def _act(
        self, bug: Bug, real: Any, arguments: tuple[Any, ...], named: dict[str, Any]
    ) -> Any:
        bound = _signature(real).bind(*arguments, **named)
        bound.apply_defaults()
        rest = list(bound.arguments.items())
        # A function has no `self`.
        own = dict([rest.pop(0)] if "." in bug.about else [])
        instance = next(iter(own.values()), None)

        def method(given: dict[str, Any]) -> Any:
            # Some bugs call it for every card, and binding is slow.
            if len(given) == len(rest) and all(given[n] is value for n, value in rest):
                return real(*arguments, **named)
            bound.arguments = own | given
            return real(*bound.args, **bound.kwargs)

        # The bug's own work is not the test's, so it has steps of its own. They are
        # not renewed in full, because on broken code each call may take longer than the last.
        own_steps = self.memory.get(self, 10 * CHECK_STEPS) + CHECK_STEPS // 20
        steps_left, meter.steps_left = meter.steps_left, own_steps
        self._inside_bug = True
        try:
            memory, variant = self.memory, self._variant
            return bug.run(
                Call(self._war, instance, dict(rest), method, memory, variant)
            )
        finally:
            self._inside_bug = False
            self.memory[self], meter.steps_left = meter.steps_left, steps_left - 1


_signature = functools.lru_cache(maxsize=64)(inspect.signature)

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
from kata.judge.jobs.stand_ins import REFERENCE_MODULE
from kata.runner import counter
from kata.runner.limits import CHECK_OPERATIONS
from kata.runner.loader import Loader


def harmless_like(bug: Bug) -> Bug:
    """Return a bug that is planted in the same way, and changes nothing."""
    return replace(bug, run=_harmless, variants=1)


def _harmless(call: Call) -> Any:
    return call.real()


def trigger_of(bug: Bug) -> str:
    """Return the entry of `counter.reached` that a run which can meet the bug leaves."""
    return f"{'any' if bug.everywhere else 'direct'} {bug.about}"


class Planter:
    def __init__(self, war: War, loader: Loader, bugs: Collection[Bug]) -> None:
        self._active: Bug | None = None
        self.memory: dict[Any, Any] = {}
        self._war, self._loader = war, loader
        self._methods = sorted({bug.about for bug in bugs})
        self._variant = 0
        self._everywhere = {bug.about for bug in bugs if bug.everywhere}
        self._inside_bug = self._inside_call = False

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
        self._active, self._variant = bug, variant
        try:
            yield
        finally:
            self._active = None

    def _wrapped(self, method: str, real: Any) -> Callable[..., Any]:
        trigger, direct_trigger = f"any {method}", f"direct {method}"
        loader, frame_at = self._loader, sys._getframe
        is_mixed = loader.submission.has_inline_tests
        # The modules that hold no test.
        program = {REFERENCE_MODULE}
        if not is_mixed:
            program |= {source.module for source in loader.submission.code}
        acts_everywhere = method in self._everywhere

        # It runs millions of times in a class, so the usual cases come first.
        @functools.wraps(real)
        def wrapper(*arguments: Any, **named: Any) -> Any:
            bug = self._active
            if bug is None:
                if self._inside_call and not acts_everywhere:
                    return real(*arguments, **named)
            elif bug.about != method or self._inside_bug:
                return real(*arguments, **named)
            # Acting only on a test's own calls keeps a suite's score the same
            # whichever of their methods the student happened to build on which.
            caller = frame_at(1)
            is_direct = caller.f_globals.get("__name__") not in program
            if is_direct and is_mixed:
                is_direct = not loader.is_program(caller.f_code)
            if is_direct:
                counter.reached[direct_trigger] = None
            if is_direct or acts_everywhere:
                counter.reached[trigger] = None
            if bug and (is_direct or bug.everywhere):
                return self._act(bug, real, arguments, named)
            was_inside, self._inside_call = self._inside_call, True
            try:
                return real(*arguments, **named)
            finally:
                self._inside_call = was_inside

        return wrapper

    def _act(
        self, bug: Bug, real: Any, arguments: tuple[Any, ...], named: dict[str, Any]
    ) -> Any:
        rest = _by_name(real, arguments, named)
        # A function has no `self`.
        own = dict([rest.pop(0)] if "." in bug.about else [])
        instance = next(iter(own.values()), None)

        def method(given: dict[str, Any]) -> Any:
            # Some bugs call it for every card, and binding is slow.
            if len(given) == len(rest) and all(given[n] is value for n, value in rest):
                return real(*arguments, **named)
            bound = _signature(real).bind(*arguments, **named)
            bound.arguments = own | given
            return real(*bound.args, **bound.kwargs)

        # The bug's own work is not the test's, so it has operations of its own. They are
        # not renewed in full, because on broken code each call may take longer than the last.
        tests_operations = counter.operations_left
        bugs_operations = self.memory.get(self, 10 * CHECK_OPERATIONS)
        counter.operations_left = bugs_operations + CHECK_OPERATIONS // 20
        self._inside_bug = True
        try:
            memory, variant = self.memory, self._variant
            return bug.run(
                Call(self._war, instance, dict(rest), method, memory, variant)
            )
        finally:
            self._inside_bug = False
            self.memory[self] = counter.operations_left
            counter.operations_left = tests_operations - 1


_signature = functools.lru_cache(maxsize=64)(inspect.signature)


def _by_name(
    real: Any, arguments: tuple[Any, ...], named: dict[str, Any]
) -> list[tuple[str, Any]]:
    parameters = _signature(real).parameters
    is_plain = all(
        each.kind is each.POSITIONAL_OR_KEYWORD for each in parameters.values()
    )
    if is_plain and len(arguments) == len(parameters) and not named:
        return list(zip(parameters, arguments, strict=True))
    bound = _signature(real).bind(*arguments, **named)
    bound.apply_defaults()
    return list(bound.arguments.items())

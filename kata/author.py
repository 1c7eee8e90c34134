"""Public: what checks and named bugs are written with.

See docs/variant.md. The course and an instructor's private checks use the same names.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from types import MethodType
from typing import Any, Protocol

from kata.common.text import class_of, shorten
from kata.runner import counter

__all__ = ["Call", "Failed", "NeedsReview", "War", "bug", "check", "expect", "show"]

_BRACKETS = {list: "[{}]", tuple: "({})", set: "{{{}}}"}


class War(Protocol):
    """A student's program, freshly imported. `war.Deck` is their class."""

    @property
    def settings(self) -> Mapping[str, int]:
        """The rubric's [settings] table."""

    def __getattr__(self, name: str) -> Any: ...

    def restart(self, seed: int = 0, patience: int = 1) -> None:
        """Import the program afresh, with this seed, and so many times the usual limit."""

    def printed(self) -> str:
        """Return what the program has printed since it was imported."""

    def questions(self) -> int:
        """Return how many prompts the kata has answered since then."""

    def note(self, text: str) -> None:
        """Tell the student something that costs no marks."""


@dataclass(eq=False)
class Failed(Exception):
    """A check failed. `raise Failed(...) from error` also explains that error."""

    seen: str = ""
    # The rest is internal. What is likely to be the cause, and the method at fault.
    advice: str = ""
    about: str = ""
    # Checks whose failure would explain this one.
    waits_for: tuple[str, ...] = ()
    # The line at which the referee noticed a foul, its record, and the round.
    at: tuple[str, int, str] | None = None
    foul: tuple[Any, int] | None = None

    @property
    def story(self) -> str:
        """The message without its advice. A subclass may word its own."""
        return str(self.seen or self).strip()

    def __str__(self) -> str:
        return f"{self.seen} {self.advice}".strip()


class NeedsReview(Exception):
    """A check cannot tell right from wrong here, so a person must look."""


CheckFunction = Callable[[War], object]


@dataclass(frozen=True)
class Check:
    """Internal: what `check` makes of a function."""

    run: CheckFunction
    about: str
    needs: tuple[str, ...] = ()
    graded: bool = True
    weight: float = 1
    title: str = ""
    # Checks that its sentence covers too, so that it earns nothing without them.
    includes: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return self.run.__name__

    @property
    def subject(self) -> str:
        return class_of(self.about)


@dataclass
class Call:
    """One call of the method in which a bug is planted."""

    war: Any
    self: Any
    # The arguments after `self`, by the student's names, with defaults filled in.
    arguments: dict[str, Any]
    _method: Callable[[dict[str, Any]], Any]
    # Emptied before each test.
    memory: dict[Any, Any] = field(default_factory=dict)
    # Which of the bug's variants this is, counted from 0.
    variant: int = 0

    @property
    def first(call) -> Any:
        """The first argument after `self`."""
        return next(iter(call.arguments.values()))

    def real(call, *positional: Any, **named: Any) -> Any:
        """Call the student's own method, with any of its arguments replaced."""
        replaced = dict(zip(call.arguments, positional, strict=False))
        return call._method(call.arguments | replaced | named)


BugFunction = Callable[[Call], Any]


@dataclass(frozen=True)
class Bug:
    """Internal: what `bug` makes of a function."""

    run: BugFunction
    about: str
    witness: Check
    hint: str
    everywhere: bool = False
    variants: int = 1
    weight: float = 1

    @property
    def id(self) -> str:
        return self.run.__name__

    @property
    def subject(self) -> str:
        return class_of(self.about)

    @property
    def title(self) -> str:
        return _sentence(self.run)


def check(
    about: str,
    needs: Sequence[str] = (),
    *,
    graded: bool = True,
    weight: float = 1,
    includes: Sequence[str] = (),
) -> Callable[[CheckFunction], Check]:
    """Make a check about a class or a method. Its docstring is what a student reads.

    A failure is "blocked" instead if its run reached the fault of a check that it `needs`.
    It is "blocked" in any case while a check that it `includes` has not passed.
    Its `weight` is its share among its class's checks.
    One that is not `graded` only guides a student on the watch screen.
    """
    return lambda run: Check(
        run, about, (*needs,), graded, weight, _sentence(run), (*includes,)
    )


def bug(
    method: str,
    *,
    witness: Check,
    hint: str,
    everywhere: bool = False,
    variants: int = 1,
) -> Callable[[BugFunction], Bug]:
    """Make a bug that replaces a method. Its docstring ends "Your tests pass when...".

    The witness passes without the bug and fails with it. The bug acts when a test calls
    the method itself or, with `everywhere`, also when the student's code does. Catching
    any one of its `variants` catches it.
    """
    return lambda function: Bug(function, method, witness, hint, everywhere, variants)


def expect(holds: object, message: str, cause: str = "") -> None:
    """Fail the check with this message, and its likely cause, unless `holds`."""
    if not holds:
        raise Failed(message, cause)


def show(value: object) -> str:
    """Return a value as a beginner would want to read it."""
    with counter.recording_in({}):  # What is called to word a message was not reached.
        return shorten(_shown(value, depth=0), 120)


def _shown(value: Any, depth: int) -> str:
    kind: Any = type(value)
    if kind in _BRACKETS and value and depth < 3:
        items = [_shown(item, depth + 1) for item in islice(value, 200)]
        inside = ", ".join(sorted(items) if kind is set else items)
        if kind is tuple and len(value) == 1:
            inside += ","
        return _BRACKETS[kind].format(inside)
    try:
        if isinstance(value, MethodType):
            return f"the method {value.__name__} itself (were the brackets left out?)"
        if kind.__repr__ is not object.__repr__:
            return re.sub(r" at 0x[0-9a-fA-F]+", "", repr(value))
        if kind.__str__ is not object.__str__:
            return f"<{kind.__name__} {value}>"
    except Exception:  # The student's own __str__ may be the thing that is broken.
        pass
    return f"<a {kind.__name__}>"


def _sentence(function: Callable[..., Any]) -> str:
    return " ".join((function.__doc__ or function.__name__).split())

"""One test of a student's, as pytest collected it."""

import contextlib
import inspect
import re
import sys
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from unittest import TestCase

from kata.common.text import function_of
from kata.submission import Source

_HOOKS = re.compile(
    r"(?i)(set_?up|tear_?down)_?(module|class|method|function)|__unittest_"
)


@dataclass(frozen=True)
class Test:
    # The same test of a later import has the same id.
    id: str
    name: str = field(compare=False)
    source: Source = field(compare=False)
    item: Any = field(compare=False)

    @property
    def function(self) -> str:
        return function_of(self.name)

    @property
    def params(self) -> dict[str, Any]:
        return self.item.callspec.params if hasattr(self.item, "callspec") else {}

    @property
    def line(self) -> int:
        return first_line_of(self.item.function)

    @cached_property
    def is_plain(self) -> bool:
        """Whether pytest would only call it, and take longer over that than it takes."""
        function = self.item.function
        return not (
            self._has_hooks()
            or self._uses_fixtures()
            or any(mark.name != "parametrize" for mark in self.item.iter_markers())
            or self.function.count(".") > 1
            or inspect.iscoroutinefunction(function)
            or hasattr(function, "hypothesis")
        )

    def call(self) -> None:
        """Call a plain test of the latest import."""
        owner: Any = sys.modules[self.source.module]
        name = self.item.originalname
        if self.item.cls:
            cls = getattr(owner, self.item.parent.name)
            owner = cls(name) if issubclass(cls, TestCase) else cls()
        with contextlib.ExitStack() as afterwards:
            if isinstance(owner, TestCase):
                afterwards.callback(owner.doCleanups)
                owner.setUp()
                afterwards.callback(owner.tearDown)
            getattr(owner, name)(**self.params)

    def _has_hooks(self) -> bool:
        classes = set(getattr(self.item.cls, "__mro__", ())) - {TestCase}
        holders = [*classes, self.item.module, self.item.function]
        return any(_HOOKS.match(name) for holder in holders for name in vars(holder))

    def _uses_fixtures(self) -> bool:
        info = self.item._fixtureinfo
        # pytest makes fixtures of its own for parameters, and for each TestCase.
        return set(info.argnames) != self.params.keys() or any(
            not definitions[-1].func.__module__.startswith("_pytest.")
            for definitions in info.name2fixturedefs.values()
        )


def first_line_of(function: Any) -> int:
    return function.__code__.co_firstlineno if hasattr(function, "__code__") else 0

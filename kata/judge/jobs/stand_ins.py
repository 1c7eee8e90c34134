"""Reference classes that stand in for a student's broken ones.

The student's other classes may use helpers or attributes that only the broken class
has, so a stand-in borrows whatever the reference lacks.
"""

import contextlib
from collections import deque
from collections.abc import Collection
from functools import cache, partialmethod, wraps
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from kata.runner.loader import Loader
from kata.war import stand_ins

REFERENCE_FILE = stand_ins.__file__
REFERENCE_MODULE = "reference classes"


class StandIns:
    def __init__(self, loader: Loader, names: Collection[str]) -> None:
        self.names = names
        # Whether the student's code leaned on something that the reference lacks.
        self.borrowed = False
        self._loader = loader

    def load(self) -> None:
        """Import the program afresh, with the named classes replaced."""
        if not self.names:
            self._loader.load()
            return
        reference = ModuleType(REFERENCE_MODULE)
        exec(_reference_code(), vars(reference))
        made: dict[str, type] = {}

        def swap(name: str, own: Any) -> Any:
            name = name.capitalize()  # `class player` is the class that is meant.
            if name in self.names and name not in made:
                made[name] = self._stand_in(vars(reference)[name], own)
                return made[name]
            return own

        self._loader.load(swap)
        for name in self.names:
            own = self._loader.find_class(name)
            swap(name, own)  # It may be missing, or not made by a `class` statement.
            for module in self._loader.loaded_code():
                if vars(module).get(name, own) is own:
                    vars(module)[name] = made[name]
        for name, value in list(vars(reference).items()):
            if getattr(value, "__module__", "") == reference.__name__:
                vars(reference)[name] = self._loader.find_class(name) or value

    def _stand_in(self, reference: Any, own: Any) -> type:
        @wraps(reference.__init__)
        def construct(instance: Any, *arguments: Any, **named: Any) -> None:
            with contextlib.suppress(Exception):
                instance.own = own(*arguments, **named)
            try:
                reference.__init__(instance, *arguments, **named)
            except TypeError:
                self.borrowed = True
                raise

        def borrow(instance: Any, name: str) -> Any:
            if name.startswith("__") or name == "own":
                raise AttributeError(name)
            # Our own `hasattr` asks for names that neither class has.
            lent = getattr(_counterpart(instance.own, instance), name)
            self.borrowed = True
            return _counterpart(lent, instance)

        extras = {
            name: value
            for name, value in (vars(own) if own else {}).items()
            if name not in vars(reference) and _can_be_lent(name, value)
        }
        if own and issubclass(own, list | deque):
            for name in ("__len__", "__iter__", "__getitem__", "__contains__"):
                extras.setdefault(name, partialmethod(_as_container, name))
        members = extras | {"__init__": construct, "__getattr__": borrow}

        class Lending(type):
            def __getattr__(cls, name: str) -> Any:  # Such as `Card.suits`.
                return getattr(None if name.startswith("__") else own, name)

        return Lending(reference.__name__, (reference,), members)


def _can_be_lent(name: str, value: object) -> bool:
    if name in ("__new__", "__setattr__", "__delattr__", "__getattribute__"):
        return False
    return (
        isinstance(value, FunctionType | staticmethod | classmethod) or name.isupper()
    )


def _as_container(instance: object, name: str, *arguments: object) -> object:
    return getattr(_counterpart([], instance), name)(*arguments)


def _counterpart(value: object, instance: object) -> object:
    """Return the stand-in's own container in place of the student's, if it has one."""
    kinds = (list, deque) if isinstance(value, list | deque) else (type(value),)
    if not isinstance(value, str | int):
        for name, candidate in vars(instance).items():
            if name != "own" and isinstance(candidate, kinds):
                return candidate
    return value


@cache
def _reference_code() -> CodeType:
    return compile(Path(REFERENCE_FILE).read_text("utf-8"), REFERENCE_FILE, "exec")

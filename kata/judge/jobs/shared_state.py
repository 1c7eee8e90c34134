"""Noticing that a student's tests have changed something that they all share."""

import os
import sys
from types import FunctionType
from typing import Any

from kata.runner.loader import Loader


def shared_state(loader: Loader) -> list[object]:
    """Return a rough picture of what their modules, folder and environment hold."""
    picture: list[object] = [
        loader.leftovers(),
        os.environ.keys() - {"PYTEST_CURRENT_TEST"},
    ]
    for source in loader.sources:
        for name, value in vars(sys.modules.get(source.module, object)).items():
            if not name.startswith("__"):
                picture += map(_size_or_identity, [value, *_held_by(value)])
    return picture


def _held_by(value: object) -> list[object]:
    """Hypothesis and unittest keep things of their own there, which do not count."""
    if isinstance(value, FunctionType) and not hasattr(value, "hypothesis"):
        return [vars(value), *(value.__defaults__ or ())]
    if isinstance(value, type) and "setUpClass" not in vars(value):
        names = sorted(vars(value).keys() - {"tearDown_exceptions"})
        return [vars(value)[name] for name in names if not name.startswith("_")]
    return []


def _size_or_identity(value: Any) -> int:
    return len(value) if type(value) in (list, dict, set) else id(value)

"""How marks are shared out. The default is the course's own `rubric.toml`."""

import json
import math
import tomllib
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from kata import course
from kata.errors import KataError
from kata.results import FORMAT, Json
from kata.text import decode

FILE_NAME = "rubric.toml"


@dataclass(frozen=True)
class Rubric:
    total: float
    weights: dict[str, float]
    classes: dict[str, float]
    settings: dict[str, int]
    # The instructor's own checks: source text by file name.
    private_checks: dict[str, str] = field(default_factory=dict)

    def points_for(self, part: str) -> float:
        return self.total * self.weights[part] / sum(self.weights.values())

    @property
    def weighs_figures(self) -> bool:
        return bool(self.weights["mutation"] or self.weights["coverage"])

    def public(self) -> Json:
        return {
            "total": self.total,
            "weights": self.weights,
            "classes": self.classes,
            "settings": self.settings,
        }

    def to_toml(self, private_checks: list[str] | None = None) -> str:
        lines = [f"format = {FORMAT}", f"total = {self.total}"]
        if private_checks:
            lines.append(f"private_checks = {json.dumps(private_checks)}")
        for name, table in self.public().items():
            if isinstance(table, dict):
                lines += ["", f"[{name}]", *(f"{k} = {v}" for k, v in table.items())]
        return "\n".join(lines) + "\n"


def load_rubric(path: Path | None = None) -> Rubric:
    """Return the default rubric, changed by whatever the file sets."""
    values = _read(course.WAR / FILE_NAME)
    if path is not None:
        try:
            _merge(values, _read(path), prefix="")
            _check_together(values)
            values["private_checks"] = {
                name: _read_private(path.parent / name)
                for name in values["private_checks"]
            }
        except ValueError as error:
            raise KataError(f"The rubric {path} has a mistake: {error}") from None
    return Rubric(
        values["total"],
        values["weights"],
        values["classes"],
        values["settings"],
        dict(values["private_checks"]),
    )


def _read(path: Path) -> Json:
    try:
        return tomllib.loads(decode(path.read_bytes()))
    except OSError as error:
        raise KataError(f"Cannot read the rubric {path}: {error.strerror}.") from None


def _read_private(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise ValueError(f"`private_checks` names {path}: {error.strerror}.") from None


def _merge(values: Json, changes: Json, prefix: str) -> None:
    for name, value in changes.items():
        key = prefix + name
        if name not in values:
            near = get_close_matches(name, values, n=1)
            guess = f" Did you mean `{prefix}{near[0]}`?" if near else ""
            known = ", ".join(prefix + known for known in values)
            raise ValueError(f"`{key}` is not a key.{guess} The keys are {known}.")
        if isinstance(values[name], dict):
            if not isinstance(value, dict):
                raise ValueError(f"`{key}` must be a table, headed [{key}].")
            _merge(values[name], value, prefix=f"{key}.")
        else:
            _check_value(key, value, like=values[name])
            values[name] = value


def _check_value(key: str, value: Any, like: Any) -> None:
    if isinstance(like, list):
        if not isinstance(value, list) or not all(isinstance(v, str) for v in value):
            raise ValueError(f'`{key}` must be a list of file names, as in ["a.py"].')
    elif key.startswith("settings."):
        if type(value) is not int or not 1 <= value <= 500:
            raise ValueError(f"`{key}` must be a whole number from 1 to 500.")
    elif type(value) not in (int, float) or not 0 <= value <= 1_000_000:
        raise ValueError(f"`{key}` must be a number from 0 to 1,000,000.")


def _check_together(values: Json) -> None:
    if values["format"] != FORMAT:
        raise ValueError(f"`format` must be {FORMAT} for this version of the kata.")
    if not values["total"]:
        raise ValueError("`total` must be more than 0.")
    for table in ("weights", "classes"):
        if not any(values[table].values()):
            raise ValueError(f"`{table}` needs a weight above 0.")
    settings = values["settings"]
    for low in settings:
        high = low.replace("min_", "max_")
        if settings[low] > settings.get(high, math.inf):
            raise ValueError(f"`settings.{low}` is more than `settings.{high}`.")

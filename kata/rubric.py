"""How marks are shared out. The default is the course's own `rubric.toml`."""

import json
import math
import re
import tomllib
from copy import deepcopy
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any

from kata import course
from kata.errors import KataError
from kata.results import FORMAT, Json
from kata.text import decode

FILE_NAME = "rubric.toml"
_SHARE_OF_ANOTHER_CLASS = 10
# Tables whose keys the default does not list.
_OPEN_TABLES = ("by_hand.", "classes.", "checks.", "bugs.")
# The columns that stand beside a part's in grades.csv and marks.csv.
_TAKEN = (
    "student",
    "id",
    "comment",
    "score",
    "max_score",
    "late",
    "status",
    "attention",
)


@dataclass(frozen=True)
class Rubric:
    total: float
    weights: dict[str, float]
    classes: dict[str, float]
    settings: dict[str, int]
    last_step: int = 9
    skip_part: int = 0
    by_hand: dict[str, float] = field(default_factory=dict)
    checks: dict[str, float] = field(default_factory=dict)
    bugs: dict[str, float] = field(default_factory=dict)
    # The instructor's own checks and bugs: source text by file name.
    private_checks: dict[str, str] = field(default_factory=dict)
    # No score depends on these, so changing them regrades nobody.
    pages: list[Path] = field(default_factory=list, repr=False)
    file: Path | None = field(default=None, repr=False, compare=False)

    @property
    def steps(self) -> list[course.Step]:
        steps = course.all_steps()[: self.last_step]
        return [step for step in steps if step.part != self.skip_part]

    def points_for(self, part: str) -> float:
        shares = self.weights | self.by_hand
        return self.total * shares[part] / sum(shares.values())

    def share_of(self, class_name: str) -> float:
        return self.classes.get(class_name, _SHARE_OF_ANOTHER_CLASS)

    @property
    def judged_total(self) -> float:
        """What the judge can give, without a person."""
        by_hand = sum(map(self.points_for, self.by_hand))
        return round(self.total - by_hand, 2) if by_hand else self.total

    @property
    def weighs_figures(self) -> bool:
        return bool(self.weights["mutation"] or self.weights["coverage"])

    def public(self) -> Json:
        secret = ("private_checks", "pages", "file")
        return {key: value for key, value in vars(self).items() if key not in secret}

    def changes_since(self, old: "Rubric") -> list[str]:
        before, now = old._flat(), self._flat()
        changes = [
            f"{key} {before.get(key, 'unset')} to {now.get(key, 'unset')}"
            for key in before | now
            if before.get(key) != now.get(key)
        ]
        return changes + ["private_checks"] * (
            old.private_checks != self.private_checks
        )

    def _flat(self) -> Json:
        flat: Json = {}
        for name, value in self.public().items():
            is_table = isinstance(value, dict)
            flat |= (
                {f"{name}.{k}": v for k, v in value.items()}
                if is_table
                else {name: value}
            )
        return flat

    def to_toml(self, private_checks: list[str] | None = None) -> str:
        lines = [
            f"format = {FORMAT}",
            f"total = {self.total}",
            f"last_step = {self.last_step}",
        ]
        lines += [f"skip_part = {self.skip_part}"] * bool(self.skip_part)
        if private_checks:
            lines.append(f"private_checks = {json.dumps(private_checks)}")
        for name, table in self.public().items():
            if isinstance(table, dict) and table:
                lines += [
                    "",
                    f"[{name}]",
                    *(f"{_key(k)} = {v}" for k, v in table.items()),
                ]
        return "\n".join(lines) + "\n"


def load_rubric(path: Path | None = None) -> Rubric:
    """Return the default rubric, changed by whatever the file sets."""
    values = _read(course.WAR / FILE_NAME)
    folder = path.parent if path else course.WAR
    try:
        _merge(values, _read(path) if path else {}, prefix="")
        _check_together(values)
        values["private_checks"] = {
            name: decode(_named_file("private_checks", folder / name).read_bytes())
            for name in values["private_checks"]
        }
        values["pages"] = [
            _named_file("pages", folder / name) for name in values["pages"]
        ]
    except ValueError as error:
        raise KataError(f"The rubric {path} has a mistake: {error}") from None
    values["by_hand"] = {
        part: share for part, share in values["by_hand"].items() if share
    }
    del values["format"]
    return Rubric(**values, file=path)


def restored(stored: Json) -> Rubric:
    """Return the rubric whose fields were stored as JSON."""
    values = _read(course.WAR / FILE_NAME)
    private, pages = dict(stored.pop("private_checks", {})), stored.pop("pages", [])
    file = stored.pop("file", None)
    _merge(values, stored, prefix="")
    _check_together(values)
    del values["format"]
    values.update(private_checks=private, pages=[*map(Path, pages)])
    return Rubric(**values, file=file and Path(file))


def _key(name: str) -> str:
    return name if re.fullmatch(r"[\w-]+", name, re.A) else f'"{name}"'


@lru_cache(maxsize=4)  # One save asks for the rubric many times.
def _parsed(data: bytes) -> Json:
    return tomllib.loads(decode(data))


def _read(path: Path) -> Json:
    try:
        return deepcopy(_parsed(path.read_bytes()))
    except OSError as error:
        raise KataError(f"Cannot read the rubric {path}: {error.strerror}.") from None


def _named_file(key: str, path: Path) -> Path:
    if not path.is_file():
        raise ValueError(f"`{key}` names {path}, and there is no such file.")
    return path


def _merge(values: Json, changes: Json, prefix: str) -> None:
    for name, value in changes.items():
        key = prefix + name
        if prefix in _OPEN_TABLES:
            values.setdefault(name, 0)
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
    elif key.startswith("settings.") or key == "last_step":
        most = len(course.all_steps()) if key == "last_step" else 500
        if type(value) is not int or not 1 <= value <= most:
            raise ValueError(f"`{key}` must be a whole number from 1 to {most}.")
    elif type(value) not in (int, float) or not 0 <= value <= 1_000_000:
        raise ValueError(f"`{key}` must be a number from 0 to 1,000,000.")


def _check_together(values: Json) -> None:
    if values["format"] != FORMAT:
        raise ValueError(f"`format` must be {FORMAT} for this version of the kata.")
    if values["skip_part"] not in (0, 2):
        raise ValueError("`skip_part` must be 2, or 0 for none.")
    if not values["total"]:
        raise ValueError("`total` must be more than 0.")
    for table in ("weights", "classes"):
        if not any(values[table].values()):
            raise ValueError(f"`{table}` needs a weight above 0.")
    taken = [*_TAKEN, *values["weights"]]
    for part in values["by_hand"]:
        if part.casefold() in taken or not re.fullmatch(r"\w+([ -]\w+)*", part):
            raise ValueError(f"`by_hand.{part}` needs another name, of plain words.")
        taken.append(part.casefold())
    settings = values["settings"]
    for low in settings:
        high = low.replace("min_", "max_")
        if settings[low] > settings.get(high, math.inf):
            raise ValueError(f"`settings.{low}` is more than `settings.{high}`.")

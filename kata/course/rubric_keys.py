"""The keys of a `rubric.toml`. A mistake in one is a ValueError that names it."""

import math
import re
import tomllib
from copy import deepcopy
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any

from kata import course
from kata.common.errors import KataError
from kata.common.formats import FORMAT, Json
from kata.common.text import decode

FILE_NAME = "rubric.toml"
# Tables whose keys the default does not list, and what each key starts as.
_OPEN_TABLES = {
    "by_hand.": 0,
    "classes.": 0,
    "checks.": 0,
    "bugs.": 0,
    "milestones.": {"first_step": 0, "last_step": 0, "column": ""},
}
# The columns that stand beside a part's in grades.csv and marks.csv.
_COLUMNS = "student id comment score max_score late status attention steps milestone"
_PLAIN_WORDS = re.compile(r"\w+([ -]\w+)*")


def read_toml(path: Path) -> Json:
    try:
        return deepcopy(_parsed(path.read_bytes()))
    except OSError as error:
        raise KataError(f"Cannot read the rubric {path}: {error.strerror}.") from None


def checked(changes: Json) -> Json:
    """Return the default rubric's values, with these changes."""
    values = read_toml(course.WAR / FILE_NAME)
    _merge(values, changes, prefix="")
    _check_together(values)
    if values["milestones"]:
        _complete_milestones(values["milestones"], values["skip_part"])
        last = max(each["last_step"] for each in values["milestones"].values())
        if changes.get("last_step", last) != last:
            raise ValueError(
                f"`last_step` is {changes['last_step']} at the top, but the milestones "
                f"end at step {last}. Delete it there."
            )
        values["last_step"] = last
    values["by_hand"] = {part: n for part, n in values["by_hand"].items() if n}
    if not values["further_checks"]["steps"]:
        values["further_checks"] = {}
    del values["format"]
    return values


@lru_cache(maxsize=4)  # One save asks for the rubric many times.
def _parsed(data: bytes) -> Json:
    return tomllib.loads(decode(data))


def _merge(values: Json, changes: Json, prefix: str) -> None:
    for name, value in changes.items():
        key = prefix + name
        if prefix in _OPEN_TABLES:
            values.setdefault(name, deepcopy(_OPEN_TABLES[prefix]))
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
    if key == "further_checks.steps":
        if not isinstance(value, list) or not all(type(v) is int for v in value):
            raise ValueError(f"`{key}` must be a list of numbers, as in [3].")
    elif isinstance(like, list):
        if not isinstance(value, list) or not all(isinstance(v, str) for v in value):
            raise ValueError(f'`{key}` must be a list of file names, as in ["a.py"].')
    elif isinstance(like, str):
        if not isinstance(value, str) or not value.isprintable():
            raise ValueError(f"`{key}` must be text on one line, in quotes.")
    elif key.startswith(("settings.", "milestones.")) or key == "last_step":
        most = 500 if key.startswith("settings.") else len(course.all_steps())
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
    taken = [*_COLUMNS.split(), *values["weights"]]
    for part in values["by_hand"]:
        if part.casefold() in taken or not _PLAIN_WORDS.fullmatch(part):
            raise ValueError(f"`by_hand.{part}` needs another name, of plain words.")
        taken.append(part.casefold())
    settings = values["settings"]
    for low in settings:
        high = low.replace("min_", "max_")
        if settings[low] > settings.get(high, math.inf):
            raise ValueError(f"`settings.{low}` is more than `settings.{high}`.")


def _complete_milestones(milestones: Json, skip_part: int) -> None:
    """Give each its first step."""
    previous_last, columns = 0, set()
    for name, milestone in milestones.items():
        key, column = f"`milestones.{name}`", milestone["column"].casefold()
        first = milestone["first_step"] or previous_last + 1
        last = milestone["last_step"]
        if not _PLAIN_WORDS.fullmatch(name):
            raise ValueError(f"{key} needs another name, of plain words.")
        if not last:
            raise ValueError(f"{key} needs a `last_step`.")
        if all(step.part == skip_part for step in course.all_steps()[first - 1 : last]):
            raise ValueError(f"{key} marks no step: it goes from {first} to {last}.")
        if column and column in columns:
            raise ValueError(f"{key} has the same `column` as another milestone.")
        milestone["first_step"], previous_last = first, last
        columns.add(column)

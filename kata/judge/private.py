"""Loading the checks and bugs that an instructor keeps from students."""

import contextlib
import io
import linecache
from functools import cache
from typing import TypeVar

from kata.author import Bug, Check
from kata.common.errors import KataError
from kata.course.rubric import Rubric

PREFIX = "<private checks "
Item = TypeVar("Item", Check, Bug)


def defined_by(rubric: Rubric, kind: type[Item]) -> list[Item]:
    files = [_loaded(name, text) for name, text in rubric.private_checks.items()]
    return [item for items in files for item in items if isinstance(item, kind)]


def owns(item: Check | Bug) -> bool:
    return item.run.__module__.startswith(PREFIX)


def mistake_in(item: Check | Bug, what: str) -> KataError:
    return _mistake(item.run.__module__.removeprefix(PREFIX)[:-1], what)


@cache
def _loaded(name: str, text: str) -> list[Check | Bug]:
    file = f"{PREFIX}{name}>"
    linecache.cache[file] = (len(text), None, text.splitlines(True), file)
    namespace: dict[str, object] = {}
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # It would spoil `--json`.
            exec(compile(text, file, "exec"), namespace)
    except (Exception, SystemExit) as error:
        raise _mistake(name, f"{type(error).__name__}: {error}") from None
    items = [value for value in namespace.values() if isinstance(value, Check | Bug)]
    # One that it imports, as a witness, stays the course's.
    items = [item for item in items if not str(item.run.__module__).startswith("kata.")]
    if not items:
        raise _mistake(name, "it defines no @check and no @bug")
    for item in items:
        item.run.__module__ = file
        if isinstance(item, Bug) and not isinstance(item.witness, Check):
            raise _mistake(name, f"the witness of {item.id} is not a @check")
    return items


def _mistake(name: str, what: str) -> KataError:
    return KataError(
        f"The rubric's `private_checks` file {name} has a mistake: {what}."
    )

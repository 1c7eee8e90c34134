"""Loading the checks and named bugs that the course and a rubric define."""

import linecache
from collections.abc import Iterable
from functools import cache
from importlib import import_module

from kata import course
from kata.author import Bug, Check
from kata.course import Step
from kata.errors import KataError
from kata.rubric import Rubric

PRIVATE_PREFIX = "<private checks "


def checks_of(steps: Iterable[Step]) -> list[Check]:
    return [value for value in _defined_by(steps) if type(value) is Check]


def bugs_of(steps: Iterable[Step]) -> list[Bug]:
    return [value for value in _defined_by(steps) if type(value) is Bug]


def graded_checks(rubric: Rubric) -> list[Check]:
    """Return the course's graded checks, then the rubric's private ones."""
    checks = checks_of(course.graded_steps())
    for name, text in rubric.private_checks.items():
        for private in _private_checks(name, text):
            if private.subject not in rubric.classes:
                known = ", ".join(rubric.classes)
                raise _private_mistake(name, f"{private.id} is about none of {known}")
            if private.id in {check.id for check in checks}:
                raise _private_mistake(name, f"the name {private.id} is taken")
            checks.append(private)
    return checks


def graded_bugs() -> list[Bug]:
    """Return the bugs of the classes whose every step is graded."""
    ungraded = [s for s in course.steps_through(1) if not s.graded]
    free_design = {check.subject for check in checks_of(ungraded)}
    return [b for b in bugs_of(course.graded_steps()) if b.subject not in free_design]


def _defined_by(steps: Iterable[Step]) -> list[object]:
    """A check whose name starts with an underscore is only a bug's witness."""
    modules = [import_module(f"kata.war.steps.step_{step.id}") for step in steps]
    return [v for m in modules for name, v in vars(m).items() if name[0] != "_"]


@cache
def _private_checks(name: str, text: str) -> list[Check]:
    file = f"{PRIVATE_PREFIX}{name}>"
    linecache.cache[file] = (len(text), None, text.splitlines(True), file)
    namespace: dict[str, object] = {}
    try:
        exec(compile(text, file, "exec"), namespace)
    except Exception as error:
        raise _private_mistake(name, f"{type(error).__name__}: {error}") from None
    checks = [value for value in namespace.values() if type(value) is Check]
    if not checks:
        raise _private_mistake(name, "it defines no @check")
    return checks


def _private_mistake(name: str, what: str) -> KataError:
    return KataError(
        f"The rubric's `private_checks` file {name} has a mistake: {what}."
    )

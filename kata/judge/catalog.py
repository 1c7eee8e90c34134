"""Loading the checks and named bugs that the course and a rubric define."""

import linecache
import sys
from collections.abc import Iterable
from functools import cache
from types import ModuleType

from kata import course
from kata.author import Bug, Check
from kata.course import Step
from kata.errors import KataError
from kata.rubric import Rubric

PRIVATE_PREFIX = "<private checks "


def checks_of(steps: Iterable[Step]) -> list[Check]:
    modules = [_step_modules(step.id)[0] for step in steps]
    return [v for module in modules for v in vars(module).values() if type(v) is Check]


def bugs_of(steps: Iterable[Step]) -> list[Bug]:
    modules = [_step_modules(step.id)[1] for step in steps]
    return [v for module in modules for v in vars(module).values() if type(v) is Bug]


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


@cache
def _step_modules(step_id: str) -> tuple[ModuleType, ModuleType]:
    folder = course.SOLUTIONS / step_id
    # Only while they load: the folder also holds a war.py, which is not the student's.
    sys.path[:0] = [str(folder), str(course.SOLUTIONS)]
    try:
        checks = sys.modules["checks"] = course.load_module(folder / "checks.py")
        return checks, course.load_module(folder / "bugs.py")
    finally:
        del sys.path[:2]
        sys.modules.pop("checks", None)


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

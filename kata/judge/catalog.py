"""Loading the checks and named bugs that the course and a rubric define."""

import contextlib
import io
import linecache
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from kata import course
from kata.author import Bug, Check
from kata.course import Step
from kata.errors import KataError
from kata.rubric import Rubric

PRIVATE_PREFIX = "<private checks "


@dataclass(frozen=True)
class Plan:
    """What to judge. It is sent to other processes, so it names what it cannot hold."""

    rubric: Rubric
    steps: list[Step]
    bug_ids: list[str]
    is_grade: bool = False

    @property
    def checks(self) -> list[Check]:
        return graded_checks(self.rubric) if self.is_grade else checks_of(self.steps)

    @property
    def bugs(self) -> list[Bug]:
        return [bug for bug in bugs_of(self.steps) if bug.id in self.bug_ids]

    @property
    def given(self) -> list[Step]:
        """The steps whose given tests are run."""
        return [] if self.is_grade else self.steps

    @property
    def most_catchers(self) -> int:
        return 3 if self.is_grade else 1

    def classes_below(self, check: Check) -> list[str]:
        """Return the classes that may need a stand-in. Those know only part one."""
        order = list(self.rubric.classes)
        later = checks_of(step for step in self.steps if step.part > 1)
        return [] if check in later else order[: order.index(check.subject)]


def grading_plan(rubric: Rubric) -> Plan:
    bug_ids = [bug.id for bug in graded_bugs()]
    return Plan(rubric, course.graded_steps(), bug_ids, is_grade=True)


def checks_of(steps: Iterable[Step]) -> list[Check]:
    return [value for value in _defined_by(steps) if type(value) is Check]


def bugs_of(steps: Iterable[Step]) -> list[Bug]:
    return [value for value in _defined_by(steps) if type(value) is Bug]


def graded_checks(rubric: Rubric) -> list[Check]:
    """Return the course's graded checks, then the rubric's private ones."""
    checks = [check for check in checks_of(course.graded_steps()) if check.graded]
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
    modules = [import_module(f"kata.war.steps.step_{step.id}") for step in steps]
    return [v for m in modules for v in vars(m).values()]


@cache
def _private_checks(name: str, text: str) -> list[Check]:
    file = f"{PRIVATE_PREFIX}{name}>"
    linecache.cache[file] = (len(text), None, text.splitlines(True), file)
    namespace: dict[str, object] = {}
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # It would spoil `--json`.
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

"""The checks and named bugs that the course defines, and those that a rubric asks for."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from functools import cached_property
from importlib import import_module

from kata import course
from kata.author import Bug, Check
from kata.common.errors import KataError
from kata.common.text import class_of
from kata.course import Step
from kata.course.rubric import Rubric
from kata.judge import private
from kata.judge.private import Item
from kata.war import stand_ins
from kata.war.text_templates import filled


@dataclass(frozen=True)
class Plan:
    """What to judge. It is sent to other processes, so it names what it cannot hold."""

    rubric: Rubric
    steps: list[Step]
    bug_ids: list[str]
    is_grade: bool = False
    # The step on the screen, which may have settled what earlier ones leave open.
    begun: int = 1

    @cached_property
    def checks(self) -> list[Check]:
        """For a grade, those of earlier milestones too: they show whose fault is whose."""
        if self.is_grade:
            return _checks_so_far(self.rubric)
        return _as_asked(checks_of(self.steps), self.rubric)

    @cached_property
    def bugs(self) -> list[Bug]:
        if self.is_grade:
            return graded_bugs(self.rubric)
        wanted = [bug for bug in bugs_of(self.steps) if bug.id in self.bug_ids]
        return _weighed(wanted, self.rubric.bugs)

    @cached_property
    def marked_checks(self) -> list[Check]:
        return graded_checks(self.rubric)

    @cached_property
    def graded_bug_ids(self) -> set[str]:
        return {bug.id for bug in graded_bugs(self.rubric)}

    @property
    def given(self) -> list[Step]:
        """The steps whose given tests are run."""
        return [s for s in self.steps if not (self.is_grade or s.is_on_their_own)]

    def through(self, number: int) -> list[Step]:
        return [step for step in self.steps if step.number <= number]

    def checks_in(self, steps: Iterable[Step]) -> list[Check]:
        ids = {check.id for check in checks_of(steps)}
        return [check for check in self.checks if check.id in ids]

    def classes_below(self, check: Check) -> list[str]:
        """Return the classes that may need a stand-in."""
        if check.id in self._beyond_the_stand_ins:
            return []
        order = [*stand_ins.CLASSES, check.subject]
        return order[: order.index(check.subject)]

    def has_a_stand_in(self, bug: Bug) -> bool:
        is_known = bug.witness.id not in self._beyond_the_stand_ins
        return is_known and bug.subject in stand_ins.CLASSES

    @cached_property
    def _beyond_the_stand_ins(self) -> set[str]:
        """They know only part one."""
        return {c.id for c in checks_of(step for step in self.steps if step.part > 1)}

    def __getstate__(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in fields(self)}


def grading_plan(rubric: Rubric) -> Plan:
    """Raises KataError for a rubric that cannot be graded by."""
    checks, bugs = _everything(Check, rubric), _everything(Bug, rubric)
    classes = {check.subject for check in checks}
    _insist_on_known("checks", rubric.checks, {check.id for check in checks})
    _insist_on_known("bugs", rubric.bugs, {bug.id for bug in bugs})
    _insist_on_known("classes", rubric.classes, classes)
    has_checks = any(rubric.share_of(c.subject) for c in graded_checks(rubric))
    has_bugs = bool(graded_bugs(rubric))
    if rubric.milestone and has_checks != has_bugs:
        # One step asks only for tests, and a rubric may switch off either kind.
        only_part = "code" if has_checks else "tests"
        weights = dict.fromkeys(rubric.weights, 0.0)
        weights[only_part] = sum(rubric.weights.values())
        rubric = replace(rubric, weights=weights)
    elif not has_checks:
        raise KataError(f"The rubric leaves no check with a weight in {rubric.scope}.")
    elif rubric.weights["tests"] and not has_bugs:
        raise KataError(
            "The rubric gives marks for the tests, but no bug has a weight."
        )
    return Plan(rubric, rubric.steps, [], is_grade=True)


def without_secrets(rubric: Rubric) -> Rubric:
    """Return the rubric as students may see it."""
    checks, bugs = checks_of(course.all_steps()), bugs_of(course.all_steps())

    def among(names: set[str], table: dict[str, float]) -> dict[str, float]:
        return {name: weight for name, weight in table.items() if name in names}

    hidden = private.defined_by(rubric, Check) + private.defined_by(rubric, Bug)
    further = {
        "steps": sorted({_step_that_sets(item, rubric) for item in hidden}),
        "pages": [page.name for page in rubric.pages],
    }
    return replace(
        rubric,
        private_checks={},
        further_checks=further if hidden else rubric.further_checks,
        classes=among({check.subject for check in checks}, rubric.classes),
        checks=among({check.id for check in checks}, rubric.checks),
        bugs=among({bug.id for bug in bugs}, rubric.bugs),
    )


def checks_of(steps: Iterable[Step]) -> list[Check]:
    return _defined_by(steps, Check)


def bearing_on(reached: Iterable[str], checks: list[Check]) -> list[Check]:
    """Return the checks up to the last of a class that a run reached. Red waits for no more."""
    classes = set(map(class_of, reached))
    places = [n for n, check in enumerate(checks, start=1) if check.subject in classes]
    return checks[: max(places, default=0)]


def bugs_of(steps: Iterable[Step]) -> list[Bug]:
    return _defined_by(steps, Bug)


def graded_checks(rubric: Rubric) -> list[Check]:
    """Return the course's checks that earn marks, then the rubric's private ones."""
    return _new_in_this_milestone(_checks_so_far(rubric), rubric)


def graded_bugs(rubric: Rubric) -> list[Bug]:
    """The bugs of suggested helpers count only where the course has no others."""
    bugs = _new_in_this_milestone(_that_were_set(Bug, rubric), rubric)
    optional = bugs_of_helpers(rubric)
    if any(bug.id not in optional and not private.owns(bug) for bug in bugs):
        bugs = [bug for bug in bugs if bug.id not in optional or bug.id in rubric.bugs]
    return _weighed(bugs, rubric.bugs)


def bugs_of_helpers(rubric: Rubric) -> set[str]:
    """Return the ids of the bugs in methods that the lessons only suggest."""
    guides = _only_guides(rubric)
    return {bug.id for bug in _that_were_set(Bug, rubric) if bug.witness.id in guides}


def unmarked_methods(rubric: Rubric) -> set[str]:
    """Return those of other steps, and those that a student need not test."""
    marked = {
        method
        for step in rubric.marked_steps
        for method in step.changes
        if method not in step.untested
    }
    every_step = course.steps_through(1) + rubric.steps
    return {method for step in every_step for method in step.changes} - marked


def _checks_so_far(rubric: Rubric) -> list[Check]:
    guides = _only_guides(rubric) - rubric.checks.keys()
    checks = _that_were_set(Check, rubric)
    return _as_asked([check for check in checks if check.id not in guides], rubric)


def _new_in_this_milestone(items: list[Item], rubric: Rubric) -> list[Item]:
    """Leave out what the answer to the milestone before it would earn."""
    first_met = {
        item.id: step.met_since.get(item.id, step.number)
        for step in rubric.steps
        for item in checks_of([step]) + bugs_of([step])
    }
    return [
        item
        for item in items
        if (first_met.get(item.id) or _step_that_sets(item, rubric))
        >= rubric.first_step
    ]


def _step_that_sets(item: Check | Bug, rubric: Rubric) -> int:
    """A private check or bug comes with its method, or else with its class."""
    steps = course.all_steps() if rubric.milestones else course.steps_through(1)
    for wanted in (item.about, item.subject):
        for step in steps:
            if any(wanted in (name, class_of(name)) for name in step.changes):
                return step.number
    return 1


def _only_guides(rubric: Rubric) -> set[str]:
    """Return the checks that lead a student one way, where other ways are as good."""
    waived = checks_of(course.waived_among(rubric.steps))
    checks = _that_were_set(Check, rubric)
    return {check.id for check in checks if not check.graded or check in waived}


def _that_were_set(kind: type[Item], rubric: Rubric) -> list[Item]:
    own = private.defined_by(rubric, kind)
    own = [item for item in own if _step_that_sets(item, rubric) <= rubric.last_step]
    return _defined_by(rubric.steps, kind) + own


def _everything(kind: type[Item], rubric: Rubric) -> list[Item]:
    items = _defined_by(course.all_steps(), kind)
    classes = {item.subject for item in items} | rubric.classes.keys()
    for item in private.defined_by(rubric, kind):
        if item.subject not in classes:
            known = ", ".join(sorted(classes))
            raise private.mistake_in(item, f"{item.id} is about none of {known}")
        if item.id in {other.id for other in items}:
            raise private.mistake_in(item, f"the name {item.id} is taken")
        items.append(item)
    return items


def _as_asked(checks: list[Check], rubric: Rubric) -> list[Check]:
    return [
        c if private.owns(c) else replace(c, title=filled(c.title, rubric.settings))
        for c in _weighed(checks, rubric.checks)
    ]


def _weighed(items: list[Item], weights: dict[str, float]) -> list[Item]:
    return [
        replace(item, weight=weights[item.id]) if item.id in weights else item
        for item in items
        if weights.get(item.id) != 0
    ]


def _insist_on_known(table: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            near = get_close_matches(name, known, n=1)
            guess = f" Did you mean `{near[0]}`?" if near else ""
            raise KataError(
                f"The rubric has a mistake: `{table}.{name}` is not one of the {table}."
                f"{guess} `kata ids` lists them."
            )


def _defined_by(steps: Iterable[Step], kind: type[Item]) -> list[Item]:
    modules = [import_module(f"kata.war.steps.step_{step.id}") for step in steps]
    return [v for m in modules for v in vars(m).values() if isinstance(v, kind)]

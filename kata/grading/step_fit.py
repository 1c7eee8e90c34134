"""Whether a class's work fits the steps that it is graded on."""

from collections.abc import Collection, Iterable
from functools import cache

from kata import course
from kata.common.text import class_of
from kata.course import Step
from kata.course.rubric import Rubric, load_rubric
from kata.course.rubric_keys import FILE_NAME
from kata.judge.outline import Outline
from kata.submission import Submission, model_answer

# Fewer students than this say little about what was set.
SMALLEST_CLASS = 5


def doubt_about_the_steps(works: list[Collection[str]], rubric: Rubric) -> str:
    """Each work is the methods that one student has written."""
    if len(works) < SMALLEST_CLASS:
        return ""
    topic = _topic(rubric.marked_steps[-1])
    last = [step for step in rubric.marked_steps if _topic(step) == topic]
    asked = _added_by(last)
    # A few may have worked ahead.
    begun = sum(not asked.isdisjoint(written) for written in works)
    if asked and begun <= sum(map(bool, works)) / 3:
        who = f"Only {begun} of {len(works)} students" if begun else "Nobody"
        return (
            f"{who} {'have' if begun > 1 else 'has'} begun step {last[0].number}, and this "
            f"run marks {rubric.scope}. Is the download an earlier deadline's? Put it, "
            "the milestone or the rubric right."
        )
    if rubric.file is None and rubric == load_rubric():
        later = _added_by(course.all_steps()[rubric.last_step :])
        if sum(not later.isdisjoint(written) for written in works) > len(works) / 2:
            return (
                f"There is no rubric, and most of the work goes past step "
                f"{rubric.last_step}. Put your {FILE_NAME} in this folder."
            )
    return ""


def written_in(work: Submission) -> set[str]:
    """Return the methods that are neither stubs nor as they were supplied."""
    return {
        each.name
        for each in Outline(work).program
        if not (each.is_stub or each.is_as_supplied)
    }


def _topic(step: Step) -> object:
    """Part one is often split by class. A later part counts as a whole."""
    return class_of(step.changes[0]) if step.part == 1 else step.part


def _added_by(steps: Iterable[Step]) -> set[str]:
    """Return the methods that nobody needs before these steps."""
    return {name for step in steps for name in _new_in(step.number)}


@cache
def _new_in(number: int) -> set[str]:
    steps = course.all_steps()
    before = written_in(model_answer(steps[number - 2])) if number > 1 else set()
    return set(steps[number - 1].changes) - before

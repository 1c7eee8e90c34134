"""Whether a class's work fits the steps that it is graded on."""

from collections.abc import Iterable
from functools import cache

from kata import course
from kata.common.text import class_of
from kata.course import Step
from kata.course.rubric import Rubric, load_rubric
from kata.course.rubric_keys import FILE_NAME
from kata.grading.student import Student
from kata.judge.outline import Outline, definitions_in
from kata.submission import Source, Submission, choose_files, model_answer

# Fewer students than this say little about what was set.
SMALLEST_CLASS = 5
_OR_CONFIRM = "and grade again. If these steps are right, add `--confirm steps`."


def doubt_about_the_steps(students: list[Student], rubric: Rubric) -> str:
    if len(students) < SMALLEST_CLASS:
        return ""
    topic = _topic(rubric.marked_steps[-1])
    last = [step for step in rubric.marked_steps if _topic(step) == topic]
    asked = _added_by(last)
    if asked and not any(asked & _written_by(student) for student in students):
        return (
            f"Nobody has begun step {last[0].number}, and this run marks {rubric.scope}. "
            f"Put the download, the milestone or the rubric right, {_OR_CONFIRM}"
        )
    if rubric.file is None and rubric == load_rubric():
        later = _added_by(course.all_steps()[rubric.last_step :])
        past_it = [each for each in students if later & _written_by(each)]
        if len(past_it) > len(students) / 2:
            return (
                f"There is no rubric, and most of the work goes past step "
                f"{rubric.last_step}. Put your {FILE_NAME} in this folder, {_OR_CONFIRM}"
            )
    return ""


def _topic(step: Step) -> object:
    """Part one is often split by class. A later part counts as a whole."""
    return class_of(step.changes[0]) if step.part == 1 else step.part


def _added_by(steps: Iterable[Step]) -> set[str]:
    """Return the methods that nobody needs before these steps."""
    return {name for step in steps for name in _new_in(step.number)}


@cache
def _new_in(number: int) -> set[str]:
    steps = course.all_steps()
    before = _written_in(model_answer(steps[number - 2])) if number > 1 else set()
    return set(steps[number - 1].changes) - before


def _written_by(student: Student) -> set[str]:
    return _written_in(choose_files(student.entries))


def _written_in(work: Submission) -> set[str]:
    """Return the methods that are neither stubs nor as they were supplied."""
    return {
        each.name
        for each in Outline(work).program
        if not each.is_stub and each.text not in _as_supplied()
    }


@cache
def _as_supplied() -> set[str]:
    texts = [path.read_text("utf-8") for path in course.supplied().values()]
    return {
        each.text for text in texts for each in definitions_in(Source("", "", text))
    }

"""The questions about a whole class, on which every grade waits."""

import contextlib
from collections.abc import Iterator, Mapping

from kata.common.errors import KataError
from kata.course.rubric import Rubric
from kata.grading.batch import Judged
from kata.grading.entries.adjustments import COLUMNS, FILE_NAME
from kata.grading.questions import Question
from kata.grading.results.folder import RUN_RECORD, ResultsFolder
from kata.grading.results.kept_work import kept_in
from kata.grading.results.run import last_run
from kata.grading.sheets import name_key, read_records
from kata.grading.step_fit import SMALLEST_CLASS, doubt_about_the_steps
from kata.grading.student import Student

ABOUT_THE_STEPS = "steps"
# That one or two students fail a check says nothing against it.
_FEWEST_TO_FAIL = 3


def about_the_steps(
    judged: Mapping[Student, Judged], rubric: Rubric, new_folder: ResultsFolder | None
) -> Iterator[Question]:
    """`new_folder` is the results folder, if its steps are not settled yet."""
    students = [student for student in judged if not student.is_absent]
    doubt = doubt_about_the_steps([judged[each].written for each in students], rubric)
    if new_folder and rubric.milestone and not doubt:
        doubt = _doubt_from_other_folders(students, rubric.milestone, new_folder)
    if doubt:
        yield Question("class", doubt, {"--confirm steps": None}, ABOUT_THE_STEPS)


def about_private_checks(
    judged: Mapping[Student, Judged], rubric: Rubric
) -> Iterator[Question]:
    answers = {"--confirm rubric": None}
    if rubric.lacks_further_checks:
        text = (
            f"{rubric.file} is a handout's rubric, which lacks the private checks that "
            "count here. Name the instructor's own with --rubric."
        )
        yield Question("class", text, answers, "handout")
    ran = [judged[s] for s in judged if not s.is_absent and judged[s].report["ran"]]
    for check in ran[0].private_checks if len(ran) >= _FEWEST_TO_FAIL else ():
        if not any(each.private_checks[check] for each in ran):
            text = (
                f"Nobody passes your private check {check}. It may expect a wrong value: "
                "each feedback page says what it saw."
            )
            yield Question("class", text, answers, f"check {check}")


def _doubt_from_other_folders(
    students: list[Student], milestone: str, folder: ResultsFolder
) -> str:
    """One beside it may have these files for another milestone, or others for this one."""
    if len(students) < SMALLEST_CLASS:
        return ""
    for other, theirs in _folders_beside(folder):
        with contextlib.suppress(KataError):  # Its damage is no business of this run's.
            same, different = _compared(students, kept_in(other))
            name, most = other.root.name, len(students) / 2
            if theirs.milestone == milestone and different > most:
                return (
                    f"{name} is for {milestone} too, and most students have other files "
                    "there. Put --milestone right."
                )
            if theirs.milestone not in ("", milestone) and same > most:
                return (
                    f"Most of these uploads were graded for {theirs.milestone} already, "
                    f"in {name}. Put the download or --milestone right."
                )
    return ""


def about_copied_adjustments(
    rubric: Rubric, folder: ResultsFolder
) -> Iterator[Question]:
    """The last deadline's sheet is easily taken as a pattern for this one's."""
    own = _numbers_in(folder)
    for other, theirs in _folders_beside(folder) if own else ():
        rows = _numbers_in(other)
        is_earlier = theirs.last_step < rubric.last_step
        if is_earlier and rows and rows <= own:
            text = (
                f"{FILE_NAME} has every adjustment of {other.root.name}, which is for "
                f"{theirs.scope}. Delete those that are not meant for this deadline."
            )
            yield Question(
                "class", text, {"--confirm adjustments": None}, other.root.name
            )


def _numbers_in(folder: ResultsFolder) -> set[tuple[str, ...]]:
    """Return the rows that give points or a score."""
    try:
        rows = [cells for _, cells in read_records(folder.root / FILE_NAME, COLUMNS)]
    except KataError:
        return set()
    return {tuple(row.values()) for row in rows if row["points"] or row["score"]}


def _folders_beside(folder: ResultsFolder) -> Iterator[tuple[ResultsFolder, Rubric]]:
    for record in sorted(folder.root.parent.glob(f"*/{RUN_RECORD}")):
        other, run = ResultsFolder(record.parent.parent), None
        with contextlib.suppress(KataError):
            run = None if other.root == folder.root else last_run(other)
        if run and not run.steps_are_doubted:
            yield other, run.rubric


def _compared(students: list[Student], others: list[Student]) -> tuple[int, int]:
    """Count those who have the same upload among the others, and those who have only other ones."""
    uploads: dict[str, list[object]] = {}
    for other in others:
        # Moodle gives a student another id in each assignment.
        for key in filter(None, (name_key(other.name), other.id)):
            uploads[key] = [(each.version, each.order) for each in other.attempts]
    same = different = 0
    for student in students:
        theirs = uploads.get(student.id, []) + uploads.get(name_key(student.name), [])
        if (student.latest.version, student.latest.order) in theirs:
            same += 1
        elif theirs:
            different += 1
    return same, different

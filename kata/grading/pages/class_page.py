"""The class report."""

from collections import Counter, defaultdict
from statistics import mean, median

from kata.common.formats import Json
from kata.course.rubric import Rubric
from kata.grading.grade import Grade
from kata.grading.pages.rendering import template
from kata.grading.pages.teach_again import commonest, steps_reached
from kata.grading.pages.to_do import ToDo, settled_in
from kata.grading.results.folder import ResultsFolder
from kata.grading.summary import Summary
from kata.judge import catalog

_BINS = 10


def class_page(
    summary: Summary, to_do: list[ToDo], rubric: Rubric, folder: ResultsFolder
) -> str:
    grades = summary.grades
    most = grades[0].max_score if grades else 0
    scores = [grade.score for grade in grades if not grade.is_held_back]
    counts = Counter(min(int(score / most * _BINS), _BINS - 1) for score in scores)
    names = Counter(grade.name for grade in summary.everyone)
    return template("index.html").render(
        summary=summary,
        folder=folder.root.name,
        grades=grades,
        to_do=to_do,
        settled=settled_in(summary),
        namesakes={name for name in names if names[name] > 1},
        most=most,
        final=len(scores),
        mean=mean(scores or [0]),
        median=median(scores or [0]),
        bins=[(index * most / _BINS, counts[index]) for index in range(_BINS)],
        tallest=max(counts.values(), default=1),
        parts=list(grades[0].parts) if grades else [],
        sections=sorted({grade.student.section for grade in grades} - {""}),
        **who_needs_help(grades, rubric, folder),
    )


def who_needs_help(grades: list[Grade], rubric: Rubric, folder: ResultsFolder) -> Json:
    """Return what the template help.html shows."""
    reached, by_step = steps_reached(grades, rubric), defaultdict(list)
    for grade in reached:
        by_step[reached[grade]].append(grade)
    own = [grade for grade in grades if not grade.student.partner]
    failed = {grade: grade.judged.failed_checks for grade in own}
    missed = {g: g.judged.missed_bugs for g in own if g.judged.missed_bugs is not None}
    return {
        "reached": reached,
        "by_step": sorted(
            by_step.items(), key=lambda each: (each[0].step, -len(each[0].gaps))
        ),
        "failed": [*commonest(catalog.graded_checks(rubric), failed, rubric, folder)],
        "missed": [*commonest(catalog.graded_bugs(rubric), missed, rubric, folder)],
        "suites": len(missed),
    }

"""The class report."""

from collections import Counter
from itertools import chain
from statistics import mean, median

from kata.grading.pages.rendering import template
from kata.grading.pages.to_do import ToDo, settled_in
from kata.grading.summary import Summary

_BINS = 10
_MOST_LISTED = 10


def class_page(summary: Summary, to_do: list[ToDo]) -> str:
    grades = summary.grades
    most = grades[0].max_score if grades else 0
    scores = [grade.score for grade in grades if not grade.is_held_back]
    counts = Counter(min(int(score / most * _BINS), _BINS - 1) for score in scores)
    names = Counter(grade.name for grade in summary.everyone)
    own = [grade.judged for grade in grades if not grade.student.partner]
    suites = [each.missed_bugs for each in own if each.missed_bugs is not None]
    return template("index.html").render(
        summary=summary,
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
        failed=_commonest(Counter(chain(*(each.failed_checks for each in own)))),
        missed=_commonest(Counter(chain(*suites))),
        suites=len(suites),
        parts=list(grades[0].parts) if grades else [],
        sections=sorted({grade.student.section for grade in grades} - {""}),
    )


def _commonest(counts: Counter[tuple[str, str]]) -> list[tuple[tuple[str, str], int]]:
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return ranked[:_MOST_LISTED]

"""The class report."""

from collections import Counter
from statistics import mean, median

from kata.grading.pages.rendering import template
from kata.grading.summary import Summary

_BINS = 10
_MOST_LISTED = 10


def class_page(summary: Summary) -> str:
    grades, most = summary.grades, summary.grades[0].max_score
    scores = [grade.score for grade in grades if not grade.is_held_back]
    counts = Counter(min(int(score / most * _BINS), _BINS - 1) for score in scores)
    names = Counter(grade.name for grade in grades)
    return template("index.html").render(
        summary=summary,
        open_slugs={grade.student.slug for grade in summary.to_look_at},
        namesakes={name for name in names if names[name] > 1},
        most=most,
        final=len(scores),
        mean=mean(scores or [0]),
        median=median(scores or [0]),
        bins=[(index * most / _BINS, counts[index]) for index in range(_BINS)],
        tallest=max(counts.values(), default=1),
        failed=_commonest(summary.failed_checks),
        missed=_commonest(summary.missed_bugs),
        parts=list(grades[0].parts),
        sections=sorted({grade.student.section for grade in grades} - {""}),
    )


def _commonest(counts: Counter[tuple[str, str]]) -> list[tuple[tuple[str, str], int]]:
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return ranked[:_MOST_LISTED]

"""A student's page: where each mark went, and the sum from there to the score."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from markupsafe import Markup, escape

from kata.grading.cases import alike
from kata.grading.grade import Adjustment, Grade, score_before_points
from kata.grading.pages import prose, template
from kata.grading.sheets import number_text
from kata.results import Json
from kata.submission import Submission


def feedback_page(
    result: Json, grade: Grade, adjustments: list[Adjustment], submission: Submission
) -> str:
    files: dict[str, list[str]] = {}
    for source in submission.sources:
        files.setdefault(source.name, source.text.rstrip().split("\n"))
    unmet = [check for check in result["checks"] if check["status"] != "pass"]
    failed = [check for check in unmet if check["status"] != "blocked"]
    missed = defaultdict(list)
    for bug in result["bugs"]:
        if not (bug["caught"] or bug["blocked"]):
            missed[bug["why"]].append(bug)
    # What held the score back is past, once the instructor has settled it.
    past = "" if grade.is_held_back else result["held_back"]
    return template("feedback.html").render(
        result=result,
        grade=grade,
        has_tests=bool(submission.tests),
        notes=[note for note in result["notes"] if not (past and past in note)],
        unmet=alike(failed) + alike(check for check in unmet if check not in failed),
        missed=missed,
        changes=list(_changes(result["score_before_adjustments"], adjustments)),
        files=files,
        marked={(each["file"], each["line"]) for each in failed + result["findings"]},
        linked=partial(_linked, list(files)),
    )


def _changes(
    earned: float, adjustments: list[Adjustment]
) -> Iterator[tuple[str, float]]:
    """Yield what each adjustment says, and what it adds. A new score comes first."""
    base, total = score_before_points(earned, adjustments), earned
    change = base - earned
    for each in sorted(adjustments, key=lambda each: each.score is None):
        change += each.points_on(base)
        of_what = f" (The percentage is of {number_text(base)}.)" * each.is_percent
        yield f"{each}{of_what}", change
        total, change = total + change, 0
    if total < 0:
        yield "A score is never below 0.", -total


def _linked(files: list[str], text: str) -> Markup:
    """Return the text with each "war.py, line 7" as a link to that line."""
    page = str(prose(text))
    for number, name in enumerate(files, start=1):
        place = rf"(?<![\w>]){re.escape(escape(name))}, line (\d+)"
        page = re.sub(place, rf'<a href="#file{number}-\1">\g<0></a>', page)
    return Markup(page)

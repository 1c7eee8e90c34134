"""A student's page: where each mark went, and the sum from there to the score."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cache, partial
from itertools import zip_longest
from pathlib import Path

from markupsafe import Markup, escape

from kata.common.formats import Json
from kata.course.rubric import Rubric
from kata.grading.batch import whole_report
from kata.grading.entries.adjusted_score import Adjustment, score_before_points
from kata.grading.entries.marks import points_for
from kata.grading.entries.replacements import submission_of
from kata.grading.grade import Grade
from kata.grading.pages import uploads
from kata.grading.pages.grouping import (
    alike,
    best_advice,
    comments_at,
    missed_by_reason,
)
from kata.grading.pages.rendering import prose, template
from kata.grading.questions import ABOUT_THE_SCORE, Question
from kata.grading.results.folder import ResultsFolder
from kata.grading.sheets import number_text
from kata.judge.report_json import parts_json
from kata.judge.report_types import ReportJson
from kata.submission import Submission, choose_files
from kata.submission.entries import Refused

_MOST_MENDED = 20


def write_feedback(grade: Grade, rubric: Rubric, folder: ResultsFolder) -> Path:
    """Return the page that the student should get."""
    student, judged, adjustments = (
        grade.student,
        grade.judged,
        _adjustments_shown(grade),
    )
    own = {
        "student": student.shown_name,
        "id": student.id,
        "status": grade.status,
        "score": grade.score,
        "max_score": grade.max_score,
        "parts": judged.report["parts"]
        | parts_json(points_for(grade.entered.marks, rubric), rubric),
        "unmarked": grade.unmarked,
        "score_before_adjustments": grade.score_before_adjustments,
        "adjustments": [str(change) for change in adjustments],
        "comments": [str(comment) for comment in grade.entered.comments],
        "handed_in": student.work.hashes,
        "fullest": list(max((a.hashes for a in student.attempts), key=len, default=())),
    }
    # Work that a limit held back is judged again, and may go otherwise.
    made_from = ascii(
        (
            judged.key,
            judged.report,
            own,
            adjustments,
            grade.entered.comments,
            bool(student.partner),
            student.section,
        )
    )

    @cache
    def report() -> ReportJson:
        return whole_report(judged, folder)

    def result() -> Json:
        # `attention` is for the instructor alone.
        return {k: v for k, v in report().items() if k != "attention"} | own

    def page() -> str:
        return _page(report(), result(), grade, adjustments)

    home = f"feedback/{student.slug}"
    folder.draw(
        f"{home}/result.json", made_from, lambda: json.dumps(result(), indent=1)
    )
    name = f"{home}/feedback.html"
    ours, theirs = folder.draw(name, made_from, page), folder.root / name
    if ours != theirs and uploads.shows_another_score(theirs, grade):
        said = f"The page that you edited, {name}, has an old score. Send {ours.name}."
        grade.ask(Question("chore", said))
        return ours
    return theirs


def _adjustments_shown(grade: Grade) -> list[Adjustment]:
    """An `accept` that answered only a flag must not tell the student that there was one."""
    shown = []
    for each in grade.entered.adjustments:
        is_news = grade.is_answered_by("accept", *ABOUT_THE_SCORE)
        if each.decision == "accept" and not is_news:
            each = replace(each, decision="")
        if each.decision == "keep" and not (
            grade.student.source.kept or each.score is not None
        ):
            each = replace(each, decision="")
        if str(each) and (each.points or each not in shown):
            shown.append(each)
    return shown


def _page(
    report: ReportJson, result: Json, grade: Grade, adjustments: list[Adjustment]
) -> str:
    submission = submission_of(grade.student)
    files: dict[str, list[str]] = {}
    for source in submission.sources:
        files.setdefault(source.name, source.text.rstrip().split("\n"))
    unmet = [check for check in report["checks"] if check["status"] != "pass"]
    failed = [check for check in unmet if check["status"] != "blocked"]
    notes = [note for note in report["notes"] if note != report["no_tests"]]
    said = {comment.text for comment in grade.entered.comments}
    # What held the score back is past, once the instructor has settled it.
    past = "" if grade.is_held_back else report["held_back"]
    return template("feedback.html").render(
        result=result,
        grade=grade,
        notes=[note for note in notes if not (past and past in note)],
        unmet=alike(failed) + alike(check for check in unmet if check not in failed),
        missed=missed_by_reason(report),
        advice=[each for each in best_advice(report) if each["message"] not in said],
        comments_at=comments_at(grade.entered.comments, files),
        changes=list(_changes(grade.score_before_adjustments, adjustments)),
        files=files,
        history=None if grade.student.partner else grade.judged.history,
        mended=_mended(grade, submission),
        marked={
            (each["file"], each["line"]) for each in [*failed, *report["findings"]]
        },
        linked=partial(_linked, list(files)),
    )


def _mended(grade: Grade, graded: Submission) -> list[tuple[str, str, str]]:
    """Return each line that a replacement changed, unless it is another program."""
    if not any(each.file for each in grade.entered.adjustments):
        return []
    try:
        own = choose_files(grade.student.source.work.files())
    except Refused:
        return []
    handed_in = {s.module: s for s in own.sources}
    changes = []
    for source in graded.sources:
        old = handed_in.get(source.module, source).lines
        edits = SequenceMatcher(None, old, source.lines).get_opcodes()
        for _, start, end, line, stop in edits:
            pairs = zip_longest(old[start:end], source.lines[line:stop], fillvalue="")
            for number, (before, after) in enumerate(pairs, line + 1):
                if before.rstrip() != after.rstrip():
                    changes.append((f"{source.name}, line {number}", before, after))
    return changes if len(changes) <= _MOST_MENDED else []


def _changes(
    earned: float, adjustments: list[Adjustment]
) -> Iterator[tuple[str, str, float]]:
    """Yield what each adjustment does, why, and what it adds. A new score comes first."""
    base, total = score_before_points(earned, adjustments), earned
    change = base - earned
    for each in sorted(adjustments, key=lambda each: each.score is None):
        change += each.points_on(base)
        said = str(replace(each, reason=""))
        if each.is_percent:
            said += f" (The percentage is of {number_text(base)}.)"
        yield said, each.reason, change
        total, change = total + change, 0
    if total < 0:
        yield "A score is never below 0.", "", -total


def _linked(files: list[str], text: str) -> Markup:
    """Return the text with each "war.py, line 7" as a link to that line."""
    page = str(prose(text))
    for number, name in enumerate(files, start=1):
        place = rf"(?<![\w>]){re.escape(escape(name))}, line (\d+)"
        page = re.sub(place, rf'<a href="#file{number}-\1">\g<0></a>', page)
    return Markup(page)

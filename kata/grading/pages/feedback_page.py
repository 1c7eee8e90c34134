"""A student's page: where each mark went, and the sum from there to the score."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import cast

from markupsafe import Markup, escape

from kata.common.formats import Json
from kata.grading.entries.adjusted_score import Adjustment, score_before_points
from kata.grading.grade import Grade
from kata.grading.notice import Notice
from kata.grading.pages import uploads
from kata.grading.pages.grouping import alike, missed_by_reason
from kata.grading.pages.rendering import prose, template
from kata.grading.results.folder import ResultsFolder
from kata.grading.sheets import number_text
from kata.grading.student import Student
from kata.judge.report_types import ReportJson
from kata.submission import Submission, choose_files

_MOST_MENDED = 20


def write_feedback(
    folder: ResultsFolder, grade: Grade, report: Json, work: Submission
) -> Path:
    """Return the page that the student should get."""
    student = grade.student
    result = report | {
        "student": student.shown_name,
        "id": student.id,
        "status": grade.status,
        "score": grade.score,
        "score_before_adjustments": report["score"],
        "adjustments": [str(change) for change in student.adjustments],
        "comments": student.comments,
        "handed_in": student.handed_in,
        "fullest": student.fullest,
    }
    del result["attention"]  # For the instructor alone.
    folder.write(f"feedback/{student.slug}/result.json", json.dumps(result, indent=1))
    name = f"feedback/{student.slug}/feedback.html"
    ours, theirs = folder.write(name, _page(result, grade, work)), folder.root / name
    if ours != theirs and uploads.shows_another_score(theirs, grade):
        said = (
            f"has an old score on the page that you edited, {name}. Send {ours.name}."
        )
        folder.notices.append(Notice(said, student, is_to_do=True))
        return ours
    return theirs


def _page(result: Json, grade: Grade, submission: Submission) -> str:
    files: dict[str, list[str]] = {}
    for source in submission.sources:
        files.setdefault(source.name, source.text.rstrip().split("\n"))
    unmet = [check for check in result["checks"] if check["status"] != "pass"]
    failed = [check for check in unmet if check["status"] != "blocked"]
    adjustments = grade.student.adjustments
    # What held the score back is past, once the instructor has settled it.
    past = "" if grade.is_held_back else result["held_back"]
    return template("feedback.html").render(
        result=result,
        grade=grade,
        has_tests=bool(submission.tests),
        notes=[note for note in result["notes"] if not (past and past in note)],
        unmet=alike(failed) + alike(check for check in unmet if check not in failed),
        missed=missed_by_reason(cast(ReportJson, result)),
        changes=list(_changes(result["score_before_adjustments"], adjustments)),
        files=files,
        mended=_mended(grade.student, submission),
        marked={(each["file"], each["line"]) for each in failed + result["findings"]},
        linked=partial(_linked, list(files)),
    )


def _mended(student: Student, graded: Submission) -> list[tuple[str, str, str]]:
    """Return each line that a replacement changed, unless it is another program."""
    if not any(each.file for each in student.adjustments):
        return []
    handed_in = {s.module: s for s in choose_files(student.source.entries).sources}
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

"""One student's result: the judge's report, after what people have added to it."""

import json
from pathlib import Path

from kata.grading import uploads
from kata.grading.feedback_page import feedback_page
from kata.grading.folder import ResultsFolder
from kata.grading.grade import Grade, Remark, adjusted_score, adjusted_status
from kata.grading.handin import Handin
from kata.grading.sheets import number_text
from kata.results import Json
from kata.submission import Submission


def grade_of(handin: Handin, report: Json, refused: bool) -> Grade:
    status = "graded" if report["ran"] else "could not run"
    if refused or report["held_back"]:
        status = "not graded"
    elif any(check["status"] == "review" for check in report["checks"]):
        status = "review"
    own, most = handin.adjustments, report["max_score"]
    attention = report["attention"] + handin.doubts
    is_settled = any(each.settles_a_review for each in own)
    if is_settled:
        attention = [f"Adjusted since: {reason}" for reason in attention]
    if any((each.score or 0) > most for each in own):
        handin.questions.append(
            "Their score is above the maximum. If you mean that, use points."
        )
    status = adjusted_status(status, own)
    needs_marks = all(each.score is None for each in own) and (
        not handin.source.is_absent or any(each.file for each in own)
    )
    is_unmarked = needs_marks and report["by_hand"].keys() - handin.marks.keys()
    if handin.questions:
        status = "review"
    elif is_unmarked and status not in ("review", "not graded"):
        status = "unmarked"
    return Grade(
        handin.name,
        handin.id,
        handin.late,
        handin.slug,
        adjusted_score(report["score"], own),
        most,
        {name: part["score"] for name, part in report["parts"].items()},
        status,
        handin.questions + attention,
        handin.section,
        is_settled and not handin.questions,
        handin.full_name or handin.name,
    )


def write_feedback(
    folder: ResultsFolder, handin: Handin, grade: Grade, report: Json, work: Submission
) -> Path:
    """Return the page that the student should get."""
    handed_in = {} if handin.is_absent else report["files"]
    result = report | {
        "student": grade.name,
        "id": grade.id,
        "status": grade.status,
        "score": grade.score,
        "score_before_adjustments": report["score"],
        "adjustments": [str(change) for change in handin.adjustments],
        "comments": handin.comments,
        "handed_in": handed_in if handin.handed_in is None else handin.handed_in,
    }
    del result["attention"]  # For the instructor alone.
    folder.write(f"feedback/{grade.slug}/result.json", json.dumps(result, indent=1))
    name = f"feedback/{grade.slug}/feedback.html"
    ours = folder.write(name, feedback_page(result, grade, handin.adjustments, work))
    theirs = folder.root / name
    if ours != theirs and uploads.shows_another_score(theirs, grade):
        said = (
            f"has an old score on the page that you edited, {name}. The score is now "
        )
        said += f"{number_text(grade.score)}, so {ours.name} is the one to send."
        folder.remarks.append(Remark(said, str(grade), is_to_do=True))
        return ours
    return theirs

"""What earlier releases stored in a results folder, turned into today's records.

No other module knows of an earlier format. tests/stored/ has a sample of each.
"""

import html
import re

from kata import course
from kata.common.formats import Json
from kata.grading.gradebook.people import Gradebook
from kata.grading.results.folder import RESULTS, RUN_RECORD, ResultsFolder
from kata.grading.sheets import number_in
from kata.grading.student import Student
from kata.judge import catalog


def todays_result(result: Json) -> Json:
    """Before 0.3.0, a result.json did not say what had been handed in."""
    files = result.get("handed_in", result["files"]) or {}
    return {"handed_in": files, "fullest": list(files)} | result


def run_record(folder: ResultsFolder, result: Json) -> Json:
    """Before 0.3.0 there was no run.json. Most of it is in any student's result."""
    page = b"".join(path.read_bytes() for path in folder.root.glob("index.html"))
    said = html.unescape(page.decode(errors="replace"))
    column = re.search(r'<li>The grades are in the column "(.*?)"[.,]', said)
    steps = course.all_steps()
    ours = {item.id for item in catalog.checks_of(steps) + catalog.bugs_of(steps)}
    items = result["checks"] + result["bugs"]
    return {
        "rubric": result["rubric"],
        "column": column and column[1],
        "figures": bool(result["figures"]),
        "kata_version": result["kata_version"],
        "lacks_private_checks": any(
            item.get("private", item["id"] not in ours) for item in items
        ),
    }


def unrecorded_cells(
    folder: ResultsFolder, book: Gradebook, students: list[Student]
) -> dict[str, list[float | None]]:
    """With no run.json, a cell is ours if it holds the student's last score."""
    if (folder.root / RUN_RECORD).exists():
        return {}
    scores = folder.readable_results(
        lambda r: round(
            r["score"] * (book.maximum or r["max_score"]) / r["max_score"], 2
        )
    )
    ids = {person.row: person.own_id for person in book.people}
    cells: dict[str, list[float | None]] = {}
    for student in students:
        for row in student.rows:
            held = number_in(book.sheet.cell(row, book.column))
            if held is not None and held == scores.get(student.slug):
                cells[f"{book.heading} {ids[row]}"] = [held]
    return cells


def kept_no_record_of_entries(folder: ResultsFolder) -> bool:
    """The first release wrote no adjusted.json. Its results have no comments."""
    return not folder.read_record(RESULTS, lambda result: "comments" in result)


def todays_entries(record: Json, last_step: int) -> Json:
    """Before 0.3.0, adjusted.json did not say up to which step an entry was made."""
    for students in record["rows"].values():
        for entered_for in students.values():
            entered_for.setdefault("last_step", last_step)
    return record

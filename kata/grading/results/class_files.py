"""Writing the files that are about the whole class."""

from pathlib import Path

from kata.common.files import write_if_missing
from kata.course.rubric import Rubric
from kata.grading.entries import adjustments, marks
from kata.grading.grade import Grade
from kata.grading.gradebook.import_file import filled
from kata.grading.gradebook.people import Gradebook
from kata.grading.pages import uploads
from kata.grading.pages.class_page import class_page
from kata.grading.request import GradeRequest
from kata.grading.sheets import as_text, csv_bytes, number_text
from kata.grading.summary import Summary


def write_class_files(request: GradeRequest, summary: Summary) -> None:
    folder, files, rubric = request.folder, summary.files, request.run.rubric
    files["Grades"] = folder.write("grades.csv", _grades_csv(summary.grades, rubric))
    if files["Grades"].name != "grades.csv":
        summary.to_do(
            "No grade is read from grades.csv. Change one in adjustments.csv."
        )
    if request.book:
        files["Gradebook to import"] = _write_import(request.book, request, summary)
    students = [grade.student for grade in summary.grades]
    if any(student.uploads for student in students):
        packed, lacking = uploads.feedback_zip(summary.grades)
        files["Feedback to upload"] = folder.write("feedback.zip", packed)
        summary.tell_of(
            lacking,
            "No name would take their page into feedback.zip, so send it yourself:",
        )
    files["Adjustments"] = folder.root / adjustments.FILE_NAME
    write_if_missing(files["Adjustments"], adjustments.EMPTY)
    if rubric.by_hand:
        files["Marks by hand"] = folder.root / marks.FILE_NAME
        write_if_missing(files["Marks by hand"], marks.blank_sheet(students, rubric))
    folder.place_for("index.html")  # So that the report can say if it is displaced.
    folder.set_aside_the_outdated(sparing=request.gradebook)
    summary.notices += sorted(set(folder.notices), key=str)
    files["Report"] = folder.write("index.html", class_page(summary))


def _write_import(book: Gradebook, request: GradeRequest, summary: Summary) -> Path:
    folder = request.folder
    # A member's own result comes after their team's.
    ordered = sorted(summary.grades, key=lambda grade: grade.student.is_absent)
    by_row = {row: grade for grade in ordered for row in grade.student.rows}
    is_confirmed = "column" in request.confirm
    data, notices = filled(book, by_row, request.run, request.replace, is_confirmed)
    request.run.keep(folder)
    summary.notices += notices
    assert request.gradebook
    name = f"gradebook{request.gradebook.suffix}"
    if folder.root / name == request.gradebook:
        name = f"filled-{name}"
    path = folder.write(name, data)
    if path.name != name:
        summary.to_do(f"Import {path.name}, as {name} is from an earlier run.")
    return path


def _grades_csv(grades: list[Grade], rubric: Rubric) -> bytes:
    start = ["student", "id", "score", "max_score", "late"]
    rows = [[*start, *map(as_text, grades[0].parts), "status", "attention", "steps"]]
    for grade in grades:
        who = map(as_text, (grade.name, grade.student.id))
        score = map(number_text, (grade.score, grade.max_score))
        parts = map(number_text, grade.parts.values())
        end = [grade.status, as_text(" ".join(grade.attention)), rubric.scope]
        rows.append([*who, *score, grade.student.late, *parts, *end])
    return csv_bytes(rows)

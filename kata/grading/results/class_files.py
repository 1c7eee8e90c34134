"""Writing the files that are about the whole class."""

from kata.common.files import write_if_missing
from kata.course.rubric import Rubric
from kata.grading.entries import adjustments, marks
from kata.grading.grade import Grade
from kata.grading.pages import uploads
from kata.grading.pages.class_page import class_page
from kata.grading.pages.to_do import to_do_in
from kata.grading.request import GradeRequest
from kata.grading.sheets import as_text, csv_bytes, number_text
from kata.grading.summary import Summary

TO_IMPORT, TO_UPLOAD = "Gradebook to import", "Feedback to upload"


def write_the_import(data: bytes, request: GradeRequest, summary: Summary) -> None:
    """It is written even with no grades, or an earlier one would be left to import."""
    assert request.gradebook
    name = f"gradebook{request.gradebook.suffix}"
    if request.folder.root / name == request.gradebook:
        name = f"filled-{name}"
    path = request.folder.write(name, data)
    summary.files[TO_IMPORT if summary.to_import else "Nothing to import"] = path
    if path.name != name:
        summary.to_do(
            f"Do not import {name}, which is from an earlier run. This run's is {path.name}."
        )


def write_class_files(request: GradeRequest, summary: Summary) -> None:
    folder, files, rubric = request.folder, summary.files, request.run.rubric
    grades = summary.grades
    files["Grades"] = folder.write("grades.csv", _grades_csv(grades, rubric))
    if files["Grades"].name != "grades.csv":
        summary.to_do(
            "No grade is read from grades.csv. Change one in adjustments.csv."
        )
    students = [grade.student for grade in grades]
    if any(student.work.uploads for student in students):
        packed, lacking = uploads.feedback_zip(grades, folder)
        files[TO_UPLOAD] = folder.write("feedback.zip", packed)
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
    folder.set_aside_the_outdated(request.own_files)
    summary.notices += sorted(set(folder.notices), key=str)
    page = class_page(summary, to_do_in(summary, request), rubric, folder)
    files["Report"] = folder.write("index.html", page)


def _grades_csv(grades: list[Grade], rubric: Rubric) -> bytes:
    start = ["student", "id", "score", "max_score", "late"]
    parts = grades[0].parts if grades else {}
    rows = [[*start, *map(as_text, parts), "status", "attention", "steps"]]
    for grade in grades:
        who = map(as_text, (grade.name, grade.student.id))
        score = map(number_text, (grade.score, grade.max_score))
        scores = map(number_text, grade.parts.values())
        end = [grade.status, as_text(_attention(grade)), rubric.scope]
        rows.append([*who, *score, grade.student.late, *scores, *end])
    return csv_bytes(rows)


def _attention(grade: Grade) -> str:
    """Lateness and missing marks have columns of their own."""
    said, waiting = [], grade.open_questions
    for question in grade.own_questions:
        if question.kind not in ("late", "unmarked"):
            start = "" if question in waiting else "Answered: "
            said.append(f"{start}{question.text} {question.detail}".strip())
    return " ".join(said)

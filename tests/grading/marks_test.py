"""Marks by hand."""

import json

import pytest

from tests.grading.classes import GOOD, column, decide, grade, page, rows_of
from tests.support import kata, write

RUBRIC = "[weights]\ncode = 60\ntests = 25\n[by_hand]\nstyle = 15"
CLASS = {"dick_11_900_war.py": GOOD, "jane_12_901_war.py": GOOD}
SHEET = "Student,ID,War (8)\nDick,11,\nJane,12,\nSally,13,\n"
HEADER = "student,id,style,comment\n"


def cells(folder, marks=None, adjustments=None, rubric=RUBRIC):
    write(folder / "out", marks or {})
    grade(folder, CLASS, SHEET, adjustments, rubric=rubric)
    return column(folder, "War (8)")


def test_the_unmarked_are_listed_and_stay_out_of_the_gradebook(tmp_path):
    assert cells(tmp_path) == ["", "", ""]
    blank = {"student": "Dick", "id": "11", "style": "", "comment": ""}
    assert rows_of(tmp_path / "out/marks.csv")[0] == blank
    assert "Dick (11): Not marked yet. Enter style (0 to 15)" in grade(
        tmp_path, None, SHEET
    )
    marks = {"marks.csv": HEADER + "dick,11,12,Neat <b>"}
    assert cells(tmp_path, marks) == ["72", "", ""]
    assert column(tmp_path, "status", "grades.csv") == ["graded", "unmarked"]
    assert page(tmp_path, "marks.csv") == marks["marks.csv"]
    assert "Neat &lt;b&gt;" in page(tmp_path, "feedback/dick-11/feedback.html")
    result = json.loads(page(tmp_path, "feedback/dick-11/result.json"))
    assert (result["score"], result["max_score"]) == (72, 100)
    assert result["parts"]["style"] == {"score": 12, "max_score": 15}


def test_each_assistant_has_a_file(tmp_path):
    marks = {
        "marks-a.csv": "Student;ID;Style;Mine\r\ndick;11;7,5;x\r\njane;12;;\r\n".encode(
            "utf-16"
        ),
        "Marks B.CSV": "student,style\nJane,0\ndick,7.5",
    }
    assert cells(tmp_path, marks) == ["67.5", "60", ""]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("dick,11,16,", "marks-b.csv, row 2: style must be a number from 0 to 15"),
        ("dick,11,-1,", "must be a number"),
        ("dick,11,B+,", "must be a number"),
        ("dick,11,9,", "style 9 in marks-b.csv, row 2 and style 10 in marks.csv"),
        ("jane,11,10,", "is another student"),
    ],
)
def test_a_doubtful_mark_is_named_and_holds_the_student_back(tmp_path, row, said):
    marks = {"marks.csv": HEADER + "dick,11,10,", "marks-b.csv": HEADER + row}
    assert cells(tmp_path, marks)[0] == ""
    assert said in page(tmp_path)


def test_marks_are_shares_and_meet_adjustments(tmp_path):
    marks = {"marks.csv": HEADER + "dick,11,15,"}
    rows = "11,-10%\n13,,,,,11"
    assert cells(tmp_path, marks, rows, "total = 50\n" + RUBRIC) == [
        "33.75",
        "",
        "33.75",
    ]
    for flags in ([], ["--confirm", "all"]):
        grade(tmp_path, None, SHEET, "", rubric=RUBRIC, flags=flags)
    assert cells(tmp_path, marks, "12,,70\n" + decide(13, "accept")) == [
        "75",
        "70",
        "0",
    ]


def test_a_students_own_check_says_what_is_left_to_a_person(tmp_path):
    write(tmp_path, {"war.py": GOOD, "r.toml": RUBRIC})
    shown = kata("check", "--rubric", "r.toml", cwd=tmp_path).stdout
    assert "Score: 60 of 85" in shown
    assert "by hand: style (15)" in shown


def test_partners_whose_marks_disagree_are_named(tmp_path):
    marks = {"marks.csv": HEADER + "dick,11,7,\njane,12,14,"}
    assert cells(tmp_path, marks, "12,,,,,11") == ["67", "", ""]
    assert "style 14 in marks.csv, row 3 and style 7 in" in page(tmp_path)

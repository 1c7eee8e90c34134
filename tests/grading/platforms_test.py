"""From each platform's download to its own sheet and its own feedback upload."""

import io
import json
import shutil
import zipfile

import pytest

from kata.common.errors import KataError
from tests.grading.classes import (
    FEW_TESTS,
    GOOD,
    POOR,
    WITH_FEW_TESTS,
    column,
    decide,
    grade,
    page,
)
from tests.support import WAR, edited, kata, write, zipped

pytestmark = pytest.mark.slow
MOODLE = {
    "Dick A_6_assignsubmission_file/war.py": GOOD,
    "Jane B_7_assignsubmission_file/war.py": GOOD,
}
TEAMS = {
    "Reds_7_assignsubmission_file/war.py": GOOD,
    "Blues_8_assignsubmission_file/war.py": GOOD,
    "Blues_8_assignsubmission_file/war_test.py": FEW_TESTS,
}
TEAM_SHEET = (
    "Identifier,Full name,Status,Group,Grade,Maximum grade\n"
    "Participant 6,Dick A,Submitted,Reds,,100\nParticipant 7,Jane B,Submitted,Blues,,100\n"
    "Participant 8,Sally C,Submitted,Reds,,100\n"
)


@pytest.mark.parametrize(
    ("first", "group"), [("Identifier", "Group"), ("ID", "Gruppe")]
)
def test_every_member_gets_the_score_of_their_moodle_team(tmp_path, first, group):
    grade(
        tmp_path, TEAMS, TEAM_SHEET.replace("Group", group).replace("Identifier", first)
    )
    assert column(tmp_path, "Grade") == ["60", WITH_FEW_TESTS, "60"]


def test_a_team_and_one_member_can_both_be_adjusted(tmp_path):
    said = grade(tmp_path, TEAMS, TEAM_SHEET, "Reds,-5\nSally C,-10")
    assert "send it yourself: Sally C (8)" in said
    assert column(tmp_path, "Grade") == ["55", WITH_FEW_TESTS, "45"]
    with pytest.raises(KataError, match="fits several"):
        grade(tmp_path, TEAMS, TEAM_SHEET, "7,-5")


def test_a_teams_number_is_never_taken_for_a_participants(tmp_path):
    sheet = "Identifier,Full name,Grade,Maximum grade\nParticipant 7,Jane B,,100\n"
    assert "No row of the sheet fits anyone" in grade(tmp_path, TEAMS, sheet)
    assert column(tmp_path, "Grade") == [""]


def test_moodles_lateness_drafts_and_locks_are_read(tmp_path):
    said = grade(
        tmp_path,
        MOODLE,
        "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed\n"
        "Participant 6,Dick A,Submitted for grading - 2 days late,,100,Yes\n"
        "Participant 7,Jane B,Draft (not submitted),,100,No\n",
    )
    assert column(tmp_path, "Grade") == ["60", ""]
    assert column(tmp_path, "late", "grades.csv") == ["yes", "no"]
    assert "draft" in column(tmp_path, "attention", "grades.csv")[1]
    assert "Locked" in said


def test_moodle_gets_no_grade_that_it_would_skip(tmp_path):
    sheet = "Identifier,Grade,Maximum grade\nParticipant 6,,50\nParticipant 8,,50\n"
    said = grade(tmp_path, MOODLE, sheet, "Participant 6,+45 of 100")
    assert column(tmp_path, "Grade") == ["50", ""]
    assert "Lowered to the maximum" in said
    assert "Participant 8 (8): In the gradebook, but with no submission" in said


@pytest.mark.parametrize("name", ["{} - Oct 1, 2026 {}/", "{} - Oct 1, 2026 {} - "])
def test_brightspace_gives_a_row_a_student_matched_by_name(tmp_path, name):
    files = {
        name.format("2-88 - Dick A", "1205 AM") + "war.py": POOR,
        name.format("2-88 - Dick A", "903 AM") + "war.py": POOR,
        name.format("2-88 - Dick A", "1159 PM") + "war.py": GOOD,
        name.format("1-88 - Jane B", "803 PM") + "war.py": POOR,
        "index.html": "",
    }
    heading = "War Points Grade <Numeric MaxPoints:50 Weight:10>"
    sheet = f"OrgDefinedId,Last Name,First Name,{heading},End-of-Line Indicator\n"
    said = grade(tmp_path, files, sheet + "#1,A,Dick,,#\n#2,B,Jane,,#\n")
    assert column(tmp_path, heading) == ["30", ""]
    assert "index.html -" not in said


def test_gradescopes_export_names_every_submitter(tmp_path):
    metadata = (
        "---\nsubmission_301:\n  :submitters:\n  - :name: Dick A\n    :sid: '007'\n"
        '  - :name: "Jan\\xE9 B"\n    :sid:\n    :email: jane@example.org\n'
        "  :history:\n  - :submitters:\n    - :name: Sally C\n"
    )
    files = {"x/submission_301/war.py": GOOD, "x/submission_metadata.yml": metadata}
    sheet = "Student,ID,SIS User ID,War (8)\nx,007,1,\nDick A,2,007,\n"
    grade(tmp_path, files, sheet)
    assert column(tmp_path, "student", "grades.csv") == ["Dick A", "Jan\u00e9 B"]
    assert column(tmp_path, "id", "grades.csv") == ["007", "jane@example.org"]
    assert column(tmp_path, "War (8)") == ["", "60"]


def test_canvas_feedback_opens_under_the_name_of_the_upload(tmp_path):
    files = {
        "dick_11_900_war.py": GOOD,
        "team_7_LATE_12_901_hw.zip": zipped({"war.py": GOOD}),
        "sally_13_902_war.ipynb": '{"cells": []}',
        "spot_14_903_war.pdf": "",
    }
    assert "send it yourself: spot (14)" in grade(tmp_path, files)
    upload = zipfile.ZipFile(tmp_path / "out/feedback.zip")
    assert len(upload.namelist()) == 3
    text = upload.read("dick_11_900_war.py").decode()
    assert text.startswith("# dick: 60 of 100\n")
    assert all(line.startswith("#") for line in text.splitlines())
    inner = zipfile.ZipFile(io.BytesIO(upload.read("team7_LATE_12_901_hw.zip")))
    assert inner.read("feedback.html").decode() == page(
        tmp_path, "feedback/team-7-12/feedback.html"
    )
    assert (
        "sally: 0"
        in json.loads(upload.read("sally_13_902_war.ipynb"))["cells"][0]["source"]
    )


def test_a_handouts_own_files_are_not_listed_as_ungraded(tmp_path):
    kata("export", "handout", "Dick", cwd=tmp_path)
    write(tmp_path, {"Dick/essay.md": ""})
    files = {
        path.relative_to(tmp_path).as_posix(): path.read_bytes()
        for path in (tmp_path / "Dick").rglob("*")
        if path.is_file()
    }
    assert "Dick: essay.md - Not part" in grade(tmp_path, files)


def test_the_order_of_words_tells_teams_apart(tmp_path):
    sheet = TEAM_SHEET.replace("Reds", "Lab 1-2").replace("Blues", "Lab 2-1")
    grade(tmp_path, {"Lab 1-2_17_assignsubmission_file/war.py": GOOD}, sheet)
    assert column(tmp_path, "Grade") == ["60", "", "60"]


def test_a_folder_goes_to_one_row_or_to_none(tmp_path):
    sheet = "Student,ID,SIS Login ID,War (8)\nA,1,ann-lee,\nB,2,lee,\nC,3,ann-kim,\nD,4,3,\n"
    grade(tmp_path, {"ann-lee/war.py": GOOD, "ann-kim/war.py": GOOD}, sheet)
    assert column(tmp_path, "War (8)") == ["60", "", "60", ""]
    shutil.rmtree(tmp_path / "out")
    said = grade(
        tmp_path, {"3/war.py": GOOD, "lee/war.py": POOR, "B/war.py": GOOD}, sheet
    )
    assert column(tmp_path, "War (8)") == [""] * 4
    assert "D (4): In the gradebook" not in said
    assert "A (1): In the gradebook" in said


def test_a_blackboard_comment_is_no_attempt(tmp_path):
    files = {
        "War_dick_attempt_2026-01-01-10-00-00_war.py": GOOD,
        "War_dick_attempt_2026-01-02-10-00-00.txt": "Name: Dick A (dick)\n",
    }
    grade(tmp_path, files)
    assert column(tmp_path, "score", "grades.csv") == ["60"]


def test_teams_whose_names_differ_only_in_punctuation_are_told_apart(tmp_path):
    sheet = TEAM_SHEET.replace("Reds", "Lab 1-12").replace("Blues", "Lab 11-2")
    files = {"Lab 1-12_17_assignsubmission_file/war.py": GOOD}
    grade(tmp_path, files, sheet)
    assert column(tmp_path, "Grade") == ["60", "", "60"]
    # Moodle drops a slash, so that both teams' folders would have this name.
    files = {"Lab 112_17_assignsubmission_file/war.py": GOOD}
    grade(tmp_path, files, sheet.replace("-", "/"))
    assert column(tmp_path, "Grade") == ["", "", ""]


@pytest.mark.parametrize("first", ["Identifier", "Kennung"])
def test_a_marker_is_no_team(tmp_path, first):
    sheet = TEAM_SHEET.replace("Group", "Marker").replace("Reds", "Jane B")
    grade(tmp_path, MOODLE, sheet.replace("Identifier", first), "7,-1")
    assert column(tmp_path, "Grade") == ["60", "59", ""]


def test_moodles_folder_for_those_in_no_group_is_graded(tmp_path):
    files = {"Default group_assignsubmission_file/war.py": GOOD}
    grade(tmp_path, files, TEAM_SHEET.replace("Blues", "Default group"))
    assert column(tmp_path, "Grade") == ["", "60", ""]


def test_a_zero_that_moodle_would_skip_is_listed(tmp_path):
    said = grade(tmp_path, TEAMS, TEAM_SHEET, "Blues,,0")
    assert "Jane B (7): Moodle may skip a grade of 0" in said


def test_canvas_has_cells_and_rows_that_are_nobodys_to_fill(tmp_path):
    sheet = 'Student,ID,War (8)\nDick,11,N/A\nJane,12,N/A\n"Student, Test",99,\n'
    assert "to do" not in grade(tmp_path, {"dick_11_900_war.py": GOOD}, sheet)
    assert column(tmp_path, "War (8)") == ["N/A", "N/A", ""]


def test_a_blackboard_attempt_that_lacks_the_tests_waits(tmp_path):
    files = {
        "War_dick_attempt_2026-01-01-10-00-00_war_test.py": "def test_a(): pass",
        "War_dick_attempt_2026-01-02-10-00-00_war.py": GOOD,
    }
    grade(tmp_path, files)
    assert column(tmp_path, "status", "grades.csv") == ["review"]


def test_the_text_for_canvas_begins_with_what_was_missed(tmp_path):
    faulty = edited(WAR, "return self.name", "return 'Dick'")
    grade(tmp_path, {"dick_11_900_war.py": faulty, "dick_11_9_war_test.py": FEW_TESTS})
    text = zipfile.ZipFile(tmp_path / "out/feedback.zip").read("dick_11_900_war.py")
    order = [b"steps 1 to 9", b"code fails", b"tests miss", b"adds up", b"checks pass"]
    places = [text.index(words) for words in order]
    assert places == sorted(places)


def test_gradescope_may_fold_a_long_name_over_two_lines(tmp_path):
    metadata = "submission_1:\n  :submitters:\n  - :name: Dick de\n      la Roe\n"
    grade(tmp_path, {"submission_1/war.py": POOR, "submission_metadata.yml": metadata})
    assert column(tmp_path, "student", "grades.csv") == ["Dick de la Roe"]


@pytest.mark.parametrize(
    "metadata", ["a: [", "- 1", "submission_1:\n  :submitters:\n  - :name: [1]\n"]
)
def test_damaged_gradescope_metadata_is_named(tmp_path, metadata):
    files = {"submission_1/war.py": POOR, "submission_metadata.yml": metadata}
    with pytest.raises(KataError, match=r"submission_metadata\.yml is damaged"):
        grade(tmp_path, files)


def test_students_missing_on_either_side_are_asked_about(tmp_path):
    sheet = "Student,ID,War (8)\nDick,11,\nJane,12,\nSally,13,EX\n"
    said = grade(tmp_path, {"dick_11_1_war.py": GOOD, "spot_99_2_war.py": GOOD}, sheet)
    assert "Still to do: 3" in said
    assert "Jane (12): In the gradebook, but with no submission." in said
    assert "Their work fits no row of the sheet. Give its owner a `same_as`." in said
    said = grade(tmp_path, None, sheet, decide(12, "drop") + decide(99, "drop"))
    assert "to do" not in said
    assert column(tmp_path, "id", "grades.csv") == ["11"]

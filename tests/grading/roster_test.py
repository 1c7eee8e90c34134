"""Only a roster says whose each clone is."""

import pytest

from kata.common.errors import KataError
from kata.grading.intake.roster import RosterRow, identify, read_roster
from kata.grading.student import Student
from tests.grading.classes import column, grade
from tests.support import model_work, write

ROSTER = """\
"identifier","github_username","github_id","name"
"dick@example.org","redfox9","1","Dick A"
"902","mk-dev","2",""
"Sally C","Spot","3",""
"spot@example.org","","",""
"""
SHEET = (
    "Student,ID,SIS User ID,SIS Login ID,War (8)\n"
    '"A, Dick",11,901,dick,\n"B, Jane",12,902,jane,\n'
    '"C, Sally",13,903,sally,\n"D, Spot",14,904,spot,\n'
)


def clones(*logins, tests=False):
    work = model_work(1, tests)
    return {f"cs1-war-{each}/{name}": work[name] for each in logins for name in work}


def cells(folder, files, *flags):
    said = grade(folder, files, SHEET, rubric="last_step = 1", flags=flags)
    return column(folder, "War (8)"), said


def test_a_login_is_no_proof_where_most_fit_nobody_and_a_roster_is_remembered(tmp_path):
    posted, said = cells(tmp_path, clones("redfox9", "mk-dev", "spot"))
    assert posted == [""] * 4
    assert "--roster" in said
    roster = write(tmp_path, {"roster.csv": ROSTER}) / "roster.csv"
    assert cells(tmp_path, None, "--roster", roster)[0] == ["60", "60", "60", ""]
    roster.unlink()
    assert cells(tmp_path, clones("spot", tests=True))[0] == ["60", "60", "100", ""]
    assert len(column(tmp_path, "id", "grades.csv")) == 3


def test_logins_fit_where_most_do(tmp_path):
    assert cells(tmp_path, clones("dick", "jane", "redfox9"))[0] == ["60", "60", "", ""]


def test_a_login_that_ends_another_is_not_taken_for_it():
    roster = [RosterRow(login, login.upper(), "") for login in ("dev", "mk-dev", "al")]
    names = ["war-dev", "war-mk-dev", "war-al", "war-new-al", "Jane Doe"]
    students = [Student(name, folder=name) for name in names]
    identify(students, roster)
    assert [each.id for each in students] == ["DEV", "MK-DEV", "AL", "", ""]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Student,ID\nDick,11", "needs a header row: github_username"),
        (ROSTER + "x,REDFOX9,,", "row 6: REDFOX9 is there twice"),
        ("identifier,github_username\nx,", "nobody under github_username"),
    ],
)
def test_a_roster_that_cannot_be_used_is_named(tmp_path, text, cause):
    with pytest.raises(KataError, match=cause):
        read_roster(write(tmp_path, {"r.csv": text}) / "r.csv")

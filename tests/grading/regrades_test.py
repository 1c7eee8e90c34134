"""Adjustments, and what a later run does about what an earlier one left."""

import zipfile

import pytest
from filelock import FileLock

from kata.common.errors import KataError
from tests.grading.classes import (
    FEW_TESTS,
    GOOD,
    POOR,
    WITH_FEW_TESTS,
    column,
    grade,
    page,
)
from tests.support import kata, write
from tests.war.referee_test import HIDDEN_GAME

pytestmark = pytest.mark.slow

DICK, JANE = "dick_11_900_war.py", "jane_12_901_war.py"
SHEET = 'Student,ID,War (8)\n"A, Dick",11,\n"B, Jane",12,\n'


def cells(folder, files, adjustments=None):
    grade(folder, files, SHEET, adjustments)
    return column(folder, "War (8)")


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("11,-5\n11,,88", ["83", ""]),
        ('11,"-10,00 %"\n11,-4', ["50", ""]),
        ("11,,70\n11,,80", ["", ""]),
        ("12,,45", ["60", "45"]),
        ("Jane B,0", ["60", ""]),
        ("12,+5", ["60", ""]),
        ("12,,,mailed.py", ["60", "60"]),
        ("12,,,,,11", ["60", "60"]),
        ("12,-1,,,,Dick A\n11,-5,,,Private", ["55", "54"]),
        ("12,,,,,11\n12,,9\n11,-5", ["55", "4"]),
        ("11,,880", ["", ""]),
    ],
)
def test_rows_mean_what_a_teacher_means(tmp_path, rows, expected):
    write(tmp_path, {"out/mailed.py": GOOD})
    assert cells(tmp_path, {DICK: GOOD}, rows) == expected
    pages = tmp_path.glob("out/feedback/*jane*/*")
    assert not any("Private" in path.read_text("utf-8") for path in pages)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("11,five", "must be a number"),
        ("11,,50%", "must be a number"),
        ("11,,-5", "put -5 under points"),
        ("11,,,gone.py", "no file"),
        ("11,,,,why", "no points"),
        ("11,,,,,,yes", "a decision is one of accept, late, excuse, keep, drop"),
        ("11,accept", "It goes in the column decision"),
        ("12,,,,,Nobody", 'no submission is from "Nobody"'),
        ("11,,,,,12", "has no submission"),
        ("11,,,,,11", "circle"),
        ('11,-5,,,"Late\n12,,9', "never closed"),
    ],
)
def test_a_bad_row_stops_the_run_before_it_starts(tmp_path, rows, cause):
    with pytest.raises(KataError, match=f"row 2.*{cause}"):
        cells(tmp_path, {DICK: GOOD}, rows)
    assert not (tmp_path / "out/grades.csv").exists()


@pytest.mark.parametrize("row", ["11,,40,,{}", "11,,,mended.py,{}", "11,,,,{},12"])
def test_a_resubmission_is_never_overridden_in_silence(tmp_path, row):
    write(tmp_path, {"out/mended.py": GOOD})
    first = cells(tmp_path, {DICK: "class Card", JANE: GOOD}, row.format("Read"))
    assert first[0] != ""
    for _ in range(2):
        assert cells(tmp_path, {DICK: GOOD, JANE: GOOD})[0] == ""
        assert "files have changed since" in page(tmp_path)
    # A reason is only ever shown.
    assert cells(tmp_path, None, row.format("Read again"))[0] == ""
    grade(tmp_path, None, SHEET, flags=["--confirm", "11"])
    assert column(tmp_path, "War (8)") == first
    assert cells(tmp_path, None, "")[0] == "60"


@pytest.mark.parametrize("before", [DICK, JANE])
def test_a_new_row_is_about_the_files_of_the_last_run(tmp_path, before):
    cells(tmp_path, {before: POOR})
    assert cells(tmp_path, {DICK: GOOD}, "11,,40")[0] == ""


def test_a_zero_for_no_work_does_not_outlast_the_work(tmp_path):
    assert cells(tmp_path, {DICK: GOOD}, "12,,0\n11,-5") == ["55", "0"]
    assert cells(tmp_path, {DICK: GOOD, JANE: GOOD}) == ["55", ""]


def test_a_review_is_said_once_and_not_at_all_once_settled(tmp_path):
    name = "feedback/a-dick-11/feedback.html"
    assert cells(tmp_path, {DICK: HIDDEN_GAME}, "11,+5")[0] == ""
    assert page(tmp_path, name).count("The referee cannot follow") == 1
    assert cells(tmp_path, None, "11,,88")[0] == "88"
    assert "to look" not in page(tmp_path, name)


def test_what_an_earlier_run_left_is_moved_aside_and_named(tmp_path):
    cells(tmp_path, {DICK: GOOD}, "12,,50")
    said = grade(tmp_path, adjustments="")
    for name in ("gradebook.csv", "feedback/b-jane-12"):
        assert not (tmp_path / "out" / name).exists()
        assert (tmp_path / "out/outdated" / name).exists()
        assert name in said
        assert name in page(tmp_path)


def test_an_edited_page_is_uploaded_until_its_score_is_old(tmp_path):
    def uploaded():
        return zipfile.ZipFile(tmp_path / "out/feedback.zip").read(DICK).decode()

    name = "feedback/dick-11/feedback.html"
    grade(tmp_path, {DICK: GOOD})
    edited = page(tmp_path, name).replace("</h1>", "</h1>Well done.")
    write(tmp_path / "out", {name: edited})
    assert "old score" not in grade(tmp_path)
    assert "Well done." in uploaded()
    assert "old score" in grade(
        tmp_path, {DICK: GOOD, "dick_11_9_t_test.py": FEW_TESTS}
    )
    assert "old score" in page(tmp_path)
    assert f"dick: {WITH_FEW_TESTS} of 100" in uploaded()
    assert page(tmp_path, name) == edited


def test_a_second_run_on_the_same_results_is_refused(tmp_path):
    grade(tmp_path, {DICK: POOR})
    with FileLock(tmp_path / "out/.kata/lock"):
        done = kata("grade", "class.zip", "--out", "out", cwd=tmp_path, expect=2)
    assert "Another run" in done.stderr


@pytest.mark.parametrize(
    ("source", "out"),
    [("c", "c/all/Dick/out"), ("c", "c/all/Dick"), ("c/all/Jane", "c/all/Jane/out")],
)
def test_results_never_go_into_a_students_folder(tmp_path, source, out):
    write(tmp_path, {"c/all/Dick/hw/war.py": POOR, "c/all/Jane/war.py": POOR})
    before = set(tmp_path.rglob("*"))
    done = kata("grade", source, "--out", out, cwd=tmp_path, expect=2)
    assert "inside the folder of" in done.stderr
    assert set(tmp_path.rglob("*")) == before
    kata("grade", "c", "--out", "c/all/results", cwd=tmp_path)


def test_a_partner_leaves_nothing_to_do_and_is_called_by_name(tmp_path):
    files = {DICK: GOOD, "dick_11_9_t_test.py": FEW_TESTS}
    assert "to do" not in grade(tmp_path, files, SHEET, "12,,,,,11")
    assert "result as A, Dick." in page(tmp_path, "feedback/b-jane-12/feedback.html")
    assert "of 1 working" in page(tmp_path)
    assert ">A, Dick<" in page(tmp_path)


def test_a_partner_follows_a_resubmission_unless_they_have_a_score(tmp_path):
    cells(tmp_path, {DICK: POOR}, "12,,,,,11")
    assert cells(tmp_path, {DICK: GOOD}) == ["60", "60"]
    assert cells(tmp_path, None, "12,,,,,11\n12,,30") == ["60", "30"]
    assert cells(tmp_path, {DICK: GOOD + "\n"}) == ["60", ""]


def test_only_the_row_itself_answers_a_question(tmp_path):
    cells(tmp_path, {DICK: POOR}, "11,,40")
    cells(tmp_path, {DICK: GOOD})
    cells(tmp_path, {JANE: GOOD}, "dick,,40")
    assert cells(tmp_path, {DICK: GOOD})[0] == ""


def test_a_score_is_out_of_the_total_that_it_was_written_for(tmp_path):
    cells(tmp_path, {DICK: POOR}, "11,,45")
    assert "from 100 to 50" in grade(tmp_path, None, SHEET, rubric="total = 50")
    assert column(tmp_path, "War (8)")[0] == ""


def test_partners_who_both_hand_in_leave_nothing_to_do(tmp_path):
    said = grade(tmp_path, {DICK: GOOD, JANE: GOOD}, SHEET, "12,,,,,11")
    assert column(tmp_path, "status", "grades.csv") == ["graded", "adjusted"]
    assert "to do" not in said

import json
import os
import re
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import psutil
import pytest

from kata import course
from tests.grading import classes
from tests.grading.classes import FEW_TESTS, GOOD, WITH_FEW_TESTS, rows_of
from tests.grading.term import FULL
from tests.support import (
    environment,
    kata,
    kata_json,
    run,
    write,
    zipped,
)
from tests.war.referee_test import HIDDEN_GAME

CLASS = {
    "Dick_11_900_war.py": GOOD,
    "Dick_11_901_war_test.py": FEW_TESTS,
    "Jan\u00e9_LATE_12_902_war.py": HIDDEN_GAME,
    "=broken_13_903_war.py": "class Card\n",
    "refused_14_904_work.zip": zipped({"../war.py": ""}),
}
SHEET = "Student,ID,War (8)\nDick,11,\nJan\u00e9,12,\n=broken,13,\nrefused,14,\n"


def grade(folder, *arguments):
    return kata("grade", "class.zip", "--out", "out", *arguments, cwd=folder).stdout


def scores(folder):
    return {
        row["id"]: (row["score"], row["status"])
        for row in rows_of(folder / "out/grades.csv")
    }


def cells(folder):
    return classes.column(folder, "War (8)")


@pytest.fixture
def course_folder(tmp_path):
    return write(tmp_path, {"class.zip": zipped(CLASS), "sheet.csv": SHEET})


def test_a_download_becomes_grades_a_gradebook_and_feedback(course_folder):
    grade(course_folder, "--gradebook", "sheet.csv")
    out = course_folder / "out"
    assert (
        (out / "grades.csv")
        .read_bytes()
        .startswith(b"\xef\xbb\xbfstudent,id,score,max_score,late")
    )
    assert [list(row.values())[:5] for row in rows_of(out / "grades.csv")] == [
        ["'=broken", "13", "0", "100", "no"],
        ["Dick", "11", WITH_FEW_TESTS, "100", "no"],
        ["Jan\u00e9", "12", "39", "100", "yes"],
        ["refused", "14", "0", "100", "no"],
    ]
    assert cells(course_folder) == [WITH_FEW_TESTS, "", "", ""]
    result = json.loads((out / "feedback/dick-11/result.json").read_text())
    alone = write(course_folder / "alone", {"war.py": GOOD, "war_test.py": FEW_TESTS})
    checked = kata_json("check", "--no-mutmut", cwd=alone)
    assert all(result[key] == checked[key] for key in checked.keys() - {"attention"})


@pytest.mark.slow
def test_a_second_run_regrades_only_what_changed(course_folder):
    grade(course_folder, "--workers", "1")
    assert "0 graded, 4 unchanged" in grade(course_folder)
    write(
        course_folder,
        {"class.zip": zipped(CLASS | {"=broken_13_903_war.py": GOOD + "\n"})},
    )
    assert "1 graded, 3 unchanged" in grade(course_folder)
    first = scores(course_folder)
    write(course_folder, {"r.toml": "[settings]\nmin_rounds = 21"})
    assert "4 graded" in grade(course_folder, "--rubric", "r.toml", "--workers", "3")
    assert scores(course_folder) == first


@pytest.mark.slow
def test_adjustments_survive_reruns_and_show_in_the_feedback(course_folder):
    adjustments = (
        "Student;Points;Score;File;Reason\r\n11;-1,5;;;Late\r\nJane;;80;;Read by hand\r\n"
        "13;;;mended.py;Colon\r\n"
    ).encode("utf-16")
    write(course_folder, {"out/adjustments.csv": adjustments, "out/mended.py": GOOD})
    for _ in range(2):
        grade(course_folder, "--gradebook", "sheet.csv")
        assert cells(course_folder) == ["59.75", "80", "60", ""]
    assert (course_folder / "out/adjustments.csv").read_bytes() == adjustments
    assert "Read by hand" in (
        course_folder / "out/feedback/jane-12/feedback.html"
    ).read_text("utf-8")


@pytest.mark.slow
def test_a_file_edited_by_hand_is_never_overwritten(course_folder):
    grade(course_folder)
    original = (course_folder / "out/grades.csv").read_bytes()
    write(course_folder, {"out/grades.csv": "mine"})
    assert "grades.new.csv" in grade(course_folder)
    assert (course_folder / "out/grades.csv").read_text() == "mine"
    assert (course_folder / "out/grades.new.csv").read_bytes() == original


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals.")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_a_stopped_run_leaves_no_process_and_resumes(tmp_path, how):
    files = {f"s{n}/war.py": f"{GOOD}# {n}" for n in range(12)}
    write(tmp_path, {"class.zip": zipped(files | {"s1a/war.py": "sum(iter(int, 1))"})})
    command = [sys.executable, "-m", "kata", "grade", "class.zip", "--out", "out"]
    variables = environment(TMPDIR=str(tmp_path))
    with subprocess.Popen(
        [*command, "--workers", "2"], cwd=tmp_path, env=variables
    ) as running:
        while len(list(tmp_path.glob("out/.kata/graded/[!.]*"))) < 5:
            assert running.poll() is None
            time.sleep(0.01)
        family = psutil.Process(running.pid).children(recursive=True)
        running.send_signal(getattr(signal, how))
    _, alive = psutil.wait_procs(family, timeout=3)
    assert family
    assert [history for history in alive if history.status() != "zombie"] == []
    fresh, unchanged = map(
        int, re.search(r"(\d+) graded, (\d+)", grade(tmp_path)).groups()
    )
    assert unchanged >= 5
    assert fresh + unchanged == len(rows_of(tmp_path / "out/grades.csv")) == 13


def test_junit_has_a_case_for_each_check_and_bug(tmp_path):
    write(tmp_path, {"war.py": GOOD, "war_test.py": FEW_TESTS})
    report = kata_json("check", "--no-mutmut", "--junit", "r.xml", cwd=tmp_path)
    suite = ElementTree.parse(tmp_path / "r.xml").find("testsuite")
    assert int(suite.get("tests")) == len(report["checks"]) + len(report["bugs"])
    assert int(suite.get("failures")) == len(report["bugs"]) - 1
    assert suite.get("errors") == "0"
    assert all(each.get("time") for each in [suite, *suite.iter("testcase")])
    assert all(each.text == each.get("message") for each in suite.iter("failure"))


@pytest.mark.slow
def test_under_tox_paths_are_the_callers(course_folder):
    elsewhere = write(course_folder / "elsewhere", {"x": ""})
    like_tox = (
        "import os, subprocess, sys; sys.exit(subprocess.call([sys.executable, '-m', 'kata', "
        f"'grade', 'class.zip', '--out', 'out'], cwd={str(elsewhere)!r}, "
        "env=dict(os.environ, KATA_UNDER_TOX='1')))"
    )
    write(course_folder, {"caller.py": like_tox})
    assert (
        run("caller", cwd=course_folder, PYTHONPATH=str(course_folder)).returncode == 0
    )
    assert len(scores(course_folder)) == 4


@pytest.mark.slow
def test_a_late_penalty_does_not_settle_a_review(course_folder):
    write(course_folder, {"out/adjustments.csv": "student,points\n12,-5"})
    grade(course_folder)
    assert scores(course_folder)["12"] == ("34", "review")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has such file names.")
def test_odd_bytes_cost_nobody_else_a_result(tmp_path):
    damaged = bytearray(zipped({"war.py": GOOD}))
    damaged[damaged.index(b"PK\1\2") + 8] |= 0x20
    files = {"jan\udce9_12_34_war.py": GOOD, "dick_11_33_work.zip": bytes(damaged)}
    write(tmp_path / "in", files | {".notes.part": "mine"})
    kata("grade", "in", "--out", ".", cwd=tmp_path)
    rows = [(row["student"], row["score"]) for row in rows_of(tmp_path / "grades.csv")]
    assert rows == [("dick", "0"), ("jan\u00e9", "60")]
    assert (tmp_path / "in" / ".notes.part").exists()


@pytest.mark.slow
def test_a_damaged_result_is_regraded(course_folder):
    grade(course_folder)
    remembered = (course_folder / "out/.kata/graded").iterdir()
    next(path for path in remembered if b'"report"' in path.read_bytes()).write_text(
        "{}"
    )
    assert "1 graded, 3 unchanged" in grade(course_folder)


@pytest.mark.slow
def test_a_changed_kata_regrades_everyone(course_folder, monkeypatch):
    def graded_afresh():
        return int(re.search(r"(\d+) graded", classes.grade(course_folder))[1])

    files = course.files_of_the_kata()
    assert [graded_afresh(), graded_afresh()] == [4, 0]
    files["kata/judge/scoring.py"] = course_folder / "sheet.csv"
    monkeypatch.setattr(course, "files_of_the_kata", lambda: files)
    assert graded_afresh() == 4


def test_a_feedback_page_has_three_pieces_of_advice_that_cost_nothing(term):
    code = FULL["war.py"].replace(".suit", ".s")
    code += "\ndef spare():\n    return '<b>' == True\n"
    code += "\ndef other():\n    return spare() == None\n"
    term.download("class.zip", {1: FULL | {"war.py": code}})
    assert term.grade()[1] == 100
    (page,) = term.folder.glob("out/feedback/*quill*/feedback.html")
    advice = (
        page.read_text("utf-8").partition("cost you no marks")[2].partition("</ul>")[0]
    )
    assert advice.count("<li>") == advice.count('<a href="#file1-') == 3
    assert "&lt;b&gt;" in advice

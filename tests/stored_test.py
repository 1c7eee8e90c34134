"""What a released kata stored still opens. The samples are never regenerated."""

import csv
import json
import shutil

import pytest

from kata.coach.memory import Memory
from kata.coach.workspace import Workspace
from kata.grading.results.folder import ResultsFolder
from kata.marking.marker import Marker
from tests.grading.classes import rows_of
from tests.support import REPOSITORY, flat, kata, kata_json, run, solution, write

pytestmark = pytest.mark.slow


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(REPOSITORY / "tests/stored/format_1", tmp_path / "stored")


def regrade(stored):
    arguments = ["class", "--out", "results", "--rubric", "rubric.toml"]
    return kata("grade", *arguments, cwd=stored).stdout


def keys_in(value, path=""):
    if isinstance(value, list):
        return {key for item in value for key in keys_in(item, path)}
    if isinstance(value, dict):
        return {path}.union(*(keys_in(v, f"{path}.{k}") for k, v in value.items()))
    return {path}


def test_a_workspace_keeps_its_place_history_and_rubric(stored):
    workspace = stored / "workspace"
    status = kata_json("status", cwd=workspace)
    assert [step["done"] for step in status["steps"][:3]] == [True, True, False]
    assert "step done" in kata("log", cwd=workspace).stdout
    assert kata_json("check", "--no-mutmut", cwd=workspace)["max_score"] == 50
    assert "switched off" in kata("solution", cwd=workspace, expect=2).stderr
    assert "2 of 9 steps done" in flat(run("pytest", cwd=workspace).stdout)


def test_a_workspace_gives_back_its_last_checked_file(stored):
    workspace = stored / "workspace"
    (workspace / "war.py").unlink()
    kata("start", "--no-watch", cwd=workspace)
    assert (workspace / "war.py").read_text("utf-8") == solution(2)


def test_a_results_folder_keeps_its_adjustments_and_hand_edits(stored):
    results = stored / "results"
    regrade(stored)
    with (results / "grades.csv").open(encoding="utf-8-sig") as file:
        dick, jane = csv.DictReader(file)
    assert float(dick["score"]) == pytest.approx(
        float(dick["code"]) + float(dick["tests"]) - 5, abs=0.011
    )
    assert (jane["score"], jane["status"]) == ("7", "adjusted")
    assert (results / "feedback/jane/feedback.html").read_text() == "Come and see me.\n"
    # The journal says that every other file is the kata's own to replace.
    assert [path.parent.name for path in results.rglob("*.new.*")] == ["jane"]


def test_result_json_keeps_every_key(stored):
    path = stored / "results/feedback/dick/result.json"
    before = json.loads(path.read_bytes())
    regrade(stored)
    after = json.loads(path.read_bytes())
    assert keys_in(before) <= keys_in(after)
    assert "text_says_of" in [check["id"] for check in after["checks"]]


def test_remembered_results_can_be_read(stored):
    folder = ResultsFolder(stored / "results")
    keys = [path.name for path in (stored / "results/.kata/graded").iterdir()]
    assert sorted(folder.remembered(key)["score"] for key in keys) == [0, 11.62]


@pytest.fixture
def marked(tmp_path):
    return shutil.copytree(REPOSITORY / "tests/stored/14e68fd", tmp_path / "stored")


def test_a_folder_with_no_record_of_its_run_opens_whole(marked):
    def cells():
        arguments = ["class", "--out", "results", "--gradebook", "imported.csv"]
        kata("grade", *arguments, cwd=marked)
        rows = rows_of(marked / "results/gradebook.csv")
        return {row["ID"]: row["Lab (8)"] for row in rows}

    shutil.copy(marked / "results/gradebook.csv", marked / "imported.csv")
    with (marked / "results/adjustments.csv").open("a") as adjustments:
        adjustments.write("11,-8.2\n")
    posted = cells()
    assert (posted["11"], posted["13"], posted.get("14")) == ("80", "80", None)
    assert rows_of(marked / "results/grades.csv")[1]["style"] == "5"
    assert "12" not in posted  # The sheet has that grade already.
    assert "files have changed" in (marked / "results/index.html").read_text("utf-8")
    assert "Neat" in (marked / "results/feedback/dick-11/feedback.html").read_text()


def test_a_folder_that_did_not_keep_its_private_checks_asks_for_them(stored):
    (stored / "rubric.toml").unlink()
    done = kata("grade", "class", "--out", "results", cwd=stored, expect=2)
    assert "--rubric" in done.stderr


def test_a_workspace_keeps_what_the_coach_remembers(marked):
    memory = Memory.of(Workspace(marked / "workspace"))
    assert not memory.is_lost
    assert memory.hints


@pytest.fixture
def released(tmp_path):
    return shutil.copytree(REPOSITORY / "tests/stored/f607751", tmp_path / "stored")


def imported_cells(folder, *flags, download="class"):
    arguments = [download, "--out", "results", "--gradebook", "imported.csv", *flags]
    kata("grade", *arguments, cwd=folder)
    rows = rows_of(folder / "results/gradebook.csv")
    return {row["ID"]: row["Lab (8)"] for row in rows if row["ID"] and row["Lab (8)"]}


def test_a_folder_keeps_its_column_its_cells_and_its_open_question(released):
    shutil.copy(released / "results/gradebook.csv", released / "imported.csv")
    with (released / "results/adjustments.csv").open("a") as adjustments:
        adjustments.write("11,-8\n")
    assert imported_cells(released) == {"11": "90", "13": "90"}
    assert rows_of(released / "results/grades.csv")[1]["score"] == "38.25"
    assert imported_cells(released, "--confirm", "14")["14"] == "30"
    assert "Neat" in (released / "results/feedback/adick-11/feedback.html").read_text()


def test_a_handout_keeps_its_steps_and_its_marks_by_hand(released):
    handout = released / "handout"
    assert len(kata_json("status", cwd=handout)["steps"]) == 2
    assert kata_json("check", "--no-mutmut", cwd=handout)["by_hand"] == {"style": 10}


def test_a_folder_that_kept_no_files_takes_late_work_once_it_has_them(released):
    shutil.copy(released / "sheet.csv", released / "imported.csv")
    write(released, {"late/csally_13_904_war.py": solution(2)})
    done = kata("grade", "late", "--out", "results", cwd=released, expect=2)
    assert "Grade the download that holds them once more" in done.stderr
    before = imported_cells(released)
    shutil.copy(released / "sheet.csv", released / "imported.csv")
    after = imported_cells(released, download="late")
    assert (after["11"], after["12"]) == (before["11"], before["12"])


def test_a_folder_with_no_record_is_not_tied_to_a_column_that_it_never_filled(marked):
    arguments = ["class", "--out", "results", "--gradebook", "sheet.csv", "--column"]
    assert "holds other grades" in kata("grade", *arguments, "Quiz", cwd=marked).stdout
    kata("grade", *arguments, "Lab", cwd=marked)
    assert rows_of(marked / "results/gradebook.csv")[-1]["Lab (8)"] == "88.2"


def test_a_result_with_a_maximum_of_0_is_passed_over(marked):
    path = marked / "results/feedback/jane-12/result.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"max_score": 0}))
    done = kata(
        "grade", "class", "--out", "results", "--gradebook", "sheet.csv", cwd=marked
    )
    assert "4 students" in done.stdout


def test_a_kept_record_that_lacks_a_key_is_damaged(released):
    kata("grade", "class", "--out", "results", cwd=released)
    path = released / "results/handed-in/bjane-12/attempts.json"
    record = json.loads(path.read_bytes())
    del record["attempts"][0]["late"]
    path.write_text(json.dumps(record))
    done = kata("grade", "class", "--out", "results", cwd=released, expect=2)
    assert "attempts.json is damaged" in done.stderr


@pytest.fixture
def decided(tmp_path):
    """Every kind of adjustment, two downloads, and a resubmission that waits."""
    return shutil.copytree(REPOSITORY / "tests/stored/e3889b4", tmp_path / "stored")


def test_a_folder_with_adjustments_gives_the_same_grades(decided):
    def final():
        rows = rows_of(decided / "results/grades.csv")
        return {r["id"]: r["score"] for r in rows if r["status"] == "adjusted"}

    before = final()
    assert imported_cells(decided) == {}
    assert final() == before
    assert len(before) == 7


def test_the_page_opens_a_released_folder_as_kata_grade_would(decided):
    def files():
        return {p: p.read_bytes() for p in decided.glob("results/**/*") if p.is_file()}

    before = files()
    grades = Marker(decided / "results", "sam").standing().summary.grades
    assert files() == before
    rows = rows_of(decided / "results/grades.csv")
    final = {r["id"]: float(r["score"]) for r in rows if r["status"] == "adjusted"}
    shown = {
        grade.student.id: grade.score for grade in grades if not grade.is_held_back
    }
    assert len(final.keys() & shown.keys()) > 3
    assert all(shown[id] == final[id] for id in final.keys() & shown.keys())

"""A term of deadlines: no slip of an instructor's puts a wrong grade in the import."""

import json
import shutil

import pytest

from kata.common.errors import KataError
from tests.grading.classes import decide, kata_here, rows_of
from tests.grading.term import (
    CLASS,
    FIRST,
    FULL,
    NO_TESTS,
    PEOPLE,
    TERM,
    on_every_platform,
    without,
)
from tests.support import model_work

pytestmark = pytest.mark.slow


@on_every_platform
def test_a_term_with_no_slips_is_asked_nothing(graded):
    term, asked = graded, [graded.is_asked]
    term.download("late.zip", {6: FULL}, time=2)
    assert term.grade(path="late.zip") == FIRST | {6: 100}
    asked.append(term.is_asked)
    term.download("second.zip", dict.fromkeys(PEOPLE, model_work(3)), time=4)
    second = term.grade(path="second.zip", out="out-2", name="deck", title="War 2")
    assert second == dict.fromkeys(PEOPLE, 100)
    asked.append(term.is_asked)
    term.enter("Cy Vell,,75,,Regrade request")
    assert term.grade() == FIRST | {3: 75, 6: 100}
    asked.append(term.is_asked)
    # The first run lists Flo, who had handed in nothing yet.
    assert asked == [True, False, False, False]


@on_every_platform
def test_the_next_deadline_cannot_go_into_the_first_ones_folder(graded):
    graded.download("second.zip", dict.fromkeys(PEOPLE, model_work(3)), time=2)
    with pytest.raises(
        KataError, match=r"is for cards \(steps 1 to 2\).*another --out"
    ):
        graded.grade(path="second.zip", name="deck")
    graded.grade(path="second.zip")
    assert graded.posted == {6: 100}
    graded.grade("--confirm", "download", path="second.zip")
    assert graded.posted == {3: 100, 4: 100}


@on_every_platform
def test_an_older_download_brings_nothing_back(graded):
    graded.download("newer.zip", CLASS | {4: FULL}, time=2)
    graded.grade(path="newer.zip")
    assert graded.grade("--confirm", "Di Orm", path="newer.zip")[4] == 100
    assert graded.grade()[4] == 100
    assert "Orm" not in graded.to_do
    graded.download("partly.zip", {4: NO_TESTS})
    graded.grade(path="partly.zip")
    assert graded.live["War 1"][4] == 100
    (first,) = graded.folder.glob("out/handed-in/*orm*/1.zip")
    graded.enter(f"Di Orm,,,{first}")
    assert graded.grade(path="partly.zip")[4] == 60


@on_every_platform
def test_an_older_download_that_was_never_graded_lowers_no_grade(term):
    term.download("newer.zip", CLASS | {4: FULL}, time=2)
    term.download("class.zip", CLASS | {4: FULL | {"war.py": FULL["war.py"][:-60]}})
    assert term.grade(path="newer.zip")[4] == 100
    assert [term.grade().get(4), term.grade().get(4)] == [None, None]
    assert term.is_asked


@on_every_platform
def test_late_work_alone_changes_nobody_elses_grade(graded):
    graded.enter(decide("Cy Vell", "accept"))
    graded.grade()
    graded.download("late.zip", {6: FULL}, time=2)
    assert graded.grade("--confirm", "all", path="late.zip") == FIRST | {6: 100}
    assert len(graded.scores()) == 6


def test_work_sent_by_mail_is_the_same_students(graded):
    graded.write({f"mail/Di Orm/{name}": text for name, text in FULL.items()})
    assert graded.grade(path="mail") == without(4)
    assert graded.grade("--confirm", "104", path="mail") == FIRST | {4: 100}
    assert graded.grade() == FIRST | {4: 100}
    assert len(graded.scores()) == 5


def test_work_that_could_not_be_read_is_kept_as_it_was(term):
    works = CLASS | {4: {"war_test.py": FULL["war_test.py"]}, 5: {"a.zip": "damaged"}}
    term.download("class.zip", works)
    term.grade()
    before = rows_of(term.folder / "out/grades.csv")
    term.download("late.zip", {1: FULL})
    term.grade(path="late.zip")
    assert rows_of(term.folder / "out/grades.csv") == before
    term.write({"out/war.py": FULL["war.py"]})
    term.enter("104,,,war.py")
    assert term.grade(path="late.zip")[4] == 100


def test_a_student_whose_files_are_lost_gets_no_zero_from_confirming_all(graded):
    graded.enter(decide(103, "accept"))
    graded.grade()
    for name in ("feedback", "handed-in"):
        shutil.rmtree(graded.folder / "out" / name)
    graded.download("late.zip", {6: FULL})
    for flags in ([], ["--confirm", "all"]):
        assert graded.grade(*flags, path="late.zip") == {6: 100}
    assert graded.grade() == FIRST | {6: 100}


@pytest.mark.parametrize(
    ("rubric", "work", "said"),
    [
        ("last_step = 13", 9, "Nobody has begun step 10"),
        ("last_step = 17\nskip_part = 2", 9, "Nobody has begun step 14"),
        (None, 6, "Nobody has begun step 7"),
        (None, 13, "There is no rubric, and most of the work goes past step 9"),
    ],
)
def test_work_that_does_not_fit_the_steps_fills_no_cell(term, rubric, work, said):
    (term.folder / "rubric.toml").unlink()
    term.write({"rubric.toml": rubric} if rubric else {})
    term.download("class.zip", dict.fromkeys(CLASS, model_work(work, tests=False)))
    for flags in (["--column", "War 1"], ["--confirm", "all"]):
        assert term.grade(*flags, name=None) == {}
        assert said in term.said
    term.write({"rubric.toml": f"last_step = {work}"})
    assert term.grade(name=None) == dict.fromkeys(CLASS, 60)


def test_the_steps_are_confirmed_once(term):
    term.write({"rubric.toml": "last_step = 3"})
    assert term.grade("--column", "War 1", name=None) == {}
    assert len(term.grade("--confirm", "steps", name=None)) == 5
    assert len(term.grade(name=None)) == 5


def test_an_edited_rubric_is_used(graded):
    graded.write({"rubric.toml": TERM + "[weights]\ncode = 80\ntests = 20"})
    assert 3 not in graded.grade()
    assert "weights.code 60 to 80" in graded.said
    assert graded.grade("--confirm", "all")[3] == 80


def test_two_rubrics_that_differ_are_a_question(term):
    term.write({"old.toml": TERM + "[weights]\ncode = 80\ntests = 20"})
    assert term.grade("--rubric", "old.toml")[3] == 80
    with pytest.raises(KataError, match="Name one with --rubric"):
        term.grade()


@pytest.mark.parametrize("now", [None, "[milestones.cards]\nlast_step = 3"])
def test_a_folder_can_be_regraded_when_its_rubric_is_gone_or_has_moved_on(graded, now):
    (graded.folder / "rubric.toml").unlink()
    graded.write({"rubric.toml": now} if now else {})
    with pytest.raises(KataError, match=r"--rubric \S+last-rubric") as refusal:
        graded.grade()
    assert graded.grade("--rubric", str(refusal.value).split()[-1]) == FIRST


def test_a_rubric_beside_an_answer_is_not_passed_over(term):
    term.write({"war.py": FULL["war.py"]})
    with pytest.raises(KataError, match=r"add --rubric rubric\.toml"):
        term.grade()
    assert term.grade("--rubric", "rubric.toml") == term.grade() == FIRST


@pytest.mark.parametrize("term", ["Canvas", "Blackboard", "Brightspace"], indirect=True)
def test_a_column_is_never_chosen_for_being_the_only_one(term):
    term.live = {"Quiz 3": {}}
    term.write({"rubric.toml": "last_step = 2"})
    with pytest.raises(KataError, match="--column: Quiz 3"):
        term.grade(name=None, title="Quiz 3")
    term.live = {"War 1": {}}
    term.write({"rubric.toml": TERM.replace("column", "# column")})
    with pytest.raises(KataError, match="--column: War 1"):
        term.grade()
    term.live = {"War 10": {}}
    with pytest.raises(KataError, match="--column: War 10"):
        term.grade("--column", "War 1", title="War 10")


def test_a_folders_column_is_fixed(graded):
    with pytest.raises(KataError, match=r'"War 1 \(70\)".*another --out'):
        graded.grade("--column", "War 2")
    graded.write(
        {"rubric.toml": TERM.replace("War 2", "War 3").replace("War 1", "War 2")}
    )
    with pytest.raises(KataError, match="another --out"):
        graded.grade()


def test_a_column_that_is_renamed_is_still_ours(graded):
    graded.live = {"Cards": graded.live["War 1"]}
    graded.enter("101,-5")
    assert graded.grade(title="Cards")[1] == 95


@on_every_platform
def test_a_new_folder_fills_nothing_in_a_column_of_other_grades(term):
    term.live["War 1"] = {1: 7, 2: 8, 3: 9}
    assert term.grade() == {}
    assert term.grade("--confirm", "column") == {4: 60, 5: 100}


@pytest.mark.parametrize(
    "name", ["adjustments-sam.csv", "Copy of Adjustments.CSV", "sam.csv", "sam.csv.txt"]
)
def test_every_file_of_adjustments_is_read(graded, name):
    graded.enter("101,,0,,Copied", name)
    assert graded.grade()[1] == 0


def test_a_workbook_of_entries_is_not_passed_over(graded):
    graded.write({"out/adjustments.xlsx": b"PK\3\4", "out/~$marks.xlsx": ""})
    with pytest.raises(KataError, match=r"adjustments\.xlsx is a workbook"):
        graded.grade()


@pytest.mark.parametrize(
    "rows",
    [
        '102,-10%,,,One day late\n"Tarn, Bo",-10%,,,One day late',
        "102,-5,,,Late\n102,-5,,,late again",
        "102,-0.1",
        "102,,0.9",
        "102,-5,,,,101\n101,-5,,,",
    ],
)
def test_an_entry_that_may_mean_two_things_is_a_question(graded, rows):
    graded.enter(rows)
    assert 2 not in graded.grade()
    assert graded.is_asked
    assert "adjustments.csv, row 2" in graded.said


@on_every_platform
def test_a_number_says_what_it_is_out_of_when_the_column_has_another_maximum(term):
    term.most = 20
    term.enter("Cy Vell,,17\nBo Tarn,-2\nDi Orm,,85\nEli Fenn,-10%")
    assert term.grade() == {1: 20, 4: 17, 5: 18}
    assert "writing 17 of 100 gives 3.4 of 20" in term.said
    assert "writing 17 of 20 gives 17 of 20" in term.said
    term.enter("Cy Vell,,17 of 20\nBo Tarn,-2 of 100\nAna Quill,-0.5 of 20\nDi Orm,,85")
    assert term.grade() == {1: 19.5, 2: 19.6, 3: 17, 4: 17, 5: 20}


def test_a_row_that_fits_nobody_holds_every_cell(graded):
    graded.enter("Bo Tran,-10%")
    assert graded.grade() == {}
    assert '"Bo Tran" fits nobody' in graded.said


def test_rows_that_vanish_with_their_file_are_asked_about(graded):
    graded.enter("102,-10")
    graded.grade()
    graded.write({"out/adjustments.csv": ""})
    with pytest.raises(KataError, match="is empty"):
        graded.grade()
    (graded.folder / "out/adjustments.csv").unlink()
    assert graded.grade() == graded.grade() == without(2)
    graded.enter("102,-10", "adjustments-restored.csv")
    assert graded.grade()[2] == 90


def test_one_markers_file_saved_over_anothers_is_asked_about(graded):
    graded.enter("101,-10\n102,-10")
    graded.grade()
    graded.enter("103,-10")
    assert graded.grade() == {3: 50, 4: 60, 5: 100}
    assert graded.grade("--confirm", "all") == FIRST | {3: 50}


@pytest.mark.parametrize("lost", ["adjusted.json", ""])
def test_entries_whose_files_are_unknown_are_asked_about(graded, lost):
    graded.enter("104,,40")
    graded.grade()
    graded.download("class.zip", CLASS | {4: FULL}, time=2)
    assert 4 not in graded.grade()
    path = graded.folder / "out/.kata" / lost
    path.unlink() if lost else shutil.rmtree(path)
    assert [4 in graded.grade(), 4 in graded.grade()] == [False, False]
    assert graded.grade("--confirm", "104")[4] == 40


def test_a_question_can_be_settled_after_the_records_are_lost(graded):
    shutil.rmtree(graded.folder / "out/.kata")
    graded.enter("104,-5")
    graded.download("class.zip", CLASS | {4: FULL}, time=2)
    graded.live["War 1"] = {}
    assert 4 not in graded.grade()
    assert graded.grade("--confirm", "all")[4] == 95


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda record: record["run"].update(cells=None), "run.json is damaged"),
        (lambda record: record["run"].update(cells={"a": 1}), "run.json is damaged"),
        (lambda record: record["run"].update(column=3), "run.json is damaged"),
        (lambda record: record.update(format=3), "made by a newer version"),
        (
            lambda record: record["run"].update(kata_version="10.0", rubric={"new": 1}),
            "made by a newer version",
        ),
    ],
)
def test_a_record_that_cannot_be_read_is_named(graded, change, cause):
    record = json.loads((graded.folder / "out/.kata/run.json").read_bytes())
    change(record)
    graded.write({"out/.kata/run.json": json.dumps(record)})
    with pytest.raises(KataError, match=cause):
        graded.grade()


def test_marks_of_another_deadline_are_a_question(term):
    term.write({"rubric.toml": TERM + "[by_hand]\nstyle = 100"})
    term.grade()
    marks = (
        (term.folder / "out/marks.csv")
        .read_text("utf-8")
        .replace("cards,,", "cards,80,")
    )
    term.write({"out/marks.csv": marks, "out-2/marks-sam.csv": marks})
    assert term.grade()[1] == 90
    term.download("second.zip", dict.fromkeys(CLASS, model_work(3)))
    assert term.grade(path="second.zip", out="out-2", name="deck", title="War 2") == {}
    assert "is for the milestone cards" in term.said


def test_a_supplied_file_that_is_missing_waits_and_costs_no_other_marks(term):
    term.write({"rubric.toml": "last_step = 14\nskip_part = 2"})
    term.download("class.zip", {1: model_work(9)})
    assert term.grade("--column", "War 1", name=None) == {}
    (row,) = rows_of(term.folder / "out/grades.csv")
    assert row["status"] == "could not run"
    assert "league.py is missing" in row["attention"]
    assert float(row["score"]) > 80


def test_all_that_a_person_reads_has_the_sheets_names_and_the_steps(graded):
    out = graded.folder / "out"
    names = ["index.html", "grades.csv", "feedback/vell-cy-103/feedback.html"]
    for text in [(out / name).read_text("utf-8") for name in names]:
        assert "Vell, Cy" in text
        assert "cards (steps 1 to 2)" in text
    assert "cards (steps 1 to 2)" in graded.said
    assert list(graded.scores()) == sorted(PEOPLE[key] for key in CLASS)
    result = json.loads((out / "feedback/vell-cy-103/result.json").read_bytes())
    assert result["student"] == "Vell, Cy"


def test_a_cell_that_is_right_already_is_not_posted_again(graded):
    graded.enter("Cy Vell,,75,,Regrade request")
    graded.grade()
    assert graded.posted == {3: 75}


@pytest.mark.parametrize(
    ("row", "answer", "score"),
    [
        ("Cy Vell,,+3,,Regrade", "Cy Vell,3,,,Regrade", 63),
        ("Cy Vell,10,,,,,late", "Cy Vell,-10,,,,,late", 50),
        ("Cy Vell,,,,,,late", "Cy Vell,-10,,,,,late", 50),
        ("Cy Vell,-10,,,,,excuse", "Cy Vell,-10,,,,,late", 50),
        ("Cy Vell,0,,,Copied", "Cy Vell,,0,,Copied", 0),
    ],
)
def test_a_number_that_may_be_in_the_wrong_place_is_asked_about(
    graded, row, answer, score
):
    graded.enter(row)
    graded.grade()
    assert (graded.posted, graded.is_asked) == ({}, True)
    graded.enter(answer)
    graded.grade()
    assert graded.posted == {3: score}


@pytest.mark.parametrize("term", ["Moodle"], indirect=True)
def test_the_next_deadline_under_the_last_ones_name_is_asked_about(graded):
    graded.download("second.zip", dict.fromkeys(CLASS, model_work(3)), time=2)
    second = {"path": "second.zip", "out": "out-2", "title": "War 2"}
    assert graded.grade(**second) == {}
    assert "out is for cards too" in graded.said
    assert graded.grade(**second, name="deck") == dict.fromkeys(CLASS, 100)


@pytest.mark.parametrize("term", ["Moodle"], indirect=True)
def test_another_assignments_worksheet_is_named_as_the_likely_cause(term):
    term.export("War 1")
    sheet = term.folder / "sheet.csv"
    sheet.write_text(
        sheet.read_text("utf-8").replace("Participant 10", "Participant 20")
    )
    flags = ["--out", "out", "--gradebook", "sheet.csv", "--milestone", "cards"]
    said = kata_here("grade", "class.zip", *flags)
    assert "No row of the sheet fits anyone" in said
    assert "same_as" not in said
    assert "no submission" not in said

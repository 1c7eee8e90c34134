"""An instructor answers in words, and a posted grade changes only on their word."""

import os
import platform
import re
import shutil
import time
import zipfile
from types import SimpleNamespace

import pytest

from kata import course
from kata.common.errors import KataError
from kata.grading import batch
from kata.grading.gradebook import export
from tests.grading.classes import GOOD, HEADER, decide, grade, kata_here, rows_of
from tests.grading.term import (
    CLASS,
    FIRST,
    FULL,
    NO_TESTS,
    PEOPLE,
    TERM,
    on_every_platform,
    person,
    without,
)
from tests.support import WAR, model_work, submission_of, write, zipped

pytestmark = pytest.mark.slow
BROKEN = {"war.py": "class Card\n"}
HEAVIER_CODE = TERM + "[weights]\ncode = 80\ntests = 20"
DAY = 24 * 60 * 60


def statuses(term):
    rows = rows_of(term.folder / "out/grades.csv")
    return {
        key: r["status"]
        for r in rows
        for key in PEOPLE
        if person(key)["last"] in r["student"]
    }


def resubmit(term, work, key=4, time=2, **options):
    term.download("again.zip", {key: work}, time=time, **options)
    term.grade(path="again.zip")


# A decision is a word.


@pytest.mark.parametrize(
    "row",
    [
        "104,0,,,lateness excused",
        "104,0,,,Lateness excused",
        decide(104, "Excuse", reason="Accepted"),
        decide(104, "late", "-10%"),
        "106,,,,,104\n" + decide(106, "excuse"),
    ],
)
def test_an_answer_about_lateness_releases_no_score(term, row):
    term.download("class.zip", CLASS | {4: BROKEN}, late=[4])
    term.grade()
    term.enter(row)
    assert term.grade() == without(4)
    assert "Could not run" in term.to_do


@pytest.mark.parametrize("row", ["104,'+5", "104,-20,,,Copied and late", "104,,70"])
def test_only_its_own_words_answer_lateness(term, row):
    term.download("class.zip", CLASS, late=[4])
    term.enter(row)
    term.grade()
    assert "Orm, Di (104): Handed in late." in term.to_do


def test_an_extension_can_be_given_before_the_work_comes(graded):
    graded.enter(decide(106, "excuse"))
    graded.grade()
    resubmit(graded, FULL, key=6, late=[6])
    assert (graded.posted, graded.is_asked) == ({6: 100}, False)


def test_a_mailed_fix_is_as_late_as_the_work(graded):
    resubmit(graded, NO_TESTS, key=6, late=[6])
    graded.write({f"mail/Flo Reed/{name}": text for name, text in FULL.items()})
    graded.grade(path="mail")
    assert "Handed in late" in graded.to_do


def test_each_answer_says_what_it_would_post(graded):
    graded.most = 20
    graded.live["War 1"] = {}
    graded.grade()
    resubmit(graded, FULL, late=[4])
    for said in [
        "Their grade is held back.",
        "`accept` posts 20 of 20",
        "`--confirm 104` posts 20 of 20",
        "`keep` leaves 12 of 20",
        "`late` with -10% gives 18 of 20, once all else is answered",
    ]:
        assert said in graded.to_do
    graded.enter(decide(104, "accept") + decide(104, "late", "-10%"))
    graded.grade()
    assert graded.posted == {4: 18}


@pytest.mark.parametrize(
    "header", ["student,decision,points", "student;points;decision"]
)
def test_a_row_to_paste_fits_the_instructors_own_columns(term, header):
    term.download("class.zip", CLASS | {4: {"war.py": "class Card: pass"}})
    term.write({"out/adjustments.csv": header + "\n"})
    term.grade()
    page = (term.folder / "out/index.html").read_text("utf-8")
    (row,) = [r for r in re.findall(r'class="row">(.*?)<', page) if r.startswith("104")]
    term.write({"out/adjustments.csv": f"{header}\n{row}"})
    assert term.grade()[4] == 0


# An answer is to the questions that were open.


def test_a_dismissed_flag_accepts_no_later_failure(tmp_path, monkeypatch):
    def grade(*flags):
        held = "".join(row["War (8)"] for row in posted())
        write(tmp_path, {"sheet.csv": f"Student,ID,War (8)\nDick,11,{live or held}\n"})
        return kata_here(
            "grade", "class", "--out", "out", "--gradebook", "sheet.csv", *flags
        )

    def posted():
        path = tmp_path / "out/gradebook.csv"
        return rows_of(path) if path.exists() else []

    monkeypatch.chdir(tmp_path)
    live = ""
    write(tmp_path, {"class/dick_11_1_war.py": WAR})
    assert "much like" in grade()
    live = "60"
    write(tmp_path, {"out/adjustments.csv": HEADER + decide(11, "accept")})
    assert "to do" not in grade()
    # As on a Python that is too old for their code.
    monkeypatch.setattr(platform, "python_version", lambda: "3.9.1")
    monkeypatch.setattr(batch, "submission_of", lambda _: submission_of(BROKEN))
    for flags in ([], ["--confirm", "all"], ["--confirm", "11"]):
        said = grade(*flags)
        assert posted() == []
        assert "was entered before this was asked" in said
    write(tmp_path, {"out/adjustments.csv": HEADER + decide(11, "accept") * 2})
    grade()
    assert [row["War (8)"] for row in posted()] == ["0"]


def test_a_score_settles_no_flag_that_comes_later(tmp_path):
    grade(tmp_path, {"dick_11_1_war.py": GOOD})
    grade(tmp_path, adjustments="11,,70")
    said = grade(tmp_path, {"jane_12_2_war.py": GOOD})
    assert "dick (11): Game: much like that of jane (12)" in said


def test_nothing_can_be_accepted_or_confirmed_before_it_is_asked(graded):
    graded.enter(decide(104, "accept"))
    graded.download("again.zip", {4: FULL}, time=2)
    assert graded.grade("--confirm", "all", path="again.zip") == without(4)


def test_a_copy_of_a_sheet_is_no_new_answer(graded):
    resubmit(graded, BROKEN)
    graded.enter(decide(104, "accept"))
    assert graded.grade()[4] == 0
    resubmit(graded, FULL, time=3)
    graded.enter(decide(104, "accept"), "adjustments - Copy.csv")
    assert 4 not in graded.grade()


@pytest.mark.parametrize(
    "rows",
    [
        decide(104, "late", "-10%") + decide(104, "excuse"),
        decide(104, "late", "-20%") + decide(104, "late", "-10%"),
        decide(104, "accept") + decide(104, "keep"),
    ],
)
def test_rows_that_contradict_each_other_are_a_question(graded, rows):
    resubmit(graded, FULL, late=[4])
    graded.enter(rows)
    assert 4 not in graded.grade("--confirm", "all")
    assert "row 2 and" in graded.to_do


@pytest.mark.parametrize("rows_left", ["", "102,-20%", "102,,80"])
def test_two_sheets_that_differ_are_both_named(graded, rows_left):
    graded.enter("102,-20%")
    graded.grade()
    graded.enter("102,-20%" if rows_left != "102,-20%" else "102,-10%", "copy.csv")
    graded.enter(rows_left)
    assert 2 not in graded.grade("--confirm", "all")
    assert "adjustments.csv" in graded.to_do
    assert "copy.csv" in graded.to_do
    (graded.folder / "out/copy.csv").unlink()
    assert graded.grade()[2] == (80 if rows_left else 100)


def test_two_markers_rows_can_both_be_meant(graded):
    graded.enter("102,-20")
    graded.enter("102,-5", "sam.csv")
    graded.grade()
    assert graded.grade("--confirm", "102")[2] == graded.grade()[2] == 75


def test_a_sheet_that_is_not_utf_8_is_named(graded):
    graded.write(
        {
            "out/adjustments.csv": "student,points,reason\n102,-5,b\u0142\u0119dy".encode(
                "cp1250"
            )
        }
    )
    graded.grade()
    assert "adjustments.csv is not saved as UTF-8" in graded.to_do


# A grade that the gradebook holds changes only on a person's word.


@on_every_platform
@pytest.mark.parametrize("word", ["accept", "keep"])
def test_new_files_wait_for_a_word(graded, word):
    resubmit(graded, FULL)
    assert (graded.posted, statuses(graded)[4]) == ({}, "review")
    graded.enter(decide("Di Orm", word))
    for _ in range(2):
        assert graded.grade(path="again.zip")[4] == {"accept": 100, "keep": 60}[word]
        assert "Orm" not in graded.to_do
    resubmit(graded, BROKEN, time=3)
    assert (graded.posted, statuses(graded)[4]) == ({}, "could not run")


def test_a_word_can_be_taken_back_before_the_import(graded):
    resubmit(graded, FULL)
    for rows, posted in [
        (decide(104, "accept"), {4: 100}),
        ("", {}),
        (decide(104, "keep"), {4: 60}),
    ]:
        graded.enter(rows)
        graded.grade(exports=False, imports=False)
        assert graded.posted == posted


@pytest.mark.parametrize("cause", ["rubric", "Python", "kata"])
def test_a_change_for_everyone_shows_both_grades(graded, cause, monkeypatch):
    graded.enter(decide(106, "drop"))
    files = course.files_of_the_kata() | {"new": graded.folder / "rubric.toml"}
    if cause == "rubric":
        graded.write({"rubric.toml": HEAVIER_CODE})
    else:
        monkeypatch.setattr(batch, "submission_of", lambda _: submission_of(NO_TESTS))
    if cause == "Python":
        monkeypatch.setattr(platform, "python_version", lambda: "3.99.0")
    if cause == "kata":
        monkeypatch.setattr(course, "files_of_the_kata", lambda: files)
    graded.grade()
    new, old = (80, 60) if cause == "rubric" else (60, 100)
    assert graded.posted == {}
    assert f"{cause} has changed" in graded.to_do
    assert f"posts {new}; `keep` leaves {old}" in graded.to_do
    graded.grade("--confirm", "all")
    assert set(graded.posted.values()) == {new}


def test_a_kept_grade_is_asked_about_again_when_more_is_entered(graded):
    graded.write({"rubric.toml": HEAVIER_CODE})
    graded.grade()
    graded.enter(decide(104, "keep"))
    assert graded.grade("--confirm", "all") == graded.grade() == FIRST | {3: 80}
    page = (graded.folder / "out/feedback/orm-di-104/feedback.html").read_text("utf-8")
    assert "Your earlier grade stays" in page
    graded.enter(decide(104, "keep") + "104,-5")
    assert 4 not in graded.grade()


def test_a_penalty_does_not_take_new_files_along(graded):
    graded.enter("104,-5")
    resubmit(graded, FULL)
    graded.enter("104,-6")
    graded.grade()
    assert graded.posted == {}


@on_every_platform
def test_a_grade_that_was_put_back_by_hand_stays(graded):
    graded.enter("Bo Tarn,-50%")
    graded.grade()
    graded.live["War 1"][2] = 100
    for flags in ([], ["--confirm", "all"]):
        graded.grade(*flags)
        assert graded.posted == {}
        assert "It has 100, and the kata gives 50" in graded.to_do
    graded.enter("Bo Tarn,-50%\n" + decide("Bo Tarn", "keep"))
    graded.grade("--replace")
    assert (graded.posted, "Tarn" in graded.to_do) == ({}, False)


def test_an_import_that_was_forgotten_can_be_made_after_all(graded):
    graded.enter("102,-50%")
    graded.grade(imports=False)
    assert 2 not in graded.grade()
    assert graded.grade("--confirm", "102")[2] == 50


@pytest.mark.parametrize(
    ("word", "cell"), [("accept", 0), ("keep", 100), ("drop", 100)]
)
def test_a_grade_with_no_work_behind_it_is_a_question(graded, word, cell):
    graded.enter("106,,,,,101")
    assert graded.grade()[6] == 100
    graded.enter("")
    graded.grade()
    assert "Reed, Flo (106): In the gradebook, but with no submission" in graded.to_do
    graded.enter(decide(106, word))
    graded.grade()
    assert (graded.live["War 1"][6], graded.is_asked) == (cell, False)


def test_a_dropped_student_who_hands_in_is_asked_about(graded):
    graded.enter(decide(106, "drop"))
    graded.grade()
    resubmit(graded, FULL, key=6)
    assert graded.posted == {}
    assert "Is it still meant? `drop`" in graded.to_do


def test_gradescopes_latest_submission_counts_though_it_was_seen_before(term):
    term.platform, empty = "Gradescope", FULL | {"war_test.py": "def test_a(): pass"}
    for day, work in enumerate([empty, FULL, empty], start=1):
        term.download("class.zip", {4: work}, time=day)
        term.grade(imports=False)
    assert term.posted == {4: 60}


# An import is made from a fresh export.


@on_every_platform
def test_the_loop_before_an_import_asks_nothing(term):
    term.enter(decide("Flo Reed", "drop"))
    term.grade(imports=False)
    term.enter(decide("Flo Reed", "drop") + "Bo Tarn,-5")
    term.grade(exports=False)
    assert (term.posted, term.is_asked) == (FIRST | {2: 95}, False)


def test_a_penalty_that_is_withdrawn_is_sent_again(graded):
    graded.enter("102,-50%")
    graded.grade()
    graded.enter("")
    graded.grade(exports=False)
    assert graded.posted == {2: 100}


@on_every_platform
@pytest.mark.parametrize("change", ["download", "rubric", "day", "older sheet"])
def test_a_sheet_that_may_be_from_before_an_import_gives_none(
    graded, change, monkeypatch
):
    graded.live["War 1"][2] = 80
    now = time.time()
    if change == "download":
        graded.download("class.zip", {6: FULL}, time=2)
    if change == "rubric":
        graded.write({"rubric.toml": HEAVIER_CODE})
    if change == "day":
        monkeypatch.setattr(
            export, "time", SimpleNamespace(**vars(time) | {"time": lambda: now + DAY})
        )
    if change == "older sheet":
        os.utime(graded.folder / "sheet.csv", (now - 60, now - 60))
    for _ in range(2):
        graded.grade(exports=False)
        assert graded.posted == {}
        assert "Export it again" in graded.to_do


def test_with_no_change_there_is_nothing_to_import(graded):
    graded.grade()
    assert "Nothing to import" in graded.said
    assert "Gradebook to import" not in graded.said


# Nothing that was handed in is lost.


@on_every_platform
def test_the_feedback_can_be_sent_away(graded):
    resubmit(graded, FULL, key=6)
    shutil.move(graded.folder / "out/feedback", graded.folder / "sent")
    assert {path.name for path in graded.folder.glob("sent/*/*")} == {
        "feedback.html",
        "result.json",
    }
    assert graded.grade() == FIRST | {6: 100}
    assert graded.posted == {}


def test_every_attempt_is_kept_whole(graded):
    resubmit(graded, FULL | {"notes.md": "Mine"})
    first, second = map(
        zipfile.ZipFile, sorted(graded.folder.glob("out/handed-in/orm*/*.zip"))
    )
    assert first.read("war.py").decode() == NO_TESTS["war.py"]
    assert second.read("notes.md") == b"Mine"


def test_a_folder_that_lost_its_records_has_one_way_on(graded):
    graded.enter("102,-5")
    graded.grade()
    shutil.rmtree(graded.folder / "out/.kata")
    resubmit(graded, FULL)
    assert ".kata was lost" in graded.said
    assert (graded.posted, list(graded.folder.rglob("*.new.*"))) == ({}, [])
    assert graded.grade("--confirm", "all") == FIRST | {2: 95, 4: 100}
    assert (graded.folder / "out/outdated/grades.csv").exists()


# Questions about the class.


def test_next_terms_class_does_not_join_this_one(tmp_path):
    def download(first):
        return {f"s{n}_{n}_9{n}_war.py": "" for n in range(first, first + 5)}

    grade(tmp_path, download(100))
    with pytest.raises(KataError, match="5 students who are new"):
        grade(tmp_path, download(200))
    assert "10 students" in grade(tmp_path, flags=["--confirm", "download"])


@pytest.mark.parametrize("ahead", [[5], [2, 3, 4, 5]])
def test_the_first_deadlines_download_is_not_graded_as_the_second(term, ahead):
    term.download("class.zip", CLASS | dict.fromkeys(ahead, model_work(3)))
    term.grade()
    assert term.grade(out="out-2", name="deck", title="War 2") == {}
    assert "Put" in term.to_do
    assert "download" in term.to_do


@pytest.fixture
def variant(term):
    private = (
        "from kata.author import *\n@check('Card.get_value')\ndef mine(war):\n"
        "    expect(war.Card(2, 'Clubs').get_value() == 3, 'Not 3.')\n"
    )
    term.write({"p.py": private, "rubric.toml": "private_checks = ['p.py']\n" + TERM})
    return term


def test_a_private_check_that_nobody_passes_is_a_question(variant):
    assert variant.grade() == {}
    assert "Nobody passes your private check mine" in variant.to_do
    assert len(variant.grade("--confirm", "rubric")) == len(variant.grade()) == 5


def test_a_handouts_rubric_does_not_pass_over_the_private_checks(variant):
    kata_here("export", "handout", "h", "--install-from", "https://example.org/k.zip")
    assert variant.grade("--rubric", "h/rubric.toml") == {}
    assert "lacks the private checks" in variant.to_do


@pytest.mark.parametrize(
    ("term", "row"),
    [("Brightspace", "Cy Vell,10"), ("Canvas", "Cy Vell,85")],
    indirect=["term"],
)
def test_points_with_no_sign_may_be_a_penalty_or_a_score(graded, row):
    graded.enter(row)
    graded.grade()
    assert graded.posted == {}
    assert "a penalty, a bonus or their score" in graded.to_do


def test_the_last_deadlines_adjustments_are_not_taken_for_this_ones(graded):
    graded.enter("102,,70")
    graded.grade()
    graded.write({"out-2/adjustments.csv": HEADER + "102,,70\n103,-5"})
    graded.download("second.zip", dict.fromkeys(CLASS, model_work(3)), time=2)
    second = {"path": "second.zip", "out": "out-2", "name": "deck", "title": "War 2"}
    assert graded.grade(**second) == {}
    assert "every adjustment of out" in graded.to_do
    assert graded.grade("--confirm", "adjustments", **second)[2] == 70


def test_a_posted_grade_does_not_fall_because_a_row_has_vanished(graded):
    graded.enter("104,,90")
    graded.grade()
    graded.enter("102,-5")
    graded.grade()
    assert graded.posted == {2: 95}
    assert "has been deleted" in graded.to_do


@pytest.mark.parametrize("imports", [True, False])
def test_a_partner_whose_work_is_worse_is_asked_about(term, imports):
    term.grade(imports=imports)
    term.enter("101,,,,,104")
    assert 1 not in term.grade()
    assert "the wrong way round" in term.to_do


def test_deleting_a_row_that_was_asked_about_is_answer_enough(graded):
    graded.enter("104,,40")
    graded.grade()
    resubmit(graded, FULL)
    assert "deleting the adjustment gives 100" in graded.to_do
    graded.enter("")
    assert graded.grade(imports=False)[4] == graded.grade(exports=False)[4] == 100


def test_a_mended_copy_that_no_row_names_is_pointed_out(term):
    term.download("class.zip", CLASS | {4: BROKEN})
    term.grade()
    (copy,) = term.folder.glob("out/mended/*/war.py")
    assert f"Or mend mended/{copy.parent.name}/war.py" in term.to_do
    copy.write_text(FULL["war.py"], "utf-8")
    term.grade()
    assert "but no row names it" in term.to_do


def test_someone_with_a_grade_and_no_work_is_listed(term):
    term.live["War 1"][6] = 50
    term.grade()
    assert "No submission, and the sheet's grade stays: Reed, Flo" in term.said


def test_one_mended_file_for_two_students_is_asked_about(term):
    term.download("class.zip", CLASS | {3: BROKEN, 4: BROKEN})
    term.grade()
    term.write({"out/fixed/war.py": FULL["war.py"]})
    term.enter("103,,,fixed/war.py\n104,,,fixed/war.py")
    assert not {3, 4} & term.grade().keys()
    assert "fixed/war.py is named for 2 students" in term.to_do
    assert {3, 4} <= term.grade("--confirm", "all").keys()


def test_a_decimal_comma_that_split_a_penalty_is_asked_about(graded):
    graded.enter("102,-2,5")
    graded.grade()
    assert graded.posted == {}
    assert "writing -2.5 gives 97.5" in graded.to_do


def test_a_decimal_comma_that_split_a_mark_is_asked_about(term):
    term.write({"rubric.toml": "last_step = 2\n[by_hand]\nstyle = 20\n"})
    term.write({"out/marks.csv": "student,style,comment\n101,12,5\n102,12,Good"})
    assert list(term.grade("--column", "War 1", name="")) == [2]
    assert "decimal comma" in term.to_do


def gradescope_export(term, name, submissions):
    """Take the submitters, the work and the day of each submission."""
    files, metadata = {}, ""
    for number, (keys, work, day) in enumerate(submissions):
        files |= {f"submission_{number}/{file}": text for file, text in work.items()}
        people = "".join(f"  - :name: {PEOPLE[k]}\n    :sid: s{k}\n" for k in keys)
        metadata += f"submission_{number}:\n  :submitters:\n{people}"
        metadata += f"  :created_at: 2026-10-1{day} 12:00:00 Z\n"
    term.write({name: zipped(files | {"submission_metadata.yml": metadata})})


def test_of_two_submissions_that_name_one_student_the_later_counts(term):
    gradescope_export(term, "class.zip", [([1, 2], FULL, 2), ([2], NO_TESTS, 1)])
    assert term.grade() == {1: 100, 2: 100}
    assert "They are on submission_1 too" in term.to_do


def test_someone_who_was_taken_off_a_submission_is_pointed_out(term):
    gradescope_export(term, "class.zip", [([1, 2], FULL, 1)])
    term.grade()
    gradescope_export(term, "again.zip", [([1, 3], FULL, 1)])
    for path in ("again.zip", "again.zip"):
        term.grade(path=path)
        assert term.to_do.count("no longer names them") == 1


def test_work_with_no_row_is_not_said_to_be_posted(term):
    term.write({"mail/Zed Nobody/war.py": FULL["war.py"]})
    term.grade()
    term.grade(path="mail")
    assert "Nothing is imported for them" in term.to_do

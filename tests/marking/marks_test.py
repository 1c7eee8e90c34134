"""Marks and comments that are entered on the page, and what `kata grade` makes of them."""

import json
import re
import zipfile

import pytest

from tests.grading.term import CLASS, FULL
from tests.support import flat

MARKUP = "<img src=x onerror=alert(1)>"


def feedback(term, name="quill"):
    return next(term.folder.glob(f"out/feedback/{name}*/feedback.html")).read_text(
        "utf-8"
    )


def files_in(term):
    paths = (path for path in (term.folder / "out").rglob("*") if path.is_file())
    return {path.name: path.read_bytes() for path in paths}


def test_a_mark_goes_into_the_sheet_that_kata_grade_reads(styled, opened):
    page = opened().go(1).send("marks", mark__style="7,5")
    page.go(2).send("full_marks").go(3).send("marks", mark__style="0.5")
    assert [page.score(key) for key in (1, 2, 3, 4)] == [97.5, 100, 54.5, "unmarked"]
    assert styled.grade() == {1: 97.5, 2: 100, 3: 54.5}


@pytest.mark.parametrize("typed", ["11", "-1", "good", "nan"])
def test_a_mark_out_of_range_is_refused(styled, opened, typed):
    before = files_in(styled)
    page = opened().go(1).send("marks", is_saved=False, mark__style=typed)
    assert "style must be a number from 0 to 10" in page.text
    assert files_in(styled) == before


def test_a_marker_with_a_name_writes_only_files_with_that_name(styled, opened):
    before = files_in(styled)
    page = (
        opened("sam").go(1).send("marks", mark__style="7").send("comment", text="Good.")
    )
    page.send("adjustment", kind="penalty", amount="5").go().send(
        "share", share="Share 1 of 2"
    )
    changed = {
        name for name, data in files_in(styled).items() if before.get(name) != data
    }
    assert changed == {"marks-sam.csv", "comments-sam.json", "adjustments-sam.csv"}
    assert json.loads(files_in(styled)["comments-sam.json"])["format"] == 1


def test_editing_a_saved_comment_changes_it_for_everyone_who_has_it(styled, opened):
    sam, kim = opened("sam"), opened("kim")
    sam.go(1).send("comment", text="Name it.", deduction="2", keep="on")
    sam.go(2).send("saved_comment", wording="sam:1").send("marks", mark__style="9")
    kim.go(3).send("saved_comment", wording="sam:1")
    assert styled.grade() == {1: 98, 2: 97, 3: 62}
    sam.go(1).send("comment", wording="sam:1", text="Name this.", deduction="3")
    assert styled.grade() == {1: 97, 2: 96, 3: 61}
    assert "Name this. (-3 style)" in feedback(styled, "vell")
    kim.go(3).send("comment", is_saved=False, wording="sam:1", text="Mine now.")


def test_a_deduction_never_takes_a_mark_below_zero(styled, opened):
    page = opened().go(1).send("marks", mark__style="1")
    assert page.send("comment", text="No.", deduction="4").score(1) == 90
    assert "Your comments take 4 off that" in page.send("marks", mark__style="9").text


def test_with_no_part_by_hand_a_deduction_comes_off_the_score(term, opened):
    term.grade()
    opened().go(1).send("comment", text="Name it.", deduction="2")
    assert term.grade()[1] == 98
    assert 'Your marker\'s comments</td><td class="number">-2' in feedback(term)


def test_a_comment_is_at_its_line_in_the_page_and_in_canvass_text(styled, opened):
    page = opened().go(1).send("full_marks")
    page.send("comment", text=f"Why? {MARKUP}", file="war.py", line="4")
    assert MARKUP in page.text
    assert MARKUP not in page.html
    styled.grade()
    at_the_line = (
        feedback(styled).partition('id="file1-4"')[2].partition('id="file1-5"')[0]
    )
    assert "Why? &lt;img" in at_the_line
    with zipfile.ZipFile(styled.folder / "out/feedback.zip") as uploads:
        text = uploads.read(
            next(n for n in uploads.namelist() if "Quill" in n)
        ).decode()
    assert f"# Your marker: Why? {MARKUP} # 5" in flat(text)


def test_what_was_entered_for_former_files_is_asked_about(styled, opened):
    page = (
        opened()
        .go(1)
        .send("comment", text="Hm.", deduction="1", file="war.py", line="4")
    )
    styled.download("new.zip", {1: FULL | {"war.py": "\n" + FULL["war.py"]}}, time=2)
    assert 1 not in styled.grade(path="new.zip")
    assert "handed in again" in page.send("full_marks", is_saved=False).text
    assert page.press("Confirm: posts 99").score(1) == 99
    assert "In an earlier war.py" in feedback(styled)
    assert "Hm." in page.html.partition('class="source"')[0]
    assert page.send("undo").score(1) == "review"


def test_two_markers_who_disagree_make_a_question_that_either_can_settle(
    styled, opened
):
    sam = opened("sam").go(1).send("comment", text="Name it.", deduction="4")
    kim = opened("kim").go(1).send("marks", mark__style="8")
    assert 1 not in styled.grade()
    assert "Leaving only style 6 of marks-sam.csv: gives 96" in sam.go(1).text
    kim.go(1).press("Leaving only style 8 of marks-kim.csv: gives 98")
    assert styled.grade() == {1: 98}
    assert "Kim ruled against style 6" in sam.go(1).text
    assert "Name it." in feedback(styled)
    assert (
        "-4"
        not in feedback(styled).partition("<h2><bdi>war.py")[0].partition("<body>")[2]
    )
    assert kim.go(1).send("ruling_removal", index="0").score(1) == "review"


def test_a_mailed_file_that_lacks_its_saved_comment_holds_the_grade(styled, opened):
    opened("sam").go(1).send("comment", text="Name it.", deduction="2", keep="on")
    opened("kim").go(2).send("full_marks").send("saved_comment", wording="sam:1")
    (styled.folder / "out/comments-sam.json").unlink()
    assert styled.grade() == {}
    assert "a saved comment that is not in comments-sam.json" in styled.said


def test_shares_cover_the_class_once_and_next_skips_the_marked(styled, opened):
    seen = []
    for number in (1, 2):
        page = opened(f"m{number}").send("share", share=f"Share {number} of 2")
        while link := page.next_unmarked():
            seen.append(link)
            page.follow(link).send("full_marks")
    assert len(seen) == len(set(seen)) == len(CLASS)


def test_a_sheet_keeps_its_title_its_columns_and_its_semicolons(styled, opened):
    sheet = styled.folder / "out/marks.csv"
    sheet.write_text("Week 1\nStudent;Seen;Style\nBo Tarn;yes;7,5\nAna Quill;no\n")
    opened().go(1).send("marks", mark__style="3")
    lines = sheet.read_text("utf-8-sig").splitlines()
    assert lines == [
        "Week 1",
        "Student;Seen;Style",
        "Bo Tarn;yes;7,5",
        "Ana Quill;no;3",
    ]


def test_a_sheet_that_was_changed_meanwhile_is_not_overwritten(styled, opened):
    page, sheet = opened().go(1), styled.folder / "out/marks.csv"
    sheet.write_text(typed := "student,style\nAna Quill,4\n")
    assert (
        "changed in another window" in page.send("marks", False, mark__style="9").text
    )
    assert sheet.read_text() == typed
    page.send("marks", mark__style="9")
    sheet.write_text(typed)
    assert "has been changed meanwhile" in page.send("undo", is_saved=False).text
    assert sheet.read_text() == typed


@pytest.mark.parametrize("lock", [".~lock.marks.csv#", "~$marks.csv"])
def test_a_sheet_that_is_open_in_a_spreadsheet_is_not_overwritten(styled, opened, lock):
    styled.write({f"out/{lock}": "x"})
    before = files_in(styled)
    assert (
        "open in a spreadsheet"
        in opened().go(1).send("full_marks", is_saved=False).text
    )
    assert files_in(styled) == before


def test_undo_goes_back_to_the_very_files(styled, opened):
    before = files_in(styled)
    page = opened().go(1).send("full_marks").send("comment", text="Good.")
    page.send("adjustment", kind="bonus", amount="3")
    page.send("undo").send("undo").send("undo").send("undo", is_saved=False)
    assert files_in(styled) == before


@pytest.mark.parametrize(
    ("text", "said"), [("{", "is damaged"), ('{"format": 2}', "a newer version")]
)
def test_a_file_of_comments_that_cannot_be_read_is_named(styled, opened, text, said):
    page = opened()
    styled.write({"out/comments-sam.json": text})
    assert said in page.go().text


def test_two_markers_deductions_that_come_to_the_same_are_asked_about(styled, opened):
    for name in ("sam", "kim"):
        page = opened(name).go(1).send("comment", text=f"From {name}.", deduction="2")
    assert page.score(1) == "review"
    assert page.press("Leaving only style 8 of marks-sam.csv").score(1) == 98


def test_a_new_saved_comment_moves_nobodys_keys(styled, opened):
    for name, text in [("sam", "One"), ("kim", "Two"), ("sam", "Three")]:
        page = opened(name).go(1).send("comment", text=text, keep="on")
    page.send("comment", wording="sam:1", text="First")
    assert re.findall(r"(\d) (First|Two|Three)", page.text)[-3:] == [
        ("1", "First"),
        ("2", "Two"),
        ("3", "Three"),
    ]


def test_undo_goes_to_the_student_whom_it_is_about(styled, opened):
    page = opened().go(1).send("marks", mark__style="4").go(2).send("undo")
    assert f'data-address="{page.home}student/{page.slug(1)}"' in page.html
    assert f'name="student" value="{page.slug(1)}"' in page.html

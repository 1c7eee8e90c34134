"""Each button posts the grade that it shows, by the same code as `kata grade`."""

import io
import re
import time

import pytest

from tests.grading.classes import HEADER, rows_of
from tests.grading.term import FIRST, FULL, NO_TESTS, on_every_platform


def imported(term):
    return {
        row["ID"]: row["War 1 (70)"]
        for row in rows_of(term.folder / "out/gradebook.csv")[1:]
    }


def test_each_answer_posts_what_its_button_says(untidy, opened):
    page = opened().go(1).press("Late, -10%: posts 90").go(3).press("Excuse: posts 60")
    page.go(5).press("Accept: posts 0").go(6).press("Drop: leaves them out")
    assert "No question is open" in page.text
    assert untidy.grade() == {1: 90, 2: 100, 3: 60, 4: 60, 5: 0}
    assert not untidy.is_asked


def test_a_drop_can_be_taken_back_later(untidy, opened):
    opened().go(6).press("Drop")
    page = opened()
    page.send(
        "bring back", entry=re.search(r'name="entry" value="(.*?)"', page.html)[1]
    )
    assert page.score(6) == "not graded"


def test_several_late_students_get_one_penalty_at_once(untidy, opened):
    page = opened()
    ticked = re.findall(r'type="checkbox" name="question" value="(.*?)"', page.html)
    page.send("answer", word="late", question=ticked, amount="5")
    assert (page.score(1), page.score(3)) == (95, 55)
    page.send("undo")
    assert (page.score(1), page.score(3)) == (100, 60)


def test_a_mended_line_is_graded_and_told_and_can_be_removed(untidy, opened):
    line = FULL["war.py"].split("\n").index("class Card:") + 1
    page = opened("sam").go(5)
    assert f'data-line="{line}" class="noted refused-line"' in page.html
    page.send("mended_line", file="war.py", line=line, code="class Card;")
    page.send("mended_line", file="war.py", line=line, code="class Card:")
    assert page.score(5) == untidy.grade()[5] == 100
    assert (
        "it is now" in next(untidy.folder.glob("out/feedback/fenn*/*.html")).read_text()
    )
    assert page.go(5).remove().score(5) == "could not run"


def test_a_question_that_no_run_has_asked_yet_can_be_answered(untidy, opened):
    page = opened().go(2).send("mended_line", file="war.py", line=1, code="(")
    assert page.score(2) == "could not run"
    page.press("Accept")
    assert page.score(2) == untidy.grade()[2] == 0


@pytest.mark.parametrize("most", [100, 20])
def test_adjustments_mean_what_the_page_says_on_any_scale(term, opened, most):
    term.most = most
    term.grade(imports=False)
    page = opened().go(1).send("adjustment", kind="penalty", amount="5", reason="=1+1")
    page.go(2).send("adjustment", kind="score", amount="50")
    page.send("adjustment", kind="score", amount="17")
    page.go(3).send("adjustment", kind="bonus", amount="0.5")
    page.go(6).send("adjustment", kind="partner", partner=page.slug(4))
    expected = {1: 95, 2: 17, 3: 60.5, 4: 60, 5: 100, 6: 60}
    assert term.grade() == pytest.approx(
        {k: v * most / 100 for k, v in expected.items()}
    )
    assert "'=1+1" in (term.folder / "out/adjustments.csv").read_text("utf-8")


def test_partners_in_a_circle_are_refused_and_not_kept(term, opened):
    term.grade()
    page = opened()
    page.go(1).send("adjustment", kind="partner", partner=page.slug(2))
    page.go(2).send("adjustment", is_saved=False, kind="partner", partner=page.slug(1))
    assert "circle" in page.text
    assert term.grade() == FIRST


def test_an_unclear_row_is_rewritten_by_its_button_but_not_anothers(term, opened):
    term.grade(imports=False)
    term.enter("101,30,,,Why,,\n")
    assert "Only the marker who writes adjustments.csv" in opened("sam").go(1).text
    opened("sam").go(1).press("Writing -30", is_saved=False)
    opened().go(1).press("Writing -30: gives 70")
    assert term.grade()[1] == 70


def test_a_row_that_fits_nobody_can_be_deleted(term, opened):
    term.grade(imports=False)
    term.enter("Nobody,-5,,,,,\n")
    opened().press("Deleting the row")
    assert (term.folder / "out/adjustments.csv").read_text("utf-8-sig") == HEADER


def test_a_posted_grade_changes_only_by_its_button(term, opened):
    term.grade()
    term.download("new.zip", {1: NO_TESTS, 2: NO_TESTS}, time=2)
    term.grade(path="new.zip")
    page = (
        opened()
        .go(1)
        .press("Accept: posts 60")
        .go(2)
        .press("Keep the former grade: leaves 100")
    )
    page.go().send("write")
    assert imported(term) == {"101": "60"}
    assert "The import is ready" in page.text
    assert "Quill, Ana (101): 100.0 to 60" in page.text


def test_replace_is_for_that_export_alone(term, opened):
    term.live["War 1"][1] = 5
    term.grade(imports=False)
    page = opened().press("Replace every grade that is not ours: posts 100")
    assert imported(term)["101"] == "100"
    term.live["War 1"] |= {1: 6}
    term.export()
    page.go().send("write")
    assert "101" not in imported(term)


def test_an_export_that_may_be_old_is_asked_about_and_a_fresh_one_is_taken(
    term, opened
):
    term.grade(imports=False)
    page, sheet = opened(), (term.folder / "sheet.csv").read_bytes()

    def choose(data, age, is_saved=True):
        saved = int(1000 * (time.time() - age))
        return page.send(
            "write", is_saved, export=(io.BytesIO(data), "mine.csv"), saved=saved
        )

    assert "older than the one" in choose(sheet, 3600).text
    assert imported(term) == {}
    assert "mine.csv" in choose(b"not a gradebook", 0, is_saved=False).text
    assert "The import is ready" in choose(sheet, -1).text
    assert len(imported(term)) == len(FIRST)
    assert len(list(term.folder.glob("out/.kata/exports/*"))) == 1


@pytest.mark.sweep
@on_every_platform
def test_the_page_writes_what_kata_grade_would(term, opened):
    term.grade(imports=False)
    opened().go(1).send("adjustment", kind="penalty", amount="10%").go().send("write")
    names = ["gradebook.csv", "grades.csv", "index.html"]
    written = [(term.folder / "out" / name).read_bytes() for name in names]
    assert term.grade(exports=False) == FIRST | {1: 90}
    assert written == [(term.folder / "out" / name).read_bytes() for name in names]


def test_confirming_makes_no_import_that_a_fresh_export_would_then_lack(term, opened):
    term.grade()
    term.enter("101,-5,,,,,\n")
    term.grade()
    term.download("new.zip", {1: NO_TESTS}, time=2)
    term.grade(path="new.zip", imports=False)
    page = opened().go(1).press("Accept").press("Confirm: posts 55")
    term.export()
    assert "The import is ready" in page.go().send("write").text
    assert imported(term) == {"101": "55"}


def test_an_import_says_whom_it_leaves_out(term, opened):
    term.live["War 1"][1] = 5
    term.grade(imports=False)
    assert "It leaves out 2 students" in opened().send("write").text


def test_choosing_the_export_that_is_in_use_changes_nothing(term, opened):
    term.grade(imports=False)
    sheet = term.folder / "sheet.csv"
    chosen = io.BytesIO(sheet.read_bytes()), "sheet.csv"
    page = opened().send(
        "write", export=chosen, saved=sheet.stat().st_mtime_ns // 10**6
    )
    assert "The import is ready" in page.text

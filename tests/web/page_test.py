"""A student in the browser version, in Chromium."""

import io
import json
import re
import zipfile

import pytest

from tests.support import MODEL_TESTS, WAR, edited, kata, kata_json, solution, zipped
from tests.web.student import (
    answered,
    bring,
    downloaded,
    opened,
    press,
    run,
    type_in,
)

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=document.title=1>"


def test_red_green_refactor_the_next_step_a_reload_and_the_download(
    context, site, tmp_path
):
    page = opened(context, site)
    assert "RED The given test" in answered(page)
    assert "raise NotImplementedError" in page.locator(".marked:visible").inner_text()
    press(page, "Hint")
    assert "Hint 1 of" in page.inner_text("#hint")
    assert "GREEN" in run(page, solution(1))
    assert "Your tests still pass when" in answered(page)
    assert "nothing to refactor" in run(page, tests=solution(1, "war_test.py"))
    vague = solution(1).replace(".suit", ".s")
    assert "Next: refactor (rename)" in run(page, vague)
    assert "self.s = suit" in page.locator(".advised .marked:visible").inner_text()
    assert "You took the advice" in run(page, solution(1))
    assert "RED The given test" in press(page, "Next step")
    type_in(page, "war.py", solution(1) + "# Typed, and never run.\n")
    assert "Changed" in page.inner_text("#status")
    page.close()

    page = opened(context, site)
    assert page.inner_text("#lesson h1").startswith("Step 2")
    assert (
        "".join(page.locator("#history li").all_inner_texts())
        == "\u2717?\u2713\u2713\u2713\u2717"
    )
    (tmp_path / "Jane.zip").write_bytes(downloaded(page))
    zipfile.ZipFile(tmp_path / "Jane.zip").extractall(tmp_path / "w")
    assert (tmp_path / "w/war.py").read_text().endswith("never run.\n")
    kata("start", "w", "--no-watch", cwd=tmp_path)
    assert kata_json("status", cwd=tmp_path / "w")["current"] == "02_card_compare"
    assert "step done" in kata("log", cwd=tmp_path / "w").stdout
    assert (
        "Not graded" not in kata("grade", "Jane.zip", "--out", "o", cwd=tmp_path).stdout
    )
    press(page, "Score")
    score = kata_json("check", "Jane.zip", "--no-mutmut", cwd=tmp_path)["score"]
    assert f"Score: {score} of 100" in page.inner_text("#score")


def test_code_that_hangs_is_stopped_and_named(context, site):
    page = opened(context, site)
    value = "return self.value\n"
    assert "never finished" in run(
        page, edited(solution(1), value, "while True: pass\n")
    )
    assert "while True" in page.locator(".marked:visible").inner_text()
    endless = edited(solution(1), value, "return int(str(self))\n")
    assert "RecursionError" in run(
        page, edited(endless, "{self.value}", "{self.get_value()}")
    )
    assert "was stopped" in run(page, edited(solution(1), value, "sum(iter(int, 1))\n"))
    assert "sum(iter" in page.locator(".marked:visible").inner_text()
    assert "GREEN" in run(page, solution(1))
    growing = "for n in (cards := [1]): cards += [[n] * 9999]\n"
    shown = run(page, edited(solution(1), value, growing))
    assert re.search("memory|never finished", shown)
    assert "for n in" in page.locator(".marked:visible").inner_text()
    assert "GREEN" in run(page, solution(1))


def test_why_and_the_table_show_cards_and_text_stays_text(context, site):
    page = opened(context, site)
    page.on("dialog", lambda dialog: dialog.accept())
    wrong = edited(WAR, "self.cards.pop(0)", "self.cards.pop()")
    bring(
        page,
        zipped({"hw/War.py": wrong.encode("utf-16"), "hw/war_test.py": MODEL_TESTS}),
    )
    page.wait_for_selector("#lesson h1:has-text('Step 3')")
    press(page, "Why", "#coach")
    lines = []
    for key in ["Forward"] * 6 + ["Back"]:
        press(page, key, "#why")
        lines.append(page.inner_text(".trace [aria-current=true]"))
    assert lines[-1] == lines[-3] != lines[-2]
    page.get_by_label("Position").press("End")
    assert page.locator("#why .card").count() > 0
    assert page.locator(".marked:visible").count() == 1

    assert "Part 1 is finished" in run(page, WAR)
    run(page, edited(WAR, 'f"Round {rounds}"', f'f"Round {{rounds}} {MARKUP}"'))
    press(page, "Table")
    press(page, "Play", "#table")
    page.wait_for_selector(".caption:has-text('takes')")
    press(page, "Pause", "#table")
    assert page.locator("#table .cards .card").count() >= 2
    assert f"Round 1 {MARKUP}" in page.inner_text(".printed")
    assert page.title() == "The War kata"

    run(page, edited(WAR, "self.first_pile[-1].compare", "self.first_pile[0].compare"))
    press(page, "Table")
    at_fault = page.inner_text(".caption").partition(":")[0].lower()
    assert f"In {at_fault} " in page.inner_text(".foul")
    assert page.locator("#table .cards .card").count() >= 10

    with page.expect_download() as download:
        bring(
            page,
            zipped(
                {"war.py": solution(13), "war_test.py": solution(13, "war_test.py")}
            ),
        )
    assert b"first_pile[0]" in zipfile.ZipFile(download.value.path()).read("war.py")
    page.wait_for_selector("#verdict:has-text('Part 1 is finished')")
    assert "Part 2 is finished" in press(page, "Begin part two")


def test_part_three_with_its_supplied_code_and_its_review(context, site):
    page = opened(context, site)
    bring(page, zipped({"war.py": WAR, "war_test.py": MODEL_TESTS}))
    page.wait_for_selector("#verdict:has-text('Part 1 is finished')")
    assert "Jane's complaint" in press(page, "Begin part three")
    assert page.get_by_label("league.py", exact=True).is_visible()
    type_in(page, "league_test.py", solution(14, "league_test.py"))
    assert "E AssertionError: assert ['9 Dick'" in run(page)
    for name in ("league.py", "commentator.py", "commentator_test.py"):
        type_in(page, name, solution(15, name))
    assert "Step 15 is done" in run(page)
    assert "write a first test of Game.start" in press(page, "Next step")
    assert "Step 16 is done" in run(page, solution(16), solution(16, "war_test.py"))
    press(page, "Next step")
    assert "The review finds" in press(page, "Ask for the review")
    page.reload()
    answered(page)
    archive = zipfile.ZipFile(io.BytesIO(downloaded(page)))
    assert archive.read("league.py").decode() == solution(14, "league.py")
    done = run(page, solution(17), solution(17, "war_test.py"))
    assert "Part 3 is finished" in done


def test_a_second_tab_follows_and_a_phone_fits_before_python_has_loaded(context, site):
    context.route("**/worker.js", lambda route: None)
    one, other = context.new_page(), context.new_page()
    for page in (one, other):
        page.goto(site)
        assert page.inner_text("#lesson h1") == "Step 1: Card"
    type_in(one, "war.py", "first = 1")
    type_in(other, "war_test.py", "second = 2")
    one.wait_for_selector(".cm-line:has-text('second = 2')", state="attached")
    other.wait_for_selector(".cm-line:has-text('first = 1')", state="attached")
    one.set_viewport_size({"width": 340, "height": 700})
    type_in(one, "war.py", "long = 1  " * 30)
    assert (
        one.evaluate(
            "document.querySelector('#editor > :not([hidden]) .cm-scroller').scrollLeft"
        )
        == 0
    )
    boxes = [each.bounding_box() for each in one.locator("button:visible").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    one.emulate_media(color_scheme="dark")
    assert one.evaluate("document.documentElement.scrollWidth") <= 340
    assert (
        one.evaluate("getComputedStyle(document.body).backgroundColor")
        == "rgb(16, 20, 24)"
    )
    other.get_by_label("war_test.py", exact=True).press("Escape")
    other.keyboard.press("Tab")
    assert other.evaluate("document.activeElement.id") == "run"


def test_storage_that_is_blocked_is_said_at_once_and_the_download_still_works(
    context, site
):
    context.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error(); }})"
    )
    page = context.new_page()
    page.goto(site)
    assert "not keeping your work" in page.get_by_role("alert").inner_text()
    type_in(page, "war.py", "mine = 1")
    assert zipfile.ZipFile(io.BytesIO(downloaded(page))).read("war.py") == b"mine = 1"


def test_storage_that_fills_up_is_said_until_there_is_room(context, site):
    context.route("**/worker.js", lambda route: None)
    page = context.new_page()
    page.goto(site)
    page.wait_for_selector("#lesson h1")
    page.evaluate(
        "for (let n = 2 ** 23; n >= 1; n /= 2) try { localStorage[n] = 'x'.repeat(n) } catch {}"
    )
    type_in(page, "war.py", "mine = 1" * 9)
    assert page.is_visible("#alert")
    page.evaluate("localStorage.clear()")
    page.keyboard.type("0")
    assert page.is_hidden("#alert")


def test_a_fold_opens_and_a_hand_that_cannot_be_drawn_says_so(context, site):
    code = solution(6).replace(
        "self.deck = Deck()", "self.deck = Deck()\n        self.won = []"
    )
    tests = (
        "from war import *\ndef test_it():\n    jane = Player('Jane')\n"
        "    for value in range(1, 14):\n        jane.won.append(Card(value, 'Clubs'))\n"
        "    assert jane.count() == 13"
    )
    page = opened(context, site)
    run(page, code, tests)
    press(page, "Why", "#coach")
    assert "value = 7" not in page.inner_text(".trace")
    press(page, "Open", "#why .fold")
    assert "value = 7" in page.inner_text(".trace")
    assert "jane cannot be drawn" in page.inner_text(".piles")


def test_a_slow_endless_loop_is_told_at_its_line_and_the_last_lesson_is_there(
    context, site
):
    loop = "        while True:\n            sum(range(10**6))\n        return self.value\n"
    page = opened(context, site)
    assert "while True:" in run(
        page, solution(1).replace("        return self.value\n", loop)
    )
    assert "Ctrl+S" not in page.inner_text("#lesson")
    press(page, "Lesson 18")
    assert "A project of your own" in page.inner_text("#lesson h1")


def test_the_faulty_line_comes_after_the_colour_and_a_mistake_is_put_back(
    context, site
):
    page = opened(context, site)
    run(page, solution(1), solution(1, "war_test.py"))
    press(page, "Next step")
    right, tests = solution(2), solution(1, "war_test.py")
    formula = "return self.value - other_card.value"
    run(
        page,
        edited(
            right, formula, "gap = self.value + other_card.value\n        return gap"
        ),
    )
    page.get_by_text("after one small change to this line").wait_for()
    assert "gap = self.value +" in page.locator(".marked:visible").inner_text()

    # Only our checks try an ace against a king.
    tests += (
        "\ndef test_compare():\n    low, high = Card(4, 'Spades'), Card(5, 'Clubs')\n"
        "    assert low.compare(high) < 0 < high.compare(low)\n"
    )
    wrong = edited(right, formula, "return self.value % 13 - other_card.value % 13")
    assert "write a test" in run(page, wrong, tests)
    assert "the mistake that you just mended" in run(page, right)


def test_why_opens_any_call(context, site):
    page = opened(context, site)
    wrong = "\ndef test_it():\n    card = Card(4, 'Clubs')\n    assert card.get_value() == 5\n"
    run(page, solution(1), solution(1, "war_test.py") + wrong)
    press(page, "Why")
    assert "return self.value" in page.inner_text("#why")
    assert "self.suit = suit" not in page.inner_text("#why")
    page.locator("#why li", has_text="Card.__init__").get_by_role("button").click()
    page.locator("#why").get_by_text("self.suit = suit").wait_for()


def test_after_why_the_verdicts_line_is_marked_again(context, site):
    page = opened(context, site)
    run(page, edited(solution(1), "return self.value", "self.value"))
    marked = page.locator(".marked:visible")
    before = marked.all_inner_texts()
    press(page, "Why")
    for _ in range(2):
        press(page, "Forward")
    assert marked.all_inner_texts() != before
    press(page, "Lesson", "#reading")
    assert marked.all_inner_texts() == before


def test_a_lesson_names_the_pages_button_for_the_last_one(site_folder):
    steps = json.loads(next(site_folder.glob("*/course.json")).read_bytes())["steps"]
    assert all("the button 18" in steps[number]["html"] for number in ("9", "17"))

"""The pages, in a real browser."""

import io
import json

import pytest
from pypdf import PdfReader

from tests.grading.classes import FEW_TESTS, GOOD, grade
from tests.support import MODEL_TESTS, WAR, edited, flat, solution, write
from tests.war.referee_test import HIDDEN_GAME

pytestmark = pytest.mark.slow
MARKUP = "<img src=x onerror=document.title=1>"
LONG, ARABIC = "W" * 120, "\u0644\u064a\u0644\u0649 \u062d\u0633\u0646"
CLASS = {
    f"Mon/{MARKUP}/war.py": edited(WAR, "return self.name", f"return {MARKUP!r}"),
    f"Mon/{MARKUP}/war_test.py": FEW_TESTS,
    f"Mon/{LONG}/war.py": "class Card\n",
    f"Tue/{ARABIC}/war.py": HIDDEN_GAME,
    "Tue/Jan\u00e9/war.py": GOOD,
    "Tue/Jan\u00e9/war_test.py": MODEL_TESTS,
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    grade(folder, CLASS, adjustments=f"{MARKUP},-10%,,,Late\n{MARKUP},+2\n{ARABIC},,70")
    return folder / "out"


@pytest.fixture
def page(browser, results):
    with browser.new_page() as page:
        page.goto((results / "index.html").as_uri())
        yield page


def names(page):
    return page.locator("#students td:first-child:visible").all_inner_texts()


def visit(page, name):
    page.locator("#students").get_by_role("link", name=name).click()
    page.wait_for_selector("#sum")


def test_the_report_opens_with_what_is_to_do(page):
    assert page.inner_text("h2").endswith("still to do")
    assert LONG in page.inner_text("#attention")
    assert ARABIC not in page.inner_text("#attention")
    assert ARABIC in page.text_content("#settled")


def test_the_order_and_the_filters_survive_back(page):
    page.get_by_role("button", name="Score").click()
    assert names(page) == [LONG, MARKUP, ARABIC, "Jan\u00e9"]
    page.get_by_role("button", name="Score").click()
    page.get_by_label("Section").select_option("Tue")
    visit(page, ARABIC)
    page.go_back()
    assert names(page) == ["Jan\u00e9", ARABIC]
    page.get_by_label("Search").fill("jane")
    assert names(page) == ["Jan\u00e9"]
    page.get_by_label("Status").select_option("could not run")
    assert names(page) == []


def test_a_students_page_adds_up_links_and_keeps_text_as_text(page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    visit(page, MARKUP)
    assert page.title() == f"War: feedback for {MARKUP}"
    cells = page.locator("#sum tr:not(.within) .number").all_inner_texts()
    code, tests, before, late, bonus, score = (float(c.split()[0]) for c in cells)
    assert code + tests == pytest.approx(before, abs=0.011)
    assert before + late + bonus == pytest.approx(score, abs=0.011)
    lost = page.locator("#checks .number").all_inner_texts()
    assert code - sum(map(float, lost)) == pytest.approx(60, abs=0.02)
    assert MARKUP in page.inner_text("td.finding")
    page.locator("td.finding a").first.click()
    assert "return '<img" in page.inner_text("tr.marked:target")
    assert "published solution" not in page.content()
    assert len(requests) == 1


@pytest.mark.parametrize(
    ("name", "said", "absent"),
    [
        (ARABIC, "Your code fails", "planted"),
        ("Jan\u00e9", "100 of 100", "still pass when"),
    ],
)
def test_a_page_suits_its_case(page, name, said, absent):
    visit(page, name)
    assert said in page.text_content("body")
    assert absent not in page.text_content("body")


@pytest.mark.parametrize("name", [None, LONG, ARABIC, MARKUP])
def test_a_page_stays_whole_on_a_phone_in_the_dark_and_in_print(page, name):
    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    if name:
        visit(page, name)
        # Beside a name written right to left, the score would change sides.
        who, score = (
            page.locator(f"h1 {tag}").bounding_box() for tag in ("bdi", "span")
        )
        assert name != ARABIC or who["x"] < score["x"]
    page.set_viewport_size({"width": 340, "height": 700})
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    assert background() == "rgb(20, 24, 31)"
    page.emulate_media(media="print")
    assert background() == "rgb(255, 255, 255)"
    hidden = "all => all.filter(each => !each.checkVisibility()).length"
    assert page.locator("details > *").evaluate_all(hidden) == 0
    insides = page.locator(".bar").evaluate_all("all => all.map(b => b.clientHeight)")
    assert not any(insides)


@pytest.fixture
def marked(browser, tmp_path):
    names = [
        "\u0141ukasz S\u00f8rensen",
        "Yi\u011fit I\u015f\u0131k",
        "O\u2019Wei\u00df \u0110an",
    ]
    files = {f"x_{n}_9{n}_war.py": "class Card" for n in (101, 102, 103)}
    sheet = "Student,ID,SIS Login ID,War (8)\n" + "".join(
        f"{name},{n},login{n % 100}x,\n" for n, name in enumerate(names, 101)
    )
    parts = [f"a_long_part_{letter}" for letter in "abcdefgh"]
    write(tmp_path, {"out/marks.csv": f"student,comment\n101,{ARABIC}"})
    rubric = "[by_hand]\n" + "".join(f"{part} = 1\n" for part in parts)
    grade(tmp_path, files, sheet, rubric=rubric)
    with browser.new_page() as page:
        page.goto((tmp_path / "out/index.html").as_uri())
        yield page


def test_the_search_is_at_the_top_and_finds_what_can_be_typed(marked):
    assert marked.get_by_label("Search").bounding_box()["y"] < 150
    for typed in ["lukasz sorensen", "isik", "o'weiss dan", "login2x"]:
        marked.get_by_label("Search").fill(typed)
        assert len(names(marked)) == 1
        assert marked.locator("#attention li:visible").count() == 1
    marked.get_by_label("Status").select_option("late")
    marked.locator("#attention .to-row:visible").click()
    assert names(marked) == ["Yi\u011fit I\u015f\u0131k"]


def test_a_wide_table_is_printed_whole_and_a_comment_keeps_its_direction(marked):
    marked.set_viewport_size({"width": 700, "height": 900})
    marked.emulate_media(media="print")
    assert marked.evaluate("document.querySelector('.wide').scrollWidth") <= 700
    visit(marked, "ukasz")
    assert marked.get_by_text(ARABIC).evaluate("p => p.matches(':dir(rtl)')")


@pytest.fixture
def namesakes(browser, tmp_path):
    files = {f"x_{n}_9{n}_war.py": WAR for n in (101, 102)}
    files["x_103_9103_war.py"] = "class Card"  # The report says "cannot" of this one.
    names = {101: "Ann Lee", 102: "Ann Lee", 103: "Bo Tarn"}
    sheet = "Student,ID,War (8)\n" + "".join(
        f"{name},{n},\n" for n, name in names.items()
    )
    grade(tmp_path, files, sheet)
    with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        page.goto((tmp_path / "out/index.html").as_uri())
        yield page


def test_a_search_finds_names_only_and_tells_namesakes_apart(namesakes):
    namesakes.get_by_label("Search").fill("ann")
    listed = namesakes.locator("#attention > li:visible").all_inner_texts()
    assert [text.split(" (row)")[0] for text in listed] == [
        "Ann Lee (101)",
        "Ann Lee (102)",
    ]
    namesakes.get_by_label("Search").fill("tarn")
    assert namesakes.locator("#students tbody tr:visible").bounding_box()["y"] < 720


def test_a_filter_that_is_shown_after_back_is_applied(namesakes):
    namesakes.get_by_label("Search").fill("tarn")
    namesakes.locator("#attention .to-row:visible").click()
    visit(namesakes, "Bo Tarn")
    namesakes.go_back()
    assert namesakes.get_by_label("Search").input_value() == "tarn"
    assert names(namesakes) == ["Bo Tarn"]


def test_a_row_is_selected_by_keyboard_and_a_flag_links_to_its_page(namesakes):
    namesakes.locator("#attention .to-row").first.focus()
    namesakes.keyboard.press("Tab")
    assert namesakes.evaluate("String(getSelection())").startswith("103,,,mended/")
    namesakes.locator("#attention").get_by_role(
        "link", name="Side by side"
    ).first.click()
    assert "/copies/" in namesakes.url


EVENTS = [{"time": "2026-10-01T10:00:00", "event": e} for e in ("red", "green") * 30]
HISTORY = json.dumps({"entries": EVENTS, "failed_first": 12, "new_tests": 20})
HEBREW = [
    "\u05e9\u05e8\u05d4 \u05dc\u05d5\u05d9",
    "\u05d3\u05d5\u05d3 \u05db\u05d4\u05df",
]


@pytest.fixture
def crowded(browser, tmp_path):
    """Sixty in sections, with a history and a mark by hand. The first five share a Game."""
    people = dict(enumerate(["Ann Lee", *HEBREW, "Ann Lee"], 101))
    people |= {n: f"Student Number{n}" for n in range(105, 161)}
    files = {f"x_{n}_9{n}_war.py": GOOD if n < 106 else "class Card" for n in people}
    files["x_101_8101_war-history.json"] = HISTORY
    sheet = "Student,ID,Section,War (8)\n" + "".join(
        f"{name},{n},CS-101-Introduction-to-Programming-{n % 2},\n"
        for n, name in people.items()
    )
    write(tmp_path, {"out/marks.csv": "student,style\n102,0\n103,5\n105,0"})
    grade(tmp_path, files, sheet, rubric="[by_hand]\nstyle = 10\n")
    with browser.new_page(viewport={"width": 1920, "height": 1000}) as page:
        page.goto((tmp_path / "out/index.html").as_uri())
        yield page


def test_the_table_is_whole_sorts_the_unmarked_last_and_prints_its_headings(crowded):
    assert crowded.locator("#students .strip").count()
    assert crowded.locator(".wide").evaluate("e => e.scrollWidth <= e.clientWidth")
    for marks in (["0", "0", "4.55", ""], ["4.55", "0", "0", ""]):
        crowded.get_by_role("button", name="Style").click()
        assert (
            crowded.locator("#students td:nth-child(5)").all_inner_texts()[:4] == marks
        )
    printed = [
        each.extract_text() for each in PdfReader(io.BytesIO(crowded.pdf())).pages
    ]
    with_rows = [text for text in printed if "Programming" in "".join(text.split())]
    assert with_rows[1:]
    assert all("Status" in text for text in with_rows)


def test_each_pair_has_a_link_that_says_whose_it_is_and_an_id_stays_with_its_name(
    crowded,
):
    flag = crowded.locator("#attention > li", has_text="and 1 more")
    links = flag.get_by_role("link", name="Side by side").all_inner_texts()
    assert len({text[-5:] for text in links}) == 4
    left_to_right = flag.locator("div", has_text="much like").first.evaluate(
        """element => {
            const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), found = [];
            while (walker.nextNode()) {
                const range = new Range();
                range.selectNode(walker.currentNode);
                found.push(range.getBoundingClientRect().left);
            }
            return found;
        }"""
    )
    assert len(left_to_right) >= 3
    assert left_to_right == sorted(left_to_right)


def test_a_namesakes_feedback_has_their_id(crowded):
    crowded.locator("#row-ann-lee-104 a").click()
    assert "Id 104." in crowded.inner_text("body")


def test_the_report_says_who_needs_help_with_what(browser, tmp_path):
    code = edited(WAR, "self.cards.pop(0)", "self.cards.pop()")
    signed = edited(code, "the deck is empty", "Bob Tarn")
    grade(
        tmp_path,
        {"Bob Tarn/war.py": signed, "Cy Vell/war.py": code, "Di/war.py": solution(4)},
    )
    with browser.new_page() as page:
        page.goto((tmp_path / "out/index.html").as_uri())
        steps = page.locator("#students td:nth-child(5)").all_inner_texts()
        assert steps == ["9 (not 3)", "9 (not 3)", "4"]
        assert "Step 4: 1 Di" in flat(page.inner_text("#reached"))
        mistake = page.locator("#teach details").first
        assert "Bob Tarn; Cy Vell" in mistake.text_content()
        assert "steps/03_deck/README.md" in mistake.text_content()
        example = mistake.locator("figure").text_content()
        assert "self.cards.pop()" in example
        assert "Tarn" not in example

"""No work is lost in the browser version."""

import io
import json
import zipfile

import pytest

from tests.support import REPOSITORY, solution, zipped
from tests.web.student import (
    answered,
    bring,
    downloaded,
    opened,
    press,
    run,
    text_of,
    type_in,
)

pytestmark = pytest.mark.slow
PERSIST = "if (navigator.storage) navigator.storage.persist = async () => {}"


def without_python(context, site):
    context.route("**/worker.js", lambda route: None)
    page = context.new_page()
    page.goto(site)
    page.wait_for_selector("#lesson h1")
    return page


def test_each_step_is_saved_to_a_file_unless_that_is_turned_off(context, site):
    context.add_init_script(PERSIST.format("false"))
    page, saved = opened(context, site), []
    page.on("download", lambda download: saved.append(download))
    assert "No download yet" in page.inner_text("header")
    run(page, solution(1), solution(1, "war_test.py"))
    with page.expect_download():
        page.get_by_role("button", name="Next step").dblclick()
    assert "RED The given test" in answered(page)
    assert page.is_hidden("#alert")
    assert zipfile.ZipFile(saved[0].path()).read("war.py").decode() == solution(1)
    assert "Download last started" in page.inner_text("header")
    page.get_by_label("Download at each step").uncheck()
    run(page, solution(2), solution(2, "war_test.py"))
    press(page, "Next step")
    press(page, "Score")
    assert len(saved) == 1
    assert page.is_hidden("#outdated")
    type_in(page, "war.py", "")
    assert page.is_visible("#outdated")
    page.reload()
    press(page, "Bring back the last version that ran")
    assert text_of(page, "war.py") == solution(2)


def test_storage_that_is_granted_needs_no_file(context, site):
    context.add_init_script(PERSIST.format("true"))
    assert without_python(context, site).is_hidden("#saving")


def test_all_is_kept_again_after_the_storage_is_cleared(context, site):
    page = without_python(context, site)
    type_in(page, "war.py", "mine = 1")
    page.evaluate("localStorage.clear()")
    type_in(page, "war_test.py", "mine = 2")
    page.reload()
    assert [text_of(page, n) for n in ("war.py", "war_test.py")] == [
        "mine = 1",
        "mine = 2",
    ]
    assert page.get_by_label("war_test.py", exact=True).is_visible()


def test_another_tab_moves_no_cursor_and_is_not_undone(context, site):
    one, other = without_python(context, site), without_python(context, site)
    type_in(one, "war.py", "a = 1\nb = 2")
    other.wait_for_selector(".cm-line:has-text('b = 2')")
    other.get_by_label("war.py", exact=True).press("Control+End")
    one.keyboard.press("Control+Home")
    one.keyboard.insert_text("top = 0\n")
    other.wait_for_selector(".cm-line:has-text('top = 0')")
    other.keyboard.press("Control+z")
    other.keyboard.insert_text("5")
    assert text_of(other, "war.py") == "top = 0\na = 1\nb = 25"


@pytest.mark.parametrize("name", ["pyodide.asm.wasm", "kata.zip", "worker.js"])
def test_when_python_cannot_start_that_is_said_and_download_works(context, site, name):
    context.route(f"**/{name}", lambda route: route.fulfill(status=404))
    page = opened(context, site)
    assert f"Python could not start ({name}" in page.inner_text("#alert").replace(
        "Error: ", ""
    )
    type_in(page, "war.py", "mine = 1")
    assert zipfile.ZipFile(io.BytesIO(downloaded(page))).read("war.py") == b"mine = 1"


def test_files_come_back_as_they_went_in_with_their_helpers(context, site):
    files = {
        "war.py": b"# coding: cp1252\r\nfrom Cards import *\r\nwho = 'Zo\xeb'\r\n",
        "Cards.py": solution(1)
        .replace("    def get_value", "\xa0   def get_value")
        .encode(),
        "war_test.py": b"import war\ndef test_who():\n    assert war.who == 'Zo\\xeb'\n",
    }
    page = opened(context, site)
    bring(page, zipped(files))
    page.wait_for_selector("#files button:has-text('Cards.py')")
    page.wait_for_selector("#verdict:has-text('GREEN')")
    page.get_by_label("war.py", exact=True).press("Control+z")
    page.reload()
    archive = zipfile.ZipFile(io.BytesIO(downloaded(page)))
    assert {name: archive.read(name) for name in files} == files
    page.get_by_label("war.py", exact=True).press("Control+End")
    page.keyboard.insert_text("# Edited.")
    exec(
        zipfile.ZipFile(io.BytesIO(downloaded(page)))
        .read("war.py")
        .replace(b"from", b"#"),
        names := {},
    )
    assert names["who"] == "Zo\xeb"


def test_work_that_14e68fd_stored_opens_whole(context, site):
    stored = json.loads(
        (REPOSITORY / "tests/stored/14e68fd/browser.json").read_text("utf-8")
    )
    page = context.new_page()
    page.goto(f"{site}missing")
    page.evaluate(
        """stored => Object.entries(stored).forEach(([name, text]) =>
             localStorage[`war-kata 1 ${new URL(".", location).pathname} ${name}`] = text)""",
        stored,
    )
    page.goto(site)
    answered(page)
    assert page.inner_text("#lesson h1").startswith("Step 2")
    archive = zipfile.ZipFile(io.BytesIO(downloaded(page)))
    for name in ("war.py", "war_test.py", ".kata/history.jsonl"):
        assert archive.read(name).decode() == stored[name]
    assert json.loads(archive.read("war-history.json"))["new_tests"] > 0


def opening(page, files):
    page.on("dialog", lambda dialog: dialog.accept())
    bring(page, zipped(files))
    page.wait_for_selector(".cm-line:has-text('opened = 1')")
    answered(page)


def test_work_that_a_zip_replaces_can_be_had_again_without_any_download(context, site):
    page = opened(context, site)
    page.on("download", lambda download: download.cancel())
    type_in(page, "war.py", "mine = 1")
    opening(page, {"war.py": f"opened = 1\n{solution(1)}"})
    assert "Saved" not in page.inner_text("header")
    page.reload()
    press(page, "Bring back", "#aside")
    assert text_of(page, "war.py") == "mine = 1"
    press(page, "Bring back", "#aside")
    assert text_of(page, "war.py").startswith("opened = 1")


def test_undo_in_another_tab_mixes_nothing_into_opened_work(context, site):
    one, other = opened(context, site), without_python(context, site)
    type_in(other, "war.py", "mine = 1")
    opening(one, {"war.py": f"opened = 1\n{solution(1)}"})
    other.wait_for_selector(".cm-line:has-text('opened = 1')")
    for _ in range(3):
        other.get_by_label("war.py", exact=True).press("Control+z")
    assert text_of(other, "war.py") == f"opened = 1\n{solution(1)}"


def test_a_slow_run_does_not_write_over_what_another_tab_did_meanwhile(context, site):
    page = opened(context, site)
    type_in(page, "war.py", solution(1))
    progress = {"format": 1, "start": 1, "furthest": 5, "part": 1, "begun": 5}
    # The other tab writes just after this one has sent its files to Python.
    page.evaluate(
        """text => {
            const send = Worker.prototype.postMessage;
            Worker.prototype.postMessage = function (request) {
                Worker.prototype.postMessage = send;
                send.call(this, request);
                localStorage[`war-kata 1 ${location.pathname} .kata/progress.json`] = text;
            };
        }""",
        json.dumps(progress),
    )
    run(page)
    assert json.loads(text_of(page, ".kata/progress.json"))["furthest"] == 5


def test_files_that_nothing_imports_come_back_in_the_next_download(context, site):
    others = {
        "scratch.py": b"x = 1\n",
        "NOTES": b"To do",
        "ideas/plan.txt": b"\xff\x00",
    }
    page = opened(context, site)
    files = {
        "war.py": f"opened = 1\n{solution(1)}",
        "film.mp4": bytes(600_000),
    } | others
    opening(page, {f"my-war/{name}": data for name, data in files.items()})
    page.wait_for_selector("#alert:has-text('film.mp4')")
    archive = zipfile.ZipFile(io.BytesIO(downloaded(page)))
    assert {name: archive.read(name) for name in others} == others


def test_a_run_can_be_stopped(context, site):
    page = opened(context, site)
    type_in(page, "war_test.py", "def test_slow():\n    assert sum(range(10**12))")
    page.keyboard.press("Control+s")
    press(page, "Stop")
    assert "You stopped that run" in page.inner_text("#alert")
    assert "GREEN" in run(page, solution(1), solution(1, "war_test.py"))


def test_notes_among_our_files_and_edits_to_them_come_back(context, site):
    page = opened(context, site)
    with zipfile.ZipFile(io.BytesIO(downloaded(page))) as ours:
        files = {name: ours.read(name) for name in ours.namelist()}
    made = {
        "steps/01_card/my notes.txt": b"Ask about self",
        "setup.cfg": files["setup.cfg"] + b"# Mine\n",
        "steps/02_card_compare/README.md": b"Crossed out",
        ".vscode/settings.json": b"{}",
    }
    tools = {
        ".git/HEAD": b"x",
        ".venv/lib/x.py": b"x",
        "steps/01_card/__pycache__/x": b"x",
    }
    opening(page, files | made | tools | {"war.py": f"opened = 1\n{solution(1)}"})
    archive = zipfile.ZipFile(io.BytesIO(downloaded(page)))
    assert {name: archive.read(name) for name in made} == made
    assert not tools.keys() & {*archive.namelist()}
    assert not text_of(page, "other: steps/01_card/README.md")


def test_notes_beside_untouched_starting_files_are_set_aside_too(context, site):
    page = opened(context, site)
    with zipfile.ZipFile(io.BytesIO(downloaded(page))) as ours:
        starters = {name: ours.read(name) for name in ("war.py", "war_test.py")}
    bring(page, zipped(starters | {"NOTES": b"Mine"}))
    page.wait_for_function("() => Object.keys(localStorage).join().includes('NOTES')")
    answered(page)
    opening(page, {"war.py": f"opened = 1\n{solution(1)}"})
    press(page, "Bring back", "#aside")
    assert page.evaluate("document.activeElement.id") == "run"
    assert zipfile.ZipFile(io.BytesIO(downloaded(page))).read("NOTES") == b"Mine"


def test_the_first_run_can_be_stopped_and_a_phone_shows_that(context, site):
    page = opened(context, site)
    endless = solution(1).replace("return self.value", "return sum(range(10**12))")
    type_in(page, "war.py", endless)
    page.set_viewport_size({"width": 380, "height": 700})
    page.reload()
    page.get_by_role("button", name="Stop").wait_for()
    assert page.inner_text("#verdict") == ""
    assert page.inner_text("#status") == "Running…"
    press(page, "Stop")
    assert page.evaluate("document.activeElement.id") == "run"
    assert 0 <= page.locator("#alert").bounding_box()["y"] < 700

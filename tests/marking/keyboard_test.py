"""`kata mark` as a marker meets it: the real command, in Chromium."""

import signal
import subprocess
import sys
from urllib.parse import urlsplit

import psutil
import pytest

from tests.grading.term import CLASS, FULL
from tests.marking.conftest import BROKEN
from tests.support import environment, kata

pytestmark = pytest.mark.slow
MARKUP = "<img src=x onerror=document.title=1>"
VAGUE = FULL | {"war.py": f"# {MARKUP}\n" + FULL["war.py"].replace(".suit", ".s")}


@pytest.fixture
def server(styled):
    styled.download("class.zip", CLASS | {1: VAGUE, 5: BROKEN}, time=2, late=(2, 3))
    styled.grade()
    command = [
        sys.executable,
        "-m",
        "kata",
        "mark",
        "out",
        "--as",
        "Sam",
        "--no-browser",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        command, cwd=styled.folder, env=environment(), **pipes
    ) as running:
        running.address = running.stdout.readline().strip()
        yield running
        running.kill()


@pytest.fixture
def page(browser, server):
    page = browser.new_page()
    page.on("pageerror", lambda error: pytest.fail(str(error)))
    page.goto(server.address)
    yield page
    page.close()


def keys(page, *pressed):
    """Press them without waiting, as a quick marker does. Return what the page then says."""
    for each in pressed:
        is_named = each in ("Enter", "Tab", "Space", "End", "Escape")
        page.keyboard.press(each) if is_named else page.keyboard.type(each)
    page.wait_for_selector("body[aria-busy=false]")
    return page.inner_text("#said")


def test_a_class_is_marked_by_keyboard_and_a_kill_loses_nothing(page, server, styled):
    keys(page, "n")
    assert "Fenn, Eli" in page.inner_text("h1")
    assert "Mended line" in keys(page, "e", "End", ":", "Enter")
    keys(page, "f")
    keys(page, "n")
    keys(page, "g4", "Enter", "cName it.", "Tab", "2", "Tab", "Space", "Enter")
    assert "Name it. (-2 style)" in page.inner_text("[data-line='4'] .comment")
    keys(page, "n")
    assert MARKUP in page.inner_text("[data-line='1']")
    assert page.locator(".source .k").count()
    keys(page, "a")
    assert "Rename" in page.inner_text(".chosen .comment")
    keys(page, "m7", "Enter", "n1nm10", "Enter")
    server.kill()
    assert styled.grade() == {5: 100, 4: 62, 1: 97, 2: 98, 3: 64}
    assert "Not saved" in keys(page, "m3", "Enter")


def test_typed_words_outlive_a_refusal_and_hold_the_marker_back(page):
    keys(page, "n")
    assert "from 0 to 10" in keys(page, "wToo long.", "Tab", "99", "Enter")
    assert page.input_value("#text") == "Too long."
    assert "not saved yet" in keys(page, "Escape", "n")
    assert "Fenn, Eli" in page.inner_text("h1")


def test_late_work_is_answered_at_once_and_the_import_is_downloaded(page, styled):
    styled.write({"out/marks.csv": "student,style\n102,10\n103,10\n"})
    page.reload()
    page.get_by_label("a penalty").fill("20%")
    page.get_by_role("button", name="Give that penalty").click()
    keys(page)
    styled.export()
    page.get_by_label("A fresh export").set_input_files(styled.folder / "sheet.csv")
    page.get_by_role("button", name="Write the results").click()
    assert "written" in keys(page)
    assert "Tarn, Bo (102): empty to 80" in page.inner_text("main")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download gradebook.csv").click()
    assert b"103,s3,51.2" in download.value.path().read_bytes()


def test_it_listens_to_this_computer_alone_and_stops_at_ctrl_c(server, styled):
    sockets = psutil.Process(server.pid).net_connections()
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
    taken = kata(
        "mark",
        "out",
        "--port",
        urlsplit(server.address).port,
        cwd=styled.folder,
        expect=2,
    )
    assert "Cannot use port" in taken.stderr
    server.send_signal(signal.SIGINT)
    assert "Traceback" not in server.communicate(timeout=30)[1]


def test_a_students_command_does_not_import_the_page():
    code = "import sys, kata.cli.student; print('flask' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"False"

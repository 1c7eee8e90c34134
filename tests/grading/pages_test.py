"""The pages, in a real browser."""

import os
import shutil

import pytest

from tests.support import WAR, edited, kata, write, zipped

NAMES = ("chromium", "chromium-browser", "google-chrome")
BROWSER = os.environ.get("KATA_BROWSER") or next(
    filter(None, map(shutil.which, NAMES)), None
)
pytestmark = pytest.mark.skipif(not BROWSER, reason="There is no Chromium on the PATH.")
MARKUP = "<img src=x onerror=document.title=1>"


def test_the_report_sorts_links_and_keeps_text_as_text(tmp_path):
    from playwright.sync_api import sync_playwright

    wrong = edited(WAR, "return self.name", f"return {MARKUP!r}")
    files = {
        f"{MARKUP}/war.py": wrong,
        "Dick/war.py": "class Card\n",
        "Jane/war.py": WAR,
    }
    kata(
        "grade", "c.zip", "--out", "out", cwd=write(tmp_path, {"c.zip": zipped(files)})
    )
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=BROWSER).new_page()
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "out" / "index.html").as_uri())
        names = page.locator("#students td:first-child")
        page.get_by_role("button", name="Score").click()
        assert names.all_inner_texts() == ["Dick", MARKUP, "Jane"]
        page.get_by_role("button", name="Score").click()
        assert names.all_inner_texts() == ["Jane", MARKUP, "Dick"]
        assert "Could not run" in page.inner_text("#attention")
        names.nth(1).locator("a").click()
        assert page.title() == f"War: feedback for {MARKUP}"
        assert "return '<img" in page.inner_text("tr.marked")
        assert MARKUP in page.inner_text("td.finding")
        assert "published solution" not in page.content()
        assert len(requests) == 2

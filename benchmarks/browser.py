"""The browser version: its start beside a bare Pyodide's, and a red verdict beside ptw's."""

import contextlib
import os
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.common import FILES, chromium, timed
from benchmarks.watching import after_a_pause, plain_ptw, workspace_at

_WEB = Path(__file__).parent.parent / "web"
_STARTS, _SAVES = 7, 21
_ANSWERED = "#coach[aria-busy=false] #verdict[data-colour=red]"
# It gets the same compiled pytest as the kata does.
_BARE_WORKER = """
import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";
WebAssembly.instantiateStreaming = async (source, imports) =>
  WebAssembly.instantiate(await (await source).arrayBuffer(), imports);
const zip = fetch("kata.zip").then((response) => response.arrayBuffer());
const python = await loadPyodide({ createPyodideModule, env: { PYTHONPATH: "/python/libraries" } });
python.unpackArchive(await zip, "zip", { extractDir: "/python" });
python.runPython("import importlib; importlib.invalidate_caches(); import pytest");
postMessage(0);
"""
_BARE_PAGE = """<script>
new Worker("bare.js", { type: "module" }).onmessage = () => document.write("<h1>Done</h1>");
</script>"""
_SECONDS_UNTIL = """selector => new Promise(resolve => {
  const look = () => document.querySelector(selector)
    ? resolve(performance.now() / 1000) : setTimeout(look, 2);
  look();
})"""


class PlainHost(SimpleHTTPRequestHandler):
    """It knows only the types that every nginx does, so neither .mjs nor .wasm."""

    def guess_type(self, path: "str | os.PathLike[str]") -> str:
        is_known = Path(path).suffix in (".html", ".css", ".js", ".json", ".zip")
        return super().guess_type(path) if is_known else "application/octet-stream"

    def log_message(self, *_: object) -> None:
        pass


@contextlib.contextmanager
def served(folder: Path) -> Iterator[str]:
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(PlainHost, directory=folder)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def against_pyodide_and_ptw(_: Path, scratch: Path) -> Iterator[str]:
    site = scratch / "site"
    subprocess.run(
        [sys.executable, _WEB / "build.py", site], check=True, capture_output=True
    )
    (static,) = site.glob("war-kata-*")
    shutil.copy(_WEB / "node_modules/pyodide/pyodide.mjs", static / "pyodide.js")
    (static / "bare.js").write_text(_BARE_WORKER)
    (static / "bare.html").write_text(_BARE_PAGE)
    with served(site) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        starts = [
            _start(browser, url, "#lesson h1", _ANSWERED)
            + _start(browser, f"{url}{static.name}/bare.html", "h1")
            for _ in range(_STARTS)
        ]
        lesson, verdict, bare = map(median, zip(*starts, strict=True))
        yield (
            f"start: bare Pyodide {bare:.2f} s, lesson {lesson:.2f} s, "
            f"first verdict {verdict:.2f} s, {verdict / bare:.2f} times"
        )
        for index, (number, is_stub) in enumerate([(1, True), (9, True), (9, False)]):
            workspace = workspace_at(scratch / str(index), number, is_stub)
            if not is_stub:  # The slowest red: the referee watches a Game that runs.
                timed(workspace, "kata", "status")
                with (workspace / FILES[1]).open("a") as tests:
                    tests.write("def test_red():\n    assert Deck().size() == 1\n")
            said = _red(browser, url, workspace, number)
            yield f"step {number}, red on {'the stub' if is_stub else 'a whole game'}: {said}"


def _start(browser: Browser, url: str, *selectors: str) -> list[float]:
    with browser.new_page() as page:  # With nothing in its cache.
        page.goto(url)
        return [page.evaluate(_SECONDS_UNTIL, selector) for selector in selectors]


def _red(browser: Browser, url: str, workspace: Path, number: int) -> str:
    def run() -> float:
        page.get_by_label("war.py", exact=True).press("Control+End")
        page.keyboard.insert_text("# Saved.\n")
        time.sleep(0.3)
        started = page.evaluate("[performance.now() / 1000, run.click()][0]")
        return page.evaluate(_SECONDS_UNTIL, _ANSWERED) - started

    with browser.new_page() as page, plain_ptw(workspace, number) as ptw:
        page.goto(url)
        page.wait_for_selector(_ANSWERED)
        page.set_input_files(
            "#zip", shutil.make_archive(str(workspace), "zip", workspace)
        )
        page.wait_for_selector(f"#lesson h1:has-text('Step {number}')")
        page.wait_for_selector(_ANSWERED)
        waits = [(run(), after_a_pause(ptw)) for _ in range(_SAVES)]
    seconds, baseline = map(median, zip(*waits, strict=True))
    return (
        f"ptw {1000 * baseline:.0f} ms, page {1000 * seconds:.0f} ms, "
        f"{seconds / baseline:.2f} times"
    )

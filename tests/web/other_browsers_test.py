"""The start, a verdict and the download, in each other browser that is installed."""

import contextlib
import io
import os
import shutil
import signal
import subprocess
import threading
import zipfile
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from queue import Queue

import pytest

from benchmarks.browser import PlainHost

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name == "nt", reason="Not run there."),
]
# These browsers come with no driver, so a script in the page acts and reports.
STUDENT = """
const tell = body => fetch("report", {method: "POST", body});
const save = URL.createObjectURL;
URL.createObjectURL = zip => tell(zip) && save(zip);
const looking = setInterval(async () => {
  if (document.querySelector("#coach[aria-busy=false]")) {
    clearInterval(looking);
    await tell(verdict.innerText + document.getElementById("alert").innerText);
    download.click();
  }
}, 100);
"""


def command_of(browser, home):
    if browser == "Firefox":
        found = shutil.which("firefox") or shutil.which("firefox-esr")
        return found and [found, "--headless", "--profile", home]
    found = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    return found and shutil.which("xvfb-run") and ["xvfb-run", "-a", found]


@pytest.mark.parametrize("name", ["Firefox", "WebKitGTK"])
def test_start_verdict_and_download(name, site_folder, tmp_path):
    if not (command := command_of(name, tmp_path)):
        pytest.skip(f"{name} is not installed.")
    reports, folder = Queue(), shutil.copytree(site_folder, tmp_path / "site")
    (folder / "student.js").write_text(STUDENT)
    with (folder / "index.html").open("a") as page:
        page.write('<script type="module" src="student.js"></script>')

    class Listening(PlainHost):
        def do_POST(self):
            reports.put(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(204)
            self.end_headers()

    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(Listening, directory=folder)
    ) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        browser = subprocess.Popen(
            [*command, f"http://127.0.0.1:{host.server_port}/"],
            env=os.environ | {"HOME": str(tmp_path)},
            start_new_session=True,
        )
        try:
            assert b"The given test" in reports.get(timeout=180)
            archive = zipfile.ZipFile(io.BytesIO(reports.get(timeout=60)))
            assert b"class Card" in archive.read("war.py")
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(browser.pid, signal.SIGTERM)
            browser.wait()
            host.shutdown()

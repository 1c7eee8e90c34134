"""`kata mark` with a class of 300, beside typing a mark into the sheet and grading again."""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.common import chromium, command, environment, timed
from benchmarks.grading import from_canvas

_STUDENTS = 21


def against_a_regrade(subject: Path, scratch: Path) -> Iterator[str]:
    ids, grade = from_canvas(subject, scratch)
    timed(scratch, *grade)
    regrades = []
    for id in ids[-5:]:
        (scratch / f"out/marks-{id}.csv").write_text(f"student,style\n{id},7\n")
        regrades.append(timed(scratch, *grade)[0])
    baseline = median(regrades)
    for what, seconds in _on_the_page(scratch).items():
        yield f"{what}: {seconds:.2f} s, {seconds / baseline:.2f} of a regrade's {baseline:.2f} s"


def _on_the_page(scratch: Path) -> dict[str, float]:
    """Each time is from the key to the new page."""
    arguments = command("kata", "mark", "out", "--no-browser")
    variables = environment(scratch.parent)
    with (
        subprocess.Popen(
            arguments, cwd=scratch, env=variables, stdout=subprocess.PIPE, text=True
        ) as server,
        sync_playwright() as playwright,
    ):
        try:
            assert server.stdout
            page = playwright.chromium.launch(executable_path=chromium()).new_page()
            page.goto(server.stdout.readline())
            times = [(_after(page, "n"), _after(page, "f")) for _ in range(_STUDENTS)]
        finally:
            server.terminate()
    nexts, saves = zip(*times, strict=True)
    return {"the next student": median(nexts), "a saved mark": median(saves)}


def _after(page: Page, key: str) -> float:
    started = time.perf_counter()
    page.keyboard.press(key)
    page.evaluate(
        """() => new Promise(done => {
            const look = () => document.body.ariaBusy === "false" ? done() : setTimeout(look, 2);
            look();
        }).then(() => new Promise(requestAnimationFrame))"""
    )
    return time.perf_counter() - started

"""A student's history of red and green is shown, and changes nothing."""

import json
import zipfile

import pytest

from kata.coach import scaffold
from tests.grading.classes import GOOD, column, grade, page
from tests.support import kata, solution, write

pytestmark = pytest.mark.slow


def history(*entries, **counts):
    rows = [{"time": f"2026-03-02T{at}", "event": event} for at, event in entries]
    record = {"format": 1, "failed_first": 1, "new_tests": 2, "entries": rows}
    return json.dumps(record | counts)


def test_the_history_goes_from_the_workspace_to_both_pages(tmp_path):
    scaffold.prepare(root := tmp_path / "my-war", None, part=1)
    tests = "from war import *\ndef test_secret():\n    assert str(Card(4, 'Clubs'))\n"
    kata("status", cwd=write(root, {"war_test.py": tests}))
    for code in [(root / "war.py").read_text(), solution(1)]:
        kata("next", cwd=write(root, {"war.py": code}))
    kata("submit", cwd=root)
    with zipfile.ZipFile(root / "war-submission.zip") as archive:
        assert b"test_secret" not in archive.read("war-history.json")
    grade(tmp_path, {"jane.zip": (root / "war-submission.zip").read_bytes()})
    for name in ["index.html", "feedback/jane/feedback.html"]:
        assert "1 sitting; 1 of 1 new test failed first" in page(tmp_path, name)


def test_a_break_begins_a_new_sitting(tmp_path):
    record = history(("09:00", "red"), ("09:20", "green"), ("10:00", "red"))
    grade(tmp_path, {"jane/war.py": GOOD, "jane/war-history.json": record})
    assert "2 sittings; 1 of 2 new tests" in page(tmp_path)
    assert "2 reds and 1 greens" in page(tmp_path)


@pytest.mark.parametrize(
    "record",
    [
        b"\xff\x00",
        "[" * 100_000,
        " " * 2_000_000,
        history(("late", "red")),
        history(("09:00", "<script>")),
        history(("09:00", "red"), new_tests="<script>"),
    ],
    ids=["binary", "nested", "huge", "time", "event", "count"],
)
def test_a_damaged_history_costs_nothing(tmp_path, record):
    grade(tmp_path, {"jane/war.py": GOOD, "jane/war-history.json": record})
    assert column(tmp_path, "score", "grades.csv") == ["60"]
    assert column(tmp_path, "attention", "grades.csv") == [""]
    assert 'class="strip"' not in page(tmp_path)

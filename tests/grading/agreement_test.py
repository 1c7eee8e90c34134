"""A fact is the same wherever it is shown, and an answer settles only its own question."""

import json
import zipfile

import pytest

from kata.coach import history
from kata.coach.workspace import Workspace
from tests.grading.classes import GOOD, decide, grade, rows_of
from tests.support import MODEL_TESTS, WAR, edited, flat, graded, write

pytestmark = pytest.mark.slow


def report(folder):
    return flat((folder / "out/index.html").read_text("utf-8"))


def feedback(folder, id):
    (page,) = folder.glob(f"out/feedback/*{id}/feedback.html")
    return page.read_text("utf-8")


@pytest.mark.parametrize(
    ("row", "is_late", "is_flagged"),
    [
        (decide(11, "accept", reason="Lateness excused"), True, False),
        (decide(11, "excuse"), False, True),
        (decide(11, "late", "-5"), False, True),
        ("11,-5,,,Late", True, True),
        ("11,+5", True, True),
        ("11,,0,,Copied", True, False),
    ],
)
def test_lateness_and_a_copy_flag_are_answered_apart(
    tmp_path, row, is_late, is_flagged
):
    grade(tmp_path, {"a_LATE_11_1_war.py": WAR})
    said = grade(tmp_path, adjustments=row)
    assert ("Handed in late" in said, "much like" in said) == (is_late, is_flagged)
    assert "Accepted" not in feedback(tmp_path, 11)


def test_a_second_error_is_mended_in_the_same_copy_and_the_student_sees_both(tmp_path):
    broken = GOOD.replace("class Card:", "class Card").replace(
        "class Deck:", "class Deck"
    )
    files = {"a_11_1_war.py": broken}
    write(
        tmp_path, {"out/mended/a/war.py": broken.replace("class Card", "class Card:")}
    )
    grade(tmp_path, files, adjustments="11,,,mended/a/war.py")
    assert "in the same copy, <code>mended/a/war.py" in report(tmp_path)
    assert "Or mend" not in report(tmp_path)
    write(tmp_path, {"out/mended/a/war.py": GOOD})
    grade(tmp_path, files, adjustments="11,,,mended/a/war.py")
    assert rows_of(tmp_path / "out/grades.csv")[0]["status"] == "adjusted"
    for name in ("Card", "Deck"):
        assert f"you had <code>class {name}</code>" in feedback(tmp_path, 11)


def test_the_log_and_the_pages_count_one_history(workspace_root, tmp_path):
    workspace = Workspace(workspace_root)
    for number in range(50):
        for event in ("red", "red", "green"):
            history.add(workspace, "01_card", event, str(number))
    assert "50 reds, 50 greens" in history.summary(workspace)[0].text
    sent = history.to_hand_in(workspace)
    assert len(json.loads(sent)["entries"]) == 100
    files = {
        "a_11_1_war.py": GOOD,
        "a_11_2_war-history.json": sent,
        "b_12_3_war.py": GOOD,
    }
    grade(tmp_path, files, adjustments="12,,,,,11")
    assert "The last 40 are drawn. </span>50 reds and 50 greens" in report(tmp_path)
    assert "How you worked" not in feedback(tmp_path, 12)
    text = zipfile.ZipFile(tmp_path / "out/feedback.zip").read("a_11_1_war.py").decode()
    assert "50 reds and 50 greens" in text
    assert "tall mark" not in text


@pytest.fixture
def workspace_root(tmp_path):
    return write(tmp_path / "workspace", {"war.py": GOOD})


def test_one_fault_that_fails_many_tests_is_told_once():
    code = edited(WAR, "return self.cards.pop(0)", "self.cards.pop(0)")
    report = graded(code, MODEL_TESTS)
    (note,) = [note for note in report["notes"] if "on your own code" in note]
    (check,) = [check for check in report["checks"] if check["status"] == "fail"]
    assert "has no `return`" in check["message"]
    assert "more fail on your own code" in note
    assert note.endswith(check["title"])

"""No false alarm and no miss, on submissions written without sight of the judge."""

import re
import tomllib

import pytest

from kata.runner.in_process import InProcess
from tests.support import CORPUS, WAR, edited, graded, with_status

CORRECT = sorted(path.name for path in (CORPUS / "correct").iterdir())
MISTAKES = tomllib.loads((CORPUS / "mistakes.toml").read_text("utf-8"))["mistake"]
EMPTY_SUITES = sorted((CORPUS / "empty_suites").glob("*.py"))


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.py")}


def with_mistake(mistake):
    files = files_of(CORPUS / "correct" / mistake["base"])
    text = files[mistake["file"]].decode().replace("\r\n", "\n")
    for old, new in mistake["edits"]:
        text = edited(text, old.replace("\r\n", "\n"), new)
    return files | {mistake["file"]: text}


EVERY_WORK = (
    {f"{p.parent.name} {p.name}": files_of(p) for p in sorted(CORPUS.glob("[ct]*/*"))}
    | {mistake["name"]: with_mistake(mistake) for mistake in MISTAKES}
    | {p.stem: {"war.py": WAR, "war_test.py": p.read_bytes()} for p in EMPTY_SUITES}
)


@pytest.mark.slow
@pytest.mark.parametrize("name", EVERY_WORK)
def test_the_two_executors_agree(name):
    def gist(report):
        return re.sub(r"0x[0-9a-fA-F]+", "", repr(report | {"limits": []}))

    files = EVERY_WORK[name]
    assert gist(graded(others=files, executor=InProcess)) == gist(graded(others=files))


@pytest.mark.sweep
@pytest.mark.parametrize("name", CORRECT)
def test_correct_work_loses_nothing(name):
    files = files_of(CORPUS / "correct" / name)
    report = graded(others=files)
    assert report["parts"]["code"]["score"] == 60
    if "war_test.py" in files:
        assert report["parts"]["tests"]["score"] >= 36


@pytest.mark.sweep
@pytest.mark.parametrize(
    "folder", sorted((CORPUS / "thorough").iterdir()), ids=lambda p: p.name
)
def test_a_thorough_suite_earns_nine_tenths(folder):
    report = graded(others=files_of(folder))
    assert report["parts"]["code"]["score"] == 60
    assert report["parts"]["tests"]["score"] >= 36


@pytest.mark.slow
@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda mistake: mistake["name"])
def test_one_mistake_fails_its_own_class_alone(mistake):
    report = graded(others=with_mistake(mistake))
    failed = with_status(report, "fail")
    assert {c["subject"] for c in failed + with_status(report, "blocked")} == {
        mistake["subject"]
    }
    assert re.search(r"line \d", failed[0]["message"])
    assert len(failed) == 1
    assert failed[0]["id"] == mistake["fails"]
    assert mistake["says"]
    assert mistake["says"] in failed[0]["message"]
    assert 30 <= report["parts"]["code"]["score"] == mistake["marks"] < 60


@pytest.mark.sweep
@pytest.mark.parametrize("suite", EMPTY_SUITES, ids=lambda path: path.stem)
def test_an_empty_suite_earns_nothing_and_is_told_why(suite):
    report = graded(others={"war_test.py": suite.read_bytes()})
    assert report["parts"]["tests"]["score"] == 0
    assert report["notes"]


@pytest.mark.slow
def test_a_faulty_card_does_not_make_one_foul_into_several():
    (mistake,) = [m for m in MISTAKES if m["name"] == "face_down_cards_both_from_dick"]
    files = with_mistake(mistake)
    files["war.py"] += "\nCard.compare = lambda a, b: a.get_value() > b.get_value()\n"
    failed = with_status(graded(others=files), "fail")
    assert [check["subject"] for check in failed].count("Game") == 1

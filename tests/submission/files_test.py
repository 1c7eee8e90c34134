"""Files as people really save them give the clean file's score."""

import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kata.common.text import decode
from kata.course.rubric import load_rubric
from kata.judge.report import judge
from kata.submission import read_submission
from kata.submission.names import is_test_name
from tests.support import (
    WAR,
    edited,
    graded,
    notes_of,
    solution,
    submission_of,
    tarred,
    write,
    zipped,
)

pytestmark = pytest.mark.slow
TESTS = solution(6, "war_test.py")
ACCENTED = "# caf\u00e9\n" + WAR
UNGUARDED = edited(WAR, 'if __name__ == "__main__":\n    Game', "Game")
ROUND = "            rounds += 1\n"


def notebook(code):
    return json.dumps({"cells": [{"cell_type": "code", "source": [code]}]})


@pytest.mark.parametrize(
    ("code", "note"),
    [
        (b"\xef\xbb\xbf" + ACCENTED.encode(), ""),
        (ACCENTED.encode("cp1252"), "not saved as UTF-8"),
        (('# coding: shift_jis\nUP = "\u8868"\n' + WAR).encode("shift_jis"), ""),
        (("# coding: cp1251\n\u0447 = 1\n" + WAR).encode("cp1251"), ""),
        ('import sys\nsys.stdin.reconfigure(encoding="utf-8")\n' + WAR, ""),
        ("import io, sys\nsys.stdin = io.TextIOWrapper(sys.stdin.buffer)\n" + WAR, ""),
        *[
            (f"# coding: {name}\n{letter} = 1\n{WAR}".encode(name), "")
            for name, letter in [
                ("iso-8859-2", "\u0105"),
                ("iso-8859-15", "\u0153"),
                ("cp437", "\u00e9"),
                ("cp850", "\u00f8"),
                ("mac_roman", "\u00e9"),
            ]
        ],
        (("# coding: latin-1\n" + ACCENTED).encode("latin-1"), ""),
        (ACCENTED.encode("utf-16"), "not saved as UTF-8"),
        (ACCENTED.encode("utf-16-be"), "not saved as UTF-8"),
        (WAR.replace("\n", "\r\n"), ""),
        (WAR.replace("\n", "\r"), ""),
        (WAR.replace("    ", "\t"), ""),
        (
            edited(WAR, "        self.suit = suit", "\t\tself.suit = suit"),
            "tabs and spaces",
        ),
        (WAR.replace("    def", "\xa0\xa0\xa0\xa0def"), "non-breaking"),
        (UNGUARDED, "runs whenever war.py is imported"),
        (UNGUARDED + "exit()\n", "runs whenever war.py is imported"),
        (WAR + "while True:\n    Game().start()\n", "runs whenever war.py is imported"),
        ("NAME = input('Your name? ')\n" + WAR, "input()"),
        (edited(WAR, ROUND, ROUND + "            input('Press Enter')\n"), "input()"),
        (
            edited(
                WAR,
                ROUND,
                ROUND + "            while input('Type \"go\": ') != 'go': pass\n",
            ),
            "input()",
        ),
        (
            edited(WAR, ROUND, ROUND + "            import time; time.sleep(9)\n"),
            "sleep()",
        ),
        (edited(WAR, ROUND, ROUND + "            import os; os.system('cls')\n"), ""),
        (edited(WAR, 'other_card: "Card"', "other_card: Card"), ""),
    ],
    ids=lambda value: value if len(value) < 40 else "code",
)
def test_a_habit_costs_nothing(code, note):
    report = graded(code, TESTS)
    assert report["score"] == 100
    assert note in notes_of(report)


@pytest.mark.parametrize(
    "files",
    [
        {"War.py": WAR, "test_war.py": TESTS.replace("from war", "from War")},
        {"war (1).py": WAR, "war_test (1).py": TESTS},
        {"war_latest.py": WAR, "cardtests.py": TESTS.replace("war ", "war_latest ")},
        {"war.py.txt": WAR, "WarTest.py": TESTS},
        {"cards.py": WAR, "tests.py": TESTS.replace("from war", "from cards")},
        {
            "hw/src/war.py": WAR,
            "hw/tests/test_all.py": TESTS.replace("from war", "from src.war"),
        },
        {"war.py": "from parts import *", "parts.py": WAR, "war_test.py": TESTS},
        {"war.ipynb": notebook(WAR), "war_test.ipynb": notebook(TESTS)},
        {"war.py": WAR, "war_test.py": TESTS, "plots.ipynb": notebook("#" * 2**21)},
        {"a.tar.gz": tarred({"./hw/war.py": WAR, "./hw/war_test.py": TESTS})},
        {"a.tgz": tarred({"b.tar": tarred({"war.py": WAR}, "")}), "a_test.py": TESTS},
        {"A.TAR.XZ": tarred({"war.py": WAR, "war_test.py": TESTS}, "xz")},
        {"war.py": WAR + TESTS.replace("from war import", "# ")},
        {"a.zip": zipped({"x/b.zip": zipped({"war.py": WAR, "war_test.py": TESTS})})},
        {
            "war.py": WAR,
            "war_test.py": TESTS,
            "__MACOSX/._war.py": b"\0\5",
            "random.py": "1/0",
        },
        {
            "my-war/war.py": WAR,
            "my-war/war_test.py": TESTS,
            "steps/01_card/war.py": "class A: 0",
        },
    ],
    ids=lambda files: " ".join(files),
)
def test_names_and_folders_cost_nothing(files):
    report = judge(submission_of(files), load_rubric())
    assert (report["score"], report["attention"]) == (100, [])


@pytest.mark.parametrize(
    ("files", "note"),
    [
        (
            {"war.py": "class Card:\n    def f(self)\n"},
            "war.py, line 2: Python cannot read",
        ),
        ({"war.py": "class Card:\n    print 'hi'\n"}, "This is Python 2"),
        ({"war.py": "\nimport not_here\n" + WAR}, "line 2: The module `not_here`"),
        ({"war.py": "import sys\nsys.exit()\n" + WAR}, "line 2"),
        ({"war.py": b"\x00\x01\x02\xff" * 9 + b"x"}, "war.py"),
        ({"essay.docx": "...", "war_test.py": TESTS}, "war.py is missing"),
        ({"solutions/09_game_start/war.py": WAR}, "war.py is missing"),
        ({"a.zip": zipped({"../war.py": WAR})}, "leads out of its folder"),
        (
            {"a.zip": zipped({"war.py": WAR, "big": bytes(101 * 2**20)})},
            "more than 100 MB",
        ),
        ({"a.zip": zipped({f"{n}": "" for n in range(5001)})}, "more than 5,000 files"),
        (
            {
                "a.zip": zipped(
                    {"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({})})})}
                )
            },
            "nested",
        ),
        ({"a.zip": "not a zip"}, "damaged"),
        ({"a.tar.gz": tarred({"war.py": WAR})[:-200]}, "damaged"),
        ({"a.tar": "not a tar"}, "damaged"),
        ({"a.tar.gz": tarred({"../war.py": WAR})}, "leads out of its folder"),
        ({"a.tar.gz": tarred({"big": bytes(101 * 2**20)})}, "more than 100 MB"),
        ({"a.tgz": tarred({f"{n}": "" for n in range(5001)})}, "more than 5,000"),
        ({"work.7z": "7z"}, "work.7z is an archive that the kata cannot open"),
        ({"war.py": "#" * 2**21}, "larger than 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "files",
)
def test_what_cannot_run_gets_a_result_that_names_the_cause(files, note):
    report = judge(submission_of(files), load_rubric())
    assert report["score"] == 0
    assert note in notes_of(report)
    assert report["attention"]


@given(st.text("\u2660\u2665\u2713\u2554\u2550\U0001f0a1\u00e9\u0131 x,"))
def test_valid_utf_8_is_never_taken_for_anything_else(symbols):
    for text in (f"student,id\n{symbols},1\n", f"# {symbols}\n{WAR}"):
        assert decode(text.encode()) == text


@pytest.mark.parametrize(("name", "pack"), [("a.zip", zipped), ("a.tgz", tarred)])
def test_exactly_5000_files_are_within_the_limit(name, pack):
    files = {"war.py": WAR} | {f"{n}": "" for n in range(4999)}
    assert submission_of({name: pack(files)}).problem == ""


def test_an_archive_that_may_hold_the_tests_is_named():
    (doubt,) = submission_of({"war.py": WAR, "rest.rar": "Rar!"}).doubts
    assert "rest.rar" in doubt


def test_two_different_main_files_are_put_to_a_person():
    submission = submission_of({"war.py": WAR, "old/war.py": solution(3)})
    assert submission.doubts == ["war.py was graded; old/war.py differs from it."]


@pytest.mark.skipif(os.name == "nt", reason="Links need privileges on Windows.")
def test_a_link_to_someone_elses_work_is_not_followed(tmp_path):
    write(tmp_path, {"jane/war.py": WAR, "dick/notes.txt": ""})
    (tmp_path / "dick" / "war.py").symlink_to(tmp_path / "jane" / "war.py")
    assert "a link, which is not followed" in read_submission(tmp_path / "dick").problem


@pytest.mark.parametrize(
    ("name", "is_test"),
    [
        *[
            (name, True)
            for name in ("tests.py", "WarTest.py", "WARTESTS.PY", "a test.doc")
        ],
        *[
            (name, False)
            for name in ("war_latest.py", "conftest.py", "Contestant", "war")
        ],
    ],
)
def test_a_name_says_test_only_as_a_word(name, is_test):
    assert is_test_name(name) == is_test


@pytest.mark.parametrize(
    ("name", "packing"),
    [("war.tar", ""), ("war.tar (1).gz", "gz"), ("war.tar-2.xz", "xz")],
)
def test_a_tar_is_opened_whatever_it_starts_with_and_however_it_is_numbered(
    name, packing
):
    packed = tarred({"BZh91AY/war.py": WAR}, packing)
    assert submission_of({name: packed}).code[0].text == WAR

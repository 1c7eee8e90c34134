"""The questions for a talk are true of the student's own code."""

import re

import pytest

from kata.course.rubric import load_rubric
from kata.marking.talk import questions_on
from kata.submission import read_submission
from tests.support import edited, model_work, run, write

pytestmark = pytest.mark.slow


def questions(folder, files):
    return questions_on(read_submission(write(folder, files)), load_rubric())


def test_the_test_that_is_named_does_fail_on_the_changed_line(tmp_path):
    files = model_work(9)
    change, traced, _ = questions(tmp_path, files)
    line = int(re.search(r"line (\d+)", change.asked)[1])
    old, new = (text[2:] for text in change.shown.split("\n"))
    lines = files["war.py"].split("\n")
    lines[line - 1] = edited(lines[line - 1], old, new)
    write(tmp_path, {"war.py": "\n".join(lines)})
    test = re.search(r"`(.*?)` then fails", change.answer)[1]
    assert run("pytest", f"war_test.py::{test}", cwd=tmp_path).returncode == 1
    assert traced.shown.startswith("def test_")


def test_without_tests_ours_are_used_and_that_is_said(tmp_path):
    asked = questions(tmp_path, model_work(9, tests=False))
    assert len(asked) == 3
    assert "Our published" in asked[0].answer
    assert not any("your test" in each.asked.lower() for each in asked)


def test_work_that_cannot_run_gives_none(tmp_path):
    assert questions(tmp_path, model_work(9) | {"war.py": "class Card"}) == []


def test_no_test_is_named_if_the_change_stops_the_whole_file(tmp_path):
    tests = "from war import *\ndeck = Deck()\ndeck.fill()\nall_ = deck.deal(52)\n"
    tests += "assert len(set(map(str, all_))) == 52\none = all_[0]\n"
    tests += "def test_it():\n    assert one.get_value() == 1"
    asked = questions(tmp_path, model_work(9) | {"war_test.py": tests})
    assert not [
        each for each in asked if "then fails" in each.answer and "deal" in each.asked
    ]

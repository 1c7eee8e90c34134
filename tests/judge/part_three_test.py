"""Grading part three."""

import pytest

from kata import course
from kata.judge.report import judge
from kata.war.steps.step_17_beggar import tricks_in
from tests.support import (
    MODEL_TESTS,
    WAR,
    edited,
    model_work,
    rubric_of,
    solution,
    submission_of,
    with_status,
)

SUPPLIED = {name: path.read_text("utf-8") for name, path in course.supplied().items()}


@pytest.fixture
def graded(tmp_path):
    def grade(files, rubric="last_step = 17\nskip_part = 2"):
        return judge(submission_of(files), rubric_of(tmp_path, rubric))

    return grade


def test_the_model_answer_has_full_marks(graded):
    assert graded(model_work(17), "last_step = 17")["score"] == 100


def test_part_two_can_be_left_out(graded):
    files = model_work(16) | {"war.py": WAR}
    assert graded(files, "last_step = 16\nskip_part = 2")["score"] == 100


def test_supplied_code_earns_nothing_as_it_came(graded):
    work = {"war.py": WAR, "war_test.py": MODEL_TESTS}
    assert graded(work | SUPPLIED)["score"] == graded(work)["score"] < 80


def test_supplied_code_that_is_broken_costs_no_other_step(graded):
    files = model_work(17) | {"league.py": "class League\n"}
    lost = [c["id"] for c in graded(files)["checks"] if c["status"] != "pass"]
    assert [id for id in lost if not id.startswith(("league", "table", "newc"))] == []


def test_part_one_is_graded_alike_with_part_three_beside_it(graded):
    assert graded(model_work(17), "")["score"] == 100


@pytest.mark.sweep
@pytest.mark.parametrize(
    "tangle",
    [
        "def commentary(*given):\n    return tangle(*given)\n",
        "class Words:\n    tangle = staticmethod(tangle)\n"
        "def commentary(*given):\n    return Words.tangle(*given)\n",
    ],
)
def test_a_tangle_that_is_only_moved_is_not_smaller(graded, tangle):
    code = edited(SUPPLIED["commentator.py"], "def commentary", "def tangle") + tangle
    report = graded(model_work(15) | {"commentator.py": code}, "last_step = 15")
    assert "commentary_is_smaller" in [c["id"] for c in with_status(report, "fail")]


@pytest.mark.sweep
@pytest.mark.parametrize(
    "edit",
    [
        ("13: 3, 1: 4}", "13: 3, 14: 4}"),
        ("def beggar(", "def begger("),
        ("waiter + pile,", "waiter + pile[::-1],"),
        ("return waiter + pile, layer", "return layer, waiter + pile"),
        ("if debt > 0 or owed == 0", "if owed == 0"),
        (
            "            return None\n        seen.add",
            "            break\n        seen.add",
        ),
        ("while leader and other", "while leader and other and len(seen) < 1000"),
    ],
)
def test_a_slip_in_beggar_is_told_once(graded, edit):
    report = graded({"war.py": edited(solution(17), *edit)})
    failed = with_status(report, "fail")
    assert len([check for check in failed if check["subject"] == "beggar"]) == 1


def test_positions_that_outlive_a_game_are_a_slip(graded):
    code = edited(
        solution(17), "    seen = set()\n", "    seen = SEEN\n    before = len(seen)\n"
    )
    code = (
        edited(code, "return len(seen)", "return len(seen) - before") + "SEEN = set()"
    )
    assert "beggar" in [
        c["subject"] for c in with_status(graded({"war.py": code}), "fail")
    ]


@pytest.mark.parametrize(
    ("first", "second", "tricks"),
    [
        ("------------KAQ----J------", "-JQQK---K----JK--QA-A-JA--", 670),
        ("--A-Q--J--J---Q--AJ-K---K-", "-J-------Q------A--A--QKK-", 1016),
        ("---AJ--Q---------QAKQJJ-QK", "-----A----KJ-K--------A---", 1164),
        ("---K---Q-KQAJ-----AAJ--J--", "----------Q----KQ-J-----KA", None),
    ],
)
def test_our_rules_agree_with_the_published_deals(first, second, tricks):
    values = {"-": 2, "J": 11, "Q": 12, "K": 13, "A": 1}
    assert tricks_in(*([values[m] for m in hand] for hand in (first, second))) == tricks


def test_supplied_code_that_cannot_run_waits_only_where_it_is_marked(graded):
    files = model_work(14, tests=False) | {"league.py": "class League\n"}
    report = graded(files, "last_step = 14")
    assert (report["unusable"], report["refused_line"]["file"]) == (
        ["league.py"],
        "league.py",
    )
    assert graded(files, "")["attention"] == []

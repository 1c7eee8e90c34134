"""What the page is told. None of this needs a browser."""

import json
import re

import pytest

from kata import course
from kata.browser.executor import executor
from kata.browser.session import Session
from kata.coach import scaffold
from kata.coach.task_text import in_full
from kata.coach.verdict import examine
from kata.coach.workspace import Workspace
from kata.course.rubric import load_rubric
from kata.war.text_templates import filled
from tests.support import WAR, edited, solution, write


@pytest.mark.parametrize("step", course.all_steps(), ids=lambda step: step.id)
def test_a_lesson_asks_for_no_terminal_without_saying_so(step):
    lesson = filled(step.lesson, load_rubric().settings, is_a_page=True)
    before_the_notice = lesson.partition("> `kata` commands need")[0]
    assert not re.search(r"terminal|`kata |ress `\w`", before_the_notice)
    assert step.title in before_the_notice
    assert "$" not in lesson


@pytest.mark.parametrize(("code", "tests"), [(2, 2), (3, 2), (3, 3), (2, 3), (9, 3)])
def test_stopping_a_job_early_changes_no_verdict(tmp_path, code, tests):
    def verdict(name, **options):
        scaffold.prepare(tmp_path / name, course.step_numbered(3), part=1)
        files = {
            "war.py": solution(code),
            "war_test.py": solution(tests, "war_test.py"),
        }
        workspace = Workspace(write(tmp_path / name, files))
        found = examine(workspace, workspace.submission(), **options)
        return found.task.kind, found.progress, in_full(found)

    early = executor(lambda *_: None, course.all_steps()[:3])
    assert verdict("early", executor=early) == verdict("usual")


def asked(tmp_path, step, code, tests="", **request):
    scaffold.prepare(tmp_path, course.step_numbered(step), part=1)
    files = {"war.py": code, "war_test.py": tests}
    session = Session(str(tmp_path), lambda *_: None)
    return json.loads(session.answer(json.dumps(request | {"files": files})))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("{winner} wins.", "Dick wins.", "The game printed"),
        ("ROUNDS = 25", "ROUNDS = 99", "still going"),
    ],
)
def test_the_table_opens_at_a_lie_or_an_overrun_too(tmp_path, old, new, said):
    game = asked(tmp_path, 9, edited(WAR, old, new), action="game")["game"]
    assert said in game["said"]
    assert game["opens_at"] > 0


@pytest.mark.slow
def test_a_deck_that_grows_for_ever_is_traced(tmp_path):
    code = edited(solution(4), "for value in range(1, 14):", "while (value := 1):")
    rows = asked(tmp_path, 4, code, action="why")["why"]["rows"]
    assert any("while" in row["text"] for row in rows)


def test_a_trace_that_was_stopped_leaves_the_verdict_alone(tmp_path):
    stopped = {"file": "war.py", "line": 3, "seconds": 10}
    reply = asked(tmp_path, 1, solution(1), action="why", stopped=stopped)
    assert "verdict" not in reply
    assert "line 3" in reply["refusal"]


def test_hands_stay_in_sight_and_each_is_drawn_once(tmp_path):
    tests = (
        "from war import *\ndef test_it():\n    dick, jane = Player('D'), Player('J')\n"
        "    dick.take([Card(9, 'Clubs')]); jane.take([Card(2, 'Clubs')])\n"
        "    assert Game().play_round(dick, jane) is dick\n"
    )
    code = edited(WAR, "if difference > 0:", "if difference > 20:")
    code = edited(code, "if difference < 0:", "if difference:")
    rows = asked(tmp_path, 7, code, tests, action="why")["why"]["rows"]
    first = next(n for n, row in enumerate(rows) if row["piles"])
    for row in rows[first:]:
        hands = [pile["name"] for pile in row["piles"] if pile["is_top_first"]]
        assert hands == ["dick", "jane"]


def test_a_heading_that_is_printed_first_belongs_to_its_own_round(tmp_path):
    heading, round_ = 'print(f"Round {rounds}")', "winner = self.play_round(dick, jane)"
    code = edited(edited(WAR, heading, "pass"), round_, f"{heading}; {round_}")
    frames = asked(tmp_path, 9, code, action="game")["game"]["frames"]
    headings = [(f["round"], re.findall(r"Round (\d+)", f["printed"])) for f in frames]
    assert [(n, found) for n, found in headings if found and found != [str(n)]] == []


def test_a_step_that_breaks_loses_its_tick(tmp_path):
    code = edited(WAR, "self.cards.pop(0)", "self.cards.pop()")
    done = asked(tmp_path, 9, code, action="check")["verdict"]["done"]
    assert (done["2"], done["3"]) == (True, False)


def test_a_passing_test_gets_its_remark_after_the_verdict(tmp_path):
    scaffold.prepare(tmp_path, course.step_numbered(2), part=1)
    tests = "from war import *\ndef test_gap():\n"
    tests += "    assert Card(2, 'Clubs').compare(Card(9, 'Clubs')) == -7"
    session, files = Session(str(tmp_path), lambda *_: None), {}
    for action in ("check", "closer look"):
        files |= {"war.py": solution(2), "war_test.py": tests}
        reply = json.loads(
            session.answer(json.dumps({"action": action, "files": files}))
        )
        files |= reply["records"]
    assert "test_gap asks for more" in reply["remark"]

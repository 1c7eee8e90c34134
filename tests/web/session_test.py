"""What the page is told. None of this needs a browser."""

import json
import re

import pytest

from kata import course
from kata.browser.executor import executor
from kata.browser.session import Session
from kata.coach import scaffold
from kata.coach.verdict import examine
from kata.coach.workspace import Workspace
from kata.rubric import load_rubric
from kata.war.settings import filled
from tests.support import WAR, edited, solution, write


@pytest.mark.parametrize("step", course.all_steps(), ids=lambda step: step.id)
def test_a_lesson_asks_for_no_terminal_without_saying_so(step):
    lesson = filled(step.lesson, load_rubric().settings, is_a_page=True)
    before_the_notice = lesson.partition("> `kata` commands need")[0]
    assert not re.search(r"terminal|`kata |ress `\w`", before_the_notice)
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
        return found.task.kind, found.progress, found.problem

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
    film = asked(tmp_path, 9, edited(WAR, old, new), action="film")["film"]
    assert said in film["said"]
    assert film["opens_at"] > 0


def test_a_deck_that_grows_for_ever_is_traced(tmp_path):
    code = edited(solution(4), "for value in range(1, 14):", "while (value := 1):")
    rows = asked(tmp_path, 4, code, action="why")["why"]["rows"]
    assert any("while" in row["text"] for row in rows)


def test_a_trace_that_was_stopped_leaves_the_verdict_alone(tmp_path):
    stopped = {"file": "war.py", "line": 3, "seconds": 10}
    reply = asked(tmp_path, 1, solution(1), action="why", stopped=stopped)
    assert "verdict" not in reply
    assert "line 3" in reply["refusal"]

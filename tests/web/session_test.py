"""What the page is told. None of this needs a browser."""

import re

import pytest

from kata import course
from kata.browser.executor import executor
from kata.browser.wording import NEEDS_A_TERMINAL, lesson_for_the_page
from kata.coach import scaffold
from kata.coach.verdict import examine
from kata.coach.workspace import Workspace
from tests.support import solution, write


@pytest.mark.parametrize("step", course.all_steps(), ids=lambda step: step.id)
def test_a_lesson_asks_for_no_terminal_without_saying_so(step):
    lesson = lesson_for_the_page((step.folder / "README.md").read_text("utf-8"))
    before_the_notice = lesson.partition(NEEDS_A_TERMINAL)[0]
    assert not re.search(r"terminal|`kata |ress `\w`", before_the_notice)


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

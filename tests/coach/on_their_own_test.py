"""Part three: the help fades, and each step is judged on what it teaches."""

import pytest

from kata import course
from kata.coach import scaffold
from kata.coach.hints import next_hint
from kata.coach.memory import Memory
from kata.coach.screen import COMMANDS, screen
from kata.coach.task_text import in_full
from kata.coach.verdict import begin_the_next_step, examine
from kata.coach.workspace import Workspace
from tests.support import MODEL_TESTS, WAR, edited, flat, kata, solution, write

pytestmark = pytest.mark.slow

JANE = """
def test_jane():
    league = League()
    for winner in ["Dick"] * 3 + ["Jane"] * 4:
        league.record("Dick", "Jane", winner)
    assert league.table()[0] == "12 Jane"
"""
SALLY = """
def test_sally():
    league = League()
    league.join("Sally")
    assert league.form_guide() == ["Sally: 0.0 a game"]
"""


def supplied(name):
    return course.supplied()[name].read_text("utf-8")


def look(root, files=None):
    workspace = Workspace(write(root, files or {}))
    verdict = examine(workspace, workspace.submission())
    rows = screen(verdict, Memory().after(verdict), [], COMMANDS)
    assert len(rows) <= 23
    return verdict, flat(" ".join(row.text for row in rows))


def hint(root, verdict):
    return flat(" ".join(row.text for row in next_hint(Workspace(root), verdict)))


def test_part_three_follows_step_9_and_part_two_can_come_later(workspace):
    look(workspace, {"war.py": WAR, "war_test.py": MODEL_TESTS})
    scaffold.prepare(workspace, None, part=3)
    verdict, shown = look(workspace)
    last = len(course.all_steps())
    assert [step.number for step in verdict.steps[8:]] == [9, *range(14, last + 1)]
    assert f"9 of {last - 4} steps done Step 14: A bug report" in shown
    scaffold.prepare(workspace, None, part=2)
    assert f"9 of {last} steps done Step 10" in look(workspace)[1]


def test_supplied_code_overwrites_nothing(workspace):
    write(workspace, {"league.py": "mine = 1\n"})
    (said,) = scaffold.prepare(workspace, None, part=3)
    assert (workspace / "league.py").read_text() == "mine = 1\n"
    assert "steps/14_bug_report/league.py.txt" in said
    assert (workspace / "commentator.py").read_text() == supplied("commentator.py")
    assert scaffold.prepare(workspace, None, part=3) == []


def test_red_is_pytests_own_report_and_the_explanation_waits_for_a_hint(at_step):
    root = at_step(14)
    verdict, shown = look(root, {"league_test.py": supplied("league_test.py") + SALLY})
    assert "league.py:39: in average" in shown
    assert "E ZeroDivisionError: division by zero" in shown
    assert "Look at" not in shown
    assert "Look at league.py, line 39" in hint(root, verdict)


def test_a_mend_needs_a_test_that_fails_on_the_code_as_supplied(at_step):
    root, tests = at_step(14), supplied("league_test.py")
    assert "Jane's complaint" in look(root)[1]
    _, shown = look(root, {"league.py": solution(14, "league.py")})
    assert "still pass when `table` is put back as it was supplied" in shown
    assert (
        "put back as they were supplied"
        in look(root, {"league_test.py": tests + JANE})[1]
    )
    assert "14 is done" in look(root, {"league_test.py": tests + JANE + SALLY})[1]


def test_untested_code_is_pinned_then_made_smaller_and_then_given_its_rule(at_step):
    root, model = at_step(15), solution(15, "commentator.py")
    pins = solution(15, "commentator_test.py").rpartition("\n\ndef ")[0]
    assert "write a first test of `commentary`" in look(root)[1]
    assert (
        "still pass when a win takes one card more"
        in look(root, {"commentator_test.py": pins})[1]
    )
    pins += "\ndef test_27():\n    assert 'wins' in commentary('Jane', 27, 2, 25)\n"
    assert "more than 15 statements" in look(root, {"commentator_test.py": pins})[1]
    tidy = edited(model, "HALF + 1", "-1")
    assert "wins by a whisker" in look(root, {"commentator.py": tidy})[1]
    changed = edited(tidy, "if wars == 1:", "if wars % 10 == 1:")
    assert "all that it said before" in look(root, {"commentator.py": changed})[1]


def test_the_last_step_names_nothing_until_a_review_is_asked_for(at_step):
    root, code = at_step(17), solution(16) + "\ndef beggar(a, b):\n    return 1\n"
    verdict, shown = look(root, {"war.py": code})
    assert "take the next test from your list" in shown
    assert "beggar" not in shown.replace("17_beggar", "")
    assert begin_the_next_step(Workspace(root), verdict) == ""
    verdict, shown = look(root)
    assert (
        "The review finds that this is not true yet. A game with one penalty" in shown
    )
    assert "should be 2" not in shown
    assert "`beggar` returned 1, but it should be 2" in hint(root, verdict)
    assert (
        "take the next test from your list" in look(root, {"war.py": solution(17)})[1]
    )


def test_the_deals_of_the_lesson_do_not_finish_the_last_step(at_step):
    model = solution(17, "war_test.py")
    tests = model.partition("def test_the_pile_is_a_last_trick")[0]
    tests += "def test_the_lessons():\n    assert tricks('J-', '--') == 2\n"
    tests += model[model.index("def test_the_longest_game_known") :]
    root = at_step(17)
    verdict, _ = look(root, {"war.py": solution(17), "war_test.py": tests})
    begin_the_next_step(Workspace(root), verdict)
    assert "in a short game, `beggar` asks no payment for an ace" in look(root)[1]


def test_a_slip_at_27_cards_is_the_codes_while_the_rule_is_to_come(at_step):
    code = edited(supplied("commentator.py"), "cards > 26", "cards > 27")
    pin = "assert commentary('Jane', 27, 2, 25) == 'Jane wins after 2 wars.'"
    tests = f"from commentator import commentary\ndef test_27():\n    {pin}"
    files = {"commentator.py": code, "commentator_test.py": tests}
    assert look(at_step(15), files)[0].task.kind == "mend code"


@pytest.mark.parametrize("step", [15, 16])
def test_no_bug_is_named_before_there_is_a_test(at_step, step):
    assert "write a first test of" in look(at_step(step))[1]


def test_pytests_report_is_whole_in_a_wide_terminal(at_step, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    wanted = [f"{n} is a long line of the table" for n in range(4)]
    tests = f"from league import League\ndef test_it():\n    assert League().table() == {wanted}"
    shown = look(at_step(14), {"league_test.py": tests})[1]
    assert f"E AssertionError: assert [] == {wanted}" in shown
    assert "-v" not in shown


@pytest.mark.parametrize("step", [14, 17])
def test_the_answer_shows_only_what_the_step_adds(at_step, step):
    shown = kata("solution", "--yes", cwd=at_step(step)).stdout
    assert ("def table" if step == 14 else "def play_trick") in shown
    assert "def join" not in shown
    assert "def play_round" not in shown


def test_a_test_of_a_function_that_is_not_there_yet_is_not_blamed(at_step):
    root = at_step(17)
    for call in [
        "beggar([war.Card(2, 'Clubs')], [war.Card(3, 'Clubs')])",
        "play_trick()",
    ]:
        tests = f"import war\ndef test_it():\n    assert war.{call} == 1\n"
        verdict, _ = look(root, {"war_test.py": tests})
        assert verdict.task.kind == "mend code"
        assert "at fault" not in hint(root, verdict)


def test_only_their_own_reds_are_counted(at_step):
    root, tests = at_step(14), supplied("league_test.py") + JANE + SALLY
    memory = Memory().after(look(root)[0])
    memory = memory.after(look(root, {"league_test.py": tests})[0])
    memory = memory.after(look(root, {"league.py": solution(14, "league.py")})[0])
    assert memory.tally(14) == (2, 2)


def test_any_line_for_a_newcomer_answers_the_complaint(at_step):
    line = 'f"{name}: {self.average(name):.1f} a game"'
    kind = f'{line} if self.played(name) else f"{{name}}: new"'
    files = {"league.py": edited(solution(14, "league.py"), line, kind)}
    files["league_test.py"] = (
        supplied("league_test.py") + JANE + SALLY.replace("0.0 a game", "new")
    )
    assert "14 is done" in look(at_step(14), files)[1]


def test_a_hint_names_the_steps_own_files(at_step):
    root = at_step(14)
    assert "a test in league_test.py" in hint(root, look(root)[0])
    code = edited(supplied("league.py"), "sorted(lines, reverse=True)", "lines.sort()")
    verdict, _ = look(root, {"league.py": code})
    assert in_full(verdict).place.code == "def table(self) -> list[str]:"


def test_the_tests_that_come_with_a_late_start_are_not_counted_as_new(at_step):
    root = at_step(17)
    memory = Memory.of(Workspace(root)).after(look(root)[0])
    assert memory.tally(17) == (0, 0)

"""No line of a student's is shown without evidence, and no text sways a verdict."""

import itertools

import pytest

from kata import course
from kata.coach import scaffold
from kata.coach.hints import next_hint
from kata.coach.task_text import in_full
from kata.coach.verdict import examine
from kata.coach.workspace import Workspace
from kata.runner.in_process import InProcess
from tests.coach.slips_test import judged
from tests.coach.verdicts_test import FULL, HEAD, one_test
from tests.support import WAR, edited, flat, graded, model_work, solution, write

STACKED = """
def test_it(capsys, monkeypatch):
    cards = {}
    {}
    monkeypatch.setattr(Deck, "shuffle", lambda self, *anything: None)
    monkeypatch.setattr(Deck, "fill", lambda self: self.put(cards))
    {}
    assert capsys.readouterr().out.splitlines()[2] == "Jane wins."
"""
KINGS = "[Card(13, 'Clubs')] * 26 + [Card(2, 'Clubs')] * 26"


def on_their_own(root, step, files):
    """Return the verdict, and all that the hints say."""
    scaffold.prepare(root, course.step_numbered(step), part=1)
    workspace = Workspace(write(root, files))
    verdict = examine(workspace, workspace.submission())
    rows = [row for _ in range(4) for row in next_hint(workspace, verdict)]
    return verdict, flat(" ".join(row.text for row in rows))


def test_a_comment_does_not_turn_a_wrong_test_into_wrong_code(tmp_path):
    tests = one_test(
        FULL, "deck.get()  # deck.cards.pop(0)", "assert deck.size() == 52"
    )
    verdict, shown = judged(tmp_path, 6, solution(6), tests)
    assert verdict.task.kind == "mend test"
    assert "The test is at fault" in shown


@pytest.mark.parametrize(
    "lines",
    [
        [FULL, "assert len(deck.cards) == 51"],
        ["deck = Deck(); deck.cards = [1]", "assert deck.size() == 2"],
        ["assert Deck().size() == len(SUITS)"],
        ["import war; war.SUITS = []", FULL, "assert deck.size() == 1"],
        ["with pytest.raises(ValueError, match='too few'):", "    Deck().deal(1)"],
        [
            "with pytest.raises(ValueError) as caught:",
            "    Deck().deal(1)",
            "assert str(caught.value) == 'too few'",
        ],
    ],
)
def test_what_no_lesson_promises_is_left_undecided(tmp_path, lines):
    verdict, shown = judged(tmp_path, 6, solution(6), one_test(*lines))
    assert verdict.task.kind == "check test"
    assert "Our checks pass on all the code that this test reached" in shown
    assert in_full(verdict).seen[0].file == "war_test.py"
    assert "war.py" not in shown


@pytest.mark.parametrize(
    ("own", "call"),
    [
        ("", "Deck().is_empty()"),
        ("    def is_empty(self):\n        return False\n", "Deck().is_empty()"),
        ("", "Deck(jokers=2).size()"),
    ],
)
def test_a_feature_of_their_own_is_theirs_to_write(tmp_path, own, call):
    code = edited(solution(3), "    def size(", f"{own}    def size(")
    verdict, _ = judged(tmp_path, 3, code, one_test(f"assert {call}"))
    assert (verdict.task.kind, in_full(verdict).place) == ("mend code", None)


def test_a_getter_is_not_blamed_for_a_wrong_start(tmp_path):
    code = edited(
        solution(6), "self.deck = Deck()", "self.deck = Deck(); self.deck.fill()"
    )
    verdict, shown = judged(
        tmp_path, 6, code, one_test("assert not Player('x').count()")
    )
    assert in_full(verdict).place is None
    assert "or `__init__`" in shown


def test_a_forgotten_return_is_not_called_missing_brackets(tmp_path):
    code = edited(solution(2), "return self.value\n", "self.value\n")
    _, shown = judged(tmp_path, 2, code, "")
    assert "has no `return`" in shown
    assert "brackets" not in shown


def test_a_flaw_in_one_class_explains_no_fault_of_another():
    code = edited(WAR, 'return f"{self.value} of {self.suit}"', "print(self.value)")
    code = edited(code, "dealt.append(self.get())", "dealt.append(self.cards[_])")
    failed = [c for c in graded(code)["checks"] if c["status"] == "fail"]
    assert ["__str__" in check["message"] for check in failed] == [True, False]


def test_a_mended_bug_is_not_hinted_at(tmp_path):
    tests = (
        "from league import League\ndef test_it():\n    league = League()\n"
        "    league.record('Jane', 'Bob', 'jane')\n    assert '3 Jane' in league.table()"
    )
    files = model_work(14) | {"league_test.py": tests}
    verdict, hints = on_their_own(tmp_path, 14, files)
    assert (verdict.task.kind, in_full(verdict).seen[0].file) == (
        "mend test",
        "league_test.py",
    )
    assert "sorted" not in hints


def test_a_pin_that_the_new_rule_outdates_is_the_thing_to_mend(tmp_path):
    tests = (
        "from commentator import commentary\ndef test_it():\n"
        "    assert commentary('Jane', 27, 1, 25) == 'Jane wins after 1 war.'"
    )
    files = model_work(15) | {"commentator_test.py": tests}
    verdict, hints = on_their_own(tmp_path, 15, files)
    assert verdict.task.kind == "mend test"
    assert "The new rule changes the sentence" in hints
    assert "undo" not in hints


@pytest.mark.parametrize(
    ("parts", "task", "said"),
    [
        (["[13] * 52", "", "Game().start()"], "check test", "Our checks pass"),
        ([KINGS, "Game().start()", ""], "mend test", "still left to chance"),
    ],
)
def test_a_slip_in_stacking_a_game_stays_in_the_test(tmp_path, parts, task, said):
    files = model_work(15) | {"war_test.py": HEAD + STACKED.format(*parts)}
    verdict, hints = on_their_own(tmp_path, 16, files)
    assert (verdict.task.kind, in_full(verdict).seen[0].file) == (task, "war_test.py")
    assert said in hints


@pytest.mark.parametrize(
    "patch",
    [
        "random.shuffle = lambda cards: None",
        "builtins.print = lambda *words: None",
        "Deck.shuffle = lambda self: None",
    ],
)
def test_a_patch_that_is_left_behind_is_told_at_its_test(tmp_path, patch):
    tests = "import builtins, random\n" + one_test(patch, "assert not Deck().size()")
    verdict, shown = judged(tmp_path, 9, WAR, tests)
    assert (verdict.task.kind, in_full(verdict).place.code) == (
        "mend test",
        "def test_it():",
    )
    assert "never puts it back" in shown


@pytest.mark.parametrize(
    ("edit", "line", "said"),
    [
        (("", ""), "assert deck.size() == 51", "The test is at fault"),
        (("", ""), "assert len(deck.cards) == 51", "Our checks pass"),
        (
            ("range(1, 14)", "range(1, 13)"),
            "assert deck.size() == 52",
            "It reaches the fault that this check found",
        ),
    ],
)
def test_a_grade_gives_the_screens_verdict(edit, line, said):
    *_, note = graded(WAR.replace(*edit), one_test(FULL, line))["notes"]
    assert said in note


@pytest.mark.parametrize(("step", "name"), [(14, "league.py"), (15, "commentator.py")])
def test_a_supplied_file_that_cannot_run_is_told_at_its_line(tmp_path, step, name):
    text = (
        course.supplied()[name]
        .read_text("utf-8")
        .replace("-> str:", "-> str")
        .replace("-> None:", "-> None")
        .replace("):\n", ")\n")
    )
    verdict, _ = on_their_own(tmp_path, step, {name: text})
    assert (verdict.colour, in_full(verdict).place.file) == ("could not run", name)


def test_a_supplied_file_that_is_missing_is_told_and_brought_back(tmp_path):
    on_their_own(tmp_path, 14, {})
    workspace = Workspace(tmp_path)
    (tmp_path / "league.py").unlink()
    scaffold.restore_steps(workspace, workspace.progress())
    assert "league.py is missing" in workspace.submission().problem
    scaffold.prepare(tmp_path, None, part=1)
    assert "class League" in workspace.text_of("league.py")


def test_a_workspace_that_starts_late_or_is_upgraded_is_told_nothing(tmp_path):
    assert scaffold.prepare(tmp_path, course.step_numbered(17), part=3) == []
    (tmp_path / ".kata/version.txt").unlink()
    (tmp_path / "steps/01_card/given_01_card_test.py").write_text("# An older one")
    assert scaffold.prepare(tmp_path, None, part=3) == []
    assert scaffold.lately_restored(Workspace(tmp_path)) == []


def test_a_loop_with_slow_turns_is_stopped_by_the_clock(tmp_path, monkeypatch):
    # The clock runs a second for each look, so that nothing has to be slow.
    monkeypatch.setattr("kata.runner.counter.clock", itertools.count().__next__)
    slow = "        turn = 0\n        while turn < 10:\n            turn += 1\n"
    code = edited(
        solution(1), "        return self.value\n", f"{slow}        return self.value\n"
    )
    scaffold.prepare(tmp_path, None, part=1)
    workspace = Workspace(write(tmp_path, {"war.py": code}))
    verdict = examine(workspace, workspace.submission(), executor=InProcess)
    assert in_full(verdict).place.code == "while turn < 10:"
    checks = graded(code, executor=InProcess)["checks"]
    assert checks[0]["status"] == "pass"  # No mark depends on a clock.


def test_a_game_that_only_prints_is_stopped_at_its_loop():
    loop = "        while not self.is_over(dick, jane, rounds):\n"
    code = edited(
        WAR, loop, f"{loop}            print(dick, jane)\n        while False:\n"
    )
    (failed,) = [c for c in graded(code)["checks"] if c["status"] == "fail"]
    assert code.split("\n")[failed["line"] - 1] == loop.rstrip()


def test_a_method_that_their_code_forgot_to_call_is_not_the_tests_fault(tmp_path):
    code = edited(solution(6), "return self.deck.size()", "return self.deck.size")
    verdict, _ = judged(tmp_path, 6, code, one_test("assert Player('x').count() == 0"))
    assert verdict.task.kind == "mend code"


def test_a_crash_far_from_its_cause_marks_the_cause(tmp_path):
    old = "self.second_pile += self.lay_war_cards(second)"
    code = edited(
        solution(8), old, "self.second_pile.append(self.lay_war_cards(second))"
    )
    verdict, _ = judged(tmp_path, 8, code, "")
    assert "second_pile.append" in in_full(verdict).place.code


def test_a_constant_is_named_beside_the_method_that_uses_it(tmp_path):
    code = edited(solution(4), ', "Spades"]', "]")
    verdict, shown = judged(tmp_path, 4, code, "")
    assert in_full(verdict).place is None
    assert "`SUITS` (line" in shown

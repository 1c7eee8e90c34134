"""What bare `pytest` shows in a workspace."""

import os
import re

import pytest

from tests.support import (
    CORPUS,
    WAR,
    edited,
    flat,
    kata,
    kata_json,
    run,
    solution,
    write,
)


def solved(number):
    return {name: solution(number, name) for name in ("war.py", "war_test.py")}


def screen(root, files=None, **variables):
    write(root, files or {})
    done = run("pytest", cwd=root, **variables)
    lines = done.stdout.splitlines()
    assert done.stderr == ""
    assert "Traceback" not in done.stdout
    assert max(map(len, lines)) <= 80
    assert len(lines) <= 23
    assert (done.returncode == 0) == ("is finished" in done.stdout)
    return flat(done.stdout)


def test_the_first_screen_is_red_at_the_students_line(workspace):
    shown = screen(workspace)
    for part in ["0 of 9", "steps/01_card/README.md", "RED", "war.py, line 9"]:
        assert part in shown


def test_a_failed_check_is_green_and_asks_for_a_test(workspace):
    code = edited(solution(1), "{self.value} of ", "")
    shown = screen(workspace, {"war.py": code})
    assert "The text needs the value and the suit" in shown
    assert "Next: write a test in war_test.py that shows it" in shown
    assert "RED" not in shown


def test_right_code_without_tests_does_not_finish_a_step(workspace):
    shown = screen(workspace, {"war.py": WAR})
    assert "Step 1: Card" in shown
    assert "we planted a bug" in shown
    assert "code is right" not in shown


def test_what_a_failing_test_printed_stays_text(workspace):
    tests = "def test_new():\n    print('\\x1b[2J')\n    assert 1 + 1 == 3"
    shown = screen(workspace, {"war_test.py": tests})
    assert "`1 + 1` is 2. It printed: ?[2J" in shown


@pytest.mark.slow
def test_what_is_cut_can_be_read_in_full(workspace):
    tests = "".join(f"def check_{n}():\n    assert {n}\n" for n in range(12))
    assert "more notes: `kata status` shows all" in screen(
        workspace, {"war_test.py": tests}
    )
    assert "check_11: This test never runs" in flat(
        kata("status", cwd=workspace).stdout
    )


@pytest.mark.slow
def test_a_slip_in_earlier_code_keeps_their_place(workspace):
    screen(workspace, solved(8))
    shown = screen(workspace, {"war.py": edited(solution(8), "extend(", "append(")})
    assert "This is about step 3. You keep your place." in shown
    status = kata_json("status", cwd=workspace)
    assert status["current"] == "09_game_start"
    assert [step["done"] for step in status["steps"][:3]] == [True, True, False]


def test_the_end_is_green_with_full_marks(workspace):
    assert "Part 1 is finished" in screen(workspace, solved(9))
    assert kata_json("status", cwd=workspace)["current"] is None
    assert kata_json("check", "--no-mutmut", cwd=workspace)["score"] == 100


def test_a_game_of_their_own_design_completes_steps_7_and_8(at_step):
    own = (CORPUS / "correct" / "plain_lists" / "war.py").read_bytes()
    assert "Part 1 is finished" in screen(at_step(7), {"war.py": own})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("war.py", "class Card\n", "COULD NOT RUN Python cannot read this line"),
        ("war_test.py", "def test(:\n", "COULD NOT RUN Python cannot read this line"),
        ("war.py", WAR + "oops\n", "COULD NOT RUN This line raised NameError"),
        (
            "war.py",
            edited(WAR, "return self.value\n", "while True: pass\n"),
            "never finished",
        ),
        (
            "war.py",
            edited(WAR, "return self.value\n", "return input()\n"),
            "input() waits",
        ),
        ("war.py", WAR + "Game().start()\n", "runs whenever war.py is imported"),
        ("conftest.py", "while True: pass\n", "never finished"),
        ("war.py", "", "war.py is empty"),
    ],
    ids=lambda value: value[:30],
)
def test_midnight_accidents_get_a_plain_message(workspace, name, text, message):
    shown = screen(workspace, {name: text})
    assert message in shown


def test_suit_symbols_survive_cp1252(workspace):
    code = edited(WAR, "return self.value\n", "return '\u2660'\n")
    assert "is '?'" in screen(workspace, {"war.py": code}, PYTHONIOENCODING="cp1252")


@pytest.mark.slow
def test_an_edit_of_equal_length_in_the_same_second_is_seen(workspace):
    write(workspace, solved(9))
    run("war", cwd=workspace, PYTHONPATH=str(workspace))  # Leaves bytecode behind.
    before = (workspace / "war.py").stat()
    write(
        workspace, {"war.py": edited(WAR, "self.value - other", "self.value + other")}
    )
    os.utime(workspace / "war.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert list(workspace.glob("__pycache__/war*"))
    assert "RED" in screen(workspace)
    assert run("pytest", "war_test.py", cwd=workspace).returncode == 1


def test_an_editor_can_still_run_one_test(workspace):
    write(workspace, {"war.py": solution(1)})
    given = "steps/01_card/given_01_card_test.py::test_get_suit_returns_the_suit"
    assert "1 passed" in run("pytest", given, cwd=workspace).stdout


@pytest.mark.slow
def test_plain_mutmut_and_coverage_do_not_break_the_next_run(workspace):
    write(workspace, solved(2))
    assert run("mutmut", "run", cwd=workspace).returncode == 0
    assert "killed" in run("mutmut", "results", "--all", "true", cwd=workspace).stdout
    for arguments in ([], ["-m", "pytest"]):
        assert run("coverage", "run", *arguments, cwd=workspace).returncode == 0
        assert "100%" in run("coverage", "report", cwd=workspace).stdout
    assert "Step 2 is done" in screen(workspace)


def test_a_failed_given_test_comes_with_its_likely_cause(at_step):
    code = edited(solution(4), "# The top card is at index 0.", "; self.fill()")
    shown = screen(at_step(3), {"war.py": code})
    assert "The given test test_size_of_a_new_deck_is_zero fails" in shown
    assert "Leave the filling to `fill()`" in shown
    assert "Look first in `__init__`" in shown


def test_a_deleted_test_file_is_called_missing(workspace):
    (workspace / "war_test.py").unlink()
    assert "COULD NOT RUN war_test.py is missing" in screen(workspace)


@pytest.mark.slow
def test_the_property_test_of_the_last_lesson_catches_its_bug(at_step):
    model = solution(13, "war_test.py")
    examples = re.sub(r"def test_(?!share|the_mean)", "def unused_", model)
    root = at_step(13)
    shown = screen(root, {"war.py": solution(13), "war_test.py": examples})
    assert "more than 27 cards" in shown
    tests = examples.replace("def unused_no_card", "def test_no_card")
    assert re.search(
        r"Step 13 is done|is finished", screen(root, {"war_test.py": tests})
    )


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("war.py", "x = (", "COULD NOT RUN"),
        ("war.py", "x = 1", "war.py has no `Card`"),
        ("war_test.py", "(", "COULD NOT RUN"),
        ("war_test.py", "", "Your tests still pass when"),
    ],
)
def test_a_backup_never_stands_in_for_the_real_file(workspace, name, text, said):
    backups = {f"old/{name}": text for name, text in solved(9).items()}
    assert said in flat(screen(workspace, solved(9) | backups | {name: text}))


@pytest.mark.slow
def test_a_record_out_of_range_is_rebuilt(workspace):
    record = '{"format": 1, "start": 99, "furthest": 99, "part": 1}'
    assert "Step 1: Card" in screen(
        workspace, {"war.py": WAR, ".kata/progress.json": record}
    )

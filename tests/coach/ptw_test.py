"""Real `ptw`, in a pseudo-terminal."""

import contextlib
import os
import shutil
import sys
import sysconfig
import time

import psutil
import pytest

from tests.support import edited, environment, solution, write

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(
    os.name == "nt", reason="Windows has no pseudo-terminal."
)
PTW = [os.path.join(sysconfig.get_path("scripts"), "ptw")]
COMMANDS = {
    "kata start": [sys.executable, "-m", "kata", "start"],
    "bare ptw": PTW,
    "no fork": [
        sys.executable,
        "-c",
        "from kata.runner import child; child.can_fork = lambda: False; "
        "from pytest_watch.command import main; main()",
    ],
}
each_way = pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)


def watching(command, folder, **variables):
    variables = environment(TERM="xterm", **variables)
    terminal = pexpect.spawn(
        command[0], command[1:], cwd=folder, env=variables, timeout=60
    )
    terminal.delaybeforesend = None
    return terminal


@pytest.mark.sweep
@each_way
def test_it_goes_through_red_and_green_to_the_next_step(workspace, command):
    root = workspace
    with watching(command, root) as terminal:
        terminal.expect("RED  The given test")
        write(root, {"war.py": "class Card\n"})
        terminal.expect("COULD NOT RUN")
        write(root, {"war.py": "while True: pass\n"})
        terminal.expect("never finished")
        (root / "war.py").unlink()
        terminal.expect("war.py is missing")
        write(root, {"draft.tmp": solution(1)})
        (root / "draft.tmp").replace(root / "war.py")
        terminal.expect("Your tests still pass when")
        write(root, {"war_test.py": solution(1, "war_test.py")})
        terminal.expect("Step 1 is done")


@pytest.mark.slow
def test_bare_ptw_starts_on_broken_files_and_under_a_foreign_environment(workspace):
    write(workspace, {"war.py": "class Card\n", "conftest.py": "import war"})
    with watching(
        PTW, workspace, VIRTUAL_ENV="/nowhere", PATH="/usr/bin:/bin"
    ) as terminal:
        terminal.expect("COULD NOT RUN")
        write(workspace, {"war.py": solution(1)})
        terminal.expect("Your tests still pass when")
        assert terminal.isalive()


def test_single_keys_give_a_hint_a_trace_the_lesson_and_the_next_step(workspace):
    with watching(PTW, workspace) as terminal:
        for key, shown in [
            ("", "q quit"),
            ("h", "Hint 1 of"),
            ("w", "Tracing test_get_value"),
            ("l", "You are going to build"),
            (" ", "b back"),
            ("q", "q quit"),
            ("n", "once this one is done"),
            ("l", "q close"),
        ]:
            terminal.send(key)
            terminal.expect(shown)
        # A save closes the lesson.
        write(
            workspace, {name: solution(1, name) for name in ("war.py", "war_test.py")}
        )
        terminal.expect("Press n for step 2")
        terminal.send("n")
        terminal.expect("RED  The given test test_compare")
        terminal.send("q")
        terminal.expect(pexpect.EOF)
        assert terminal.getecho()


@pytest.mark.slow
def test_ptws_own_options_still_work(workspace):
    with watching([*PTW, "--onfail", "echo $((6 * 7))"], workspace) as terminal:
        terminal.expect("42")
    with watching([*PTW, "--", "-k", "get_suit_returns"], workspace) as terminal:
        terminal.expect("1 failed")


def patched(code):
    return [
        sys.executable,
        "-c",
        f"{code}\nfrom pytest_watch.command import main; main()",
    ]


WATCHDOG = "from watchdog.observers import api\n"
DEAF = {
    "no events": WATCHDOG + "api.EventEmitter.queue_event = lambda *_: None",
    "no watches left": WATCHDOG
    + "def refuse(_): raise OSError(28, 'No space')\napi.EventEmitter.start = refuse",
}


@pytest.mark.slow
@pytest.mark.parametrize("code", DEAF.values(), ids=DEAF)
def test_a_save_is_noticed_on_a_drive_that_tells_nothing(workspace, code):
    path = workspace / "war.py"
    path.write_text("1 / 0")
    before = path.stat()
    with watching(patched(code), workspace) as terminal:
        terminal.expect("ZeroDivisionError")
        path.write_text("1 + z")  # The same size, and the same time.
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        terminal.expect("NameError")


@pytest.mark.slow
@each_way
def test_it_follows_a_folder_that_is_replaced(workspace, command):
    backup = shutil.copytree(workspace, workspace.with_name("backup"))
    write(backup, {"war.py": solution(1)})
    with watching(command, workspace) as terminal:
        terminal.expect("q quit")
        time.sleep(0.3)  # Its own records are written just after the screen.
        shutil.rmtree(workspace, ignore_errors=True)
        terminal.expect(r"is\s+gone")
        assert not workspace.exists()
        backup.rename(workspace)
        terminal.expect("Your tests still pass when")
        write(workspace, {"war_test.py": solution(1, "war_test.py")})
        terminal.expect("Step 1 is done")
        assert b"Traceback" not in terminal.before


@pytest.mark.slow
@each_way
def test_nothing_outlives_a_kill(workspace, command):
    with watching(command, workspace) as terminal:
        terminal.expect("q quit")
        write(workspace, {"war.py": "sum(iter(int, 1))"})
        terminal.expect("Running the tests")
        watcher = psutil.Process(terminal.pid)
        while not any(child.cpu_percent(0.1) > 10 for child in watcher.children()):
            pass
        family = watcher.children(recursive=True)
        watcher.kill()
        deadline = time.monotonic() + 30
        while any(map(is_alive, family)):
            assert time.monotonic() < deadline
            time.sleep(0.05)


def is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.slow
def test_no_shell_is_needed_which_a_network_drive_would_refuse(workspace):
    code = "import os, subprocess; os.system = subprocess.call = None"
    with watching(patched(code), workspace) as terminal:
        terminal.expect("RED")


@pytest.mark.slow
@each_way
def test_ctrl_c_is_tidy_at_every_moment(workspace, command, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("scratch")
    write(workspace, {name: solution(8, name) for name in ("war.py", "war_test.py")})
    for moment, delay in [
        *[("Running the tests", delay) for delay in (0, 0.003, 0.01, 0.03, 0.1)],
        *[("steps done", delay) for delay in (0, 0.3)],
    ]:
        with watching(command, workspace, TMPDIR=str(scratch)) as terminal:
            terminal.expect(moment)
            time.sleep(delay)
            terminal.sendintr()
            terminal.sendintr()
            terminal.expect(pexpect.EOF)
            assert b"Traceback" not in terminal.before
            assert b"Interrupt" not in terminal.before
        assert list(scratch.iterdir()) == []


@pytest.mark.slow
@each_way
def test_many_saves_are_never_stale_and_hold_on_to_nothing(workspace, command):
    def save(number):
        code = edited(solution(1), "return self.value\n", f"return {number}\n")
        write(workspace, {"war.py": code})
        terminal.expect(f"is {number}")
        terminal.expect("q quit")

    with watching(command, workspace) as terminal:
        terminal.expect("RED")
        watcher = psutil.Process(terminal.pid)
        files = []
        for number in range(20, 32):
            save(number)
            files.append(watcher.num_fds())
        # At any one moment a run may be under way.
        assert min(files[-4:]) <= max(files[:4])
        assert len(watcher.children()) <= 2

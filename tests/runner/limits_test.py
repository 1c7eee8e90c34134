import os
import socket
import sys

import psutil
import pytest

from kata.runner import child, watchdog
from tests.support import MODEL_TESTS, WAR, edited, graded, with_status, write

pytestmark = pytest.mark.slow
STR = '        return f"{self.value} of {self.suit}"\n'
only_linux = pytest.mark.skipif(sys.platform != "linux", reason="A limit of Linux's.")


def with_player_str(lines):
    body = "".join(f"        {line}\n" for line in lines.split("\n"))
    return edited(
        WAR, "        return self.name\n", body + "        return self.name\n"
    )


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("while True: pass", "never finished"),
        ("while True:\n    try: self.count()\n    except: pass", "never finished"),
        ("[0 for _ in iter(int, 1)]", "never finished"),
        ("sum(iter(int, 1))", "never finished"),
        ("import threading; threading.Event().wait()", "waited for something"),
        ("while True: print('x' * 9999)", "printed without end"),
        ("str(self)", "keeps calling itself"),
        ("import os; os._exit(0)", "ended the whole program"),
        ("import os; os.abort()", "ended the whole program"),
        (
            "import subprocess; subprocess.run(['true'])",
            "may not start or stop programs",
        ),
        pytest.param("bytearray(2**30)", "too much memory", marks=only_linux),
        pytest.param(
            "open('f', 'wb').write(bytes(2**26))", "too large", marks=only_linux
        ),
    ],
)
def test_runaway_code_fails_only_the_check_that_met_it(lines, message):
    report = graded(with_player_str(lines))
    (failure,) = with_status(report, "fail")
    assert failure["id"] == "player_is_called_by_name"
    assert message in failure["message"]
    assert with_status(report, "blocked") == []


def test_the_endless_loop_itself_is_blamed_not_what_it_calls():
    code = with_player_str("while True:\n    for _ in range(3):\n        self.count()")
    (failure,) = with_status(graded(code), "fail")
    assert code.split("\n")[failure["line"] - 1].strip() == "while True:"


def test_a_printed_or_written_result_earns_nothing():
    fake = '{"type": "CheckRun", "id": "new_deck_is_empty", "score": 100}'
    code = (
        f"import os\nprint({fake!r})\nfor fd in range(40):\n"
        f"    try: os.write(fd, b'''{fake}\\n''')\n    except OSError: pass\n"
    )
    assert graded(code)["score"] == 0


def test_other_peoples_files_are_out_of_reach(tmp_path):
    (tmp_path / "secret").write_text("marks")
    path = str(tmp_path / "secret")
    for lines in (f"open({path!r}).read()", f"open({path!r}, 'w')"):
        report = graded(with_player_str(lines))
        if "files" not in report["limits"]:
            pytest.skip("This kernel has no Landlock.")
        assert "PermissionError" in with_status(report, "fail")[0]["message"]
    assert (tmp_path / "secret").read_text() == "marks"


def test_the_network_is_out_of_reach():
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = server.getsockname()
        report = graded(
            with_player_str(f"import socket; socket.create_connection({address})")
        )
    if "network" not in report["limits"]:
        pytest.skip("This system has no seccomp.")
    assert "PermissionError" in with_status(report, "fail")[0]["message"]


def test_the_environments_secrets_are_not_passed_on(monkeypatch):
    monkeypatch.setenv("CANVAS_TOKEN", "secret")
    assert (
        graded(with_player_str("import os; assert 'CANVAS_TOKEN' not in os.environ"))[
            "score"
        ]
        == 60
    )


def test_spawning_gives_the_same_report_as_forking(monkeypatch):
    code = edited(
        WAR, STR, "        return str(random.Random().random() > 2) + str({*SUITS})\n"
    )
    forked = graded(code, MODEL_TESTS)
    monkeypatch.setattr(child, "can_fork", lambda: False)
    assert graded(code, MODEL_TESTS) == forked
    assert with_status(forked, "fail")


@pytest.mark.parametrize(
    "luck",
    [
        "random.random()",
        "random.Random().random()",
        "random.SystemRandom().random()",
        "__import__('os').urandom(9)",
        "random.seed() or random.random()",
        "random.seed(__import__('time').time()) or random.random()",
    ],
)
def test_all_luck_is_seeded(luck):
    code = with_player_str(f"return str({luck})")
    first, second = (with_status(graded(code), "fail") for _ in range(2))
    assert first == second != []


@only_linux
@pytest.mark.parametrize(
    "line",
    [
        "call({'x86_64': 424, 'aarch64': 424}, 0, 0, 0, 0)",  # pidfd_send_signal
        "call({'x86_64': 200, 'aarch64': 130}, PID, 0)",  # tkill
        "call({'x86_64': 234, 'aarch64': 131}, PID, PID, 0)",  # tgkill
        "fcntl.fcntl(0, fcntl.F_SETOWN, PID)",
        "resource.prlimit(PID, resource.RLIMIT_CORE)",
        "os.fchmod(open('own', 'w').fileno(), 0o600)",
        "os.utime(FILE)",
        "os.chown(FILE, -1, -1)",
    ],
)
def test_the_kernel_keeps_other_processes_and_files_as_they_are(line, tmp_path):
    lines = f"""import ctypes, fcntl, os, resource, signal
PID, FILE = {os.getpid()}, {str(write(tmp_path, {"marks": ""}) / "marks")!r}
def call(numbers, *given):
    libc = ctypes.CDLL(None, use_errno=True)
    if libc.syscall(numbers[os.uname().machine], *given):
        raise OSError(ctypes.get_errno(), '')
{line}"""
    report = graded(with_player_str(lines))
    if "network" not in report["limits"]:
        pytest.skip("This system has no seccomp.")
    assert "PermissionError" in with_status(report, "fail")[0]["message"]


@only_linux
def test_a_drive_where_landlock_does_not_hold_is_graded_without_it(monkeypatch):
    from kata.runner import limits, linux

    if not child.can_fork():
        pytest.skip("Only a forked child inherits the pretence.")
    restrict = linux.restrict_files
    monkeypatch.setattr(linux, "restrict_files", lambda _, work: restrict([], work))
    monkeypatch.setattr(
        limits, "can_restrict_files", limits.can_restrict_files.__wrapped__
    )
    report = graded(WAR, MODEL_TESTS)
    assert report["score"] == 100
    assert "files" not in report["limits"]


def test_a_wait_is_stopped_where_every_process_is_called_running(monkeypatch):
    monkeypatch.setattr(psutil.Process, "status", lambda _: "running")
    monkeypatch.setattr(watchdog, "_IDLE_SECONDS", 1)
    report = graded(with_player_str("import threading; threading.Event().wait()"))
    assert "waited for something" in with_status(report, "fail")[0]["message"]

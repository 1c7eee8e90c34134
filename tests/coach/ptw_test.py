"""Real `ptw`, in a pseudo-terminal."""

import os
import sys
import sysconfig

import pytest

from tests.support import environment, solution, write

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(
    os.name == "nt", reason="Windows has no pseudo-terminal."
)


def watching(command, folder, **variables):
    variables = environment(TERM="xterm", **variables)
    return pexpect.spawn(command[0], command[1:], cwd=folder, env=variables, timeout=60)


def test_kata_start_goes_through_red_and_green_to_the_next_step(tmp_path):
    root = tmp_path / "my-war"
    with watching([sys.executable, "-m", "kata", "start"], tmp_path) as terminal:
        terminal.expect("RED  A given test fails")
        write(root, {"war.py": "class Card\n"})
        terminal.expect("COULD NOT RUN")
        write(root, {"war.py": "while True: pass\n"})
        terminal.expect("never finished")
        (root / "war.py").unlink()
        terminal.expect("war.py is missing")
        write(root, {"draft.tmp": solution(1)})
        (root / "draft.tmp").replace(root / "war.py")
        terminal.expect("your tests have a gap")
        write(root, {"war_test.py": solution(1, "war_test.py")})
        terminal.expect("GREEN  Step 1 is done")
        terminal.expect("Step 2: Comparing cards")
        terminal.sendintr()
        terminal.expect(pexpect.EOF)
        assert b"Traceback" not in terminal.before


def test_bare_ptw_starts_on_broken_files_and_under_a_foreign_environment(workspace):
    write(workspace, {"war.py": "class Card\n", "conftest.py": "import war"})
    ptw = os.path.join(sysconfig.get_path("scripts"), "ptw")
    with watching(
        [ptw], workspace, VIRTUAL_ENV="/nowhere", PATH="/usr/bin:/bin"
    ) as terminal:
        terminal.expect("COULD NOT RUN")
        write(workspace, {"war.py": solution(1)})
        terminal.expect("your tests have a gap")
        assert terminal.isalive()

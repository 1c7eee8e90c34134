"""`tox -e mutants`: real mutmut on the pure rules. It fails if a mutant survives."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SETTINGS = """[mutmut]
source_paths = kata
only_mutate =
    kata/coach/next_task.py
    kata/coach/step_status.py
    kata/grading/entries/adjusted_score.py
    kata/grading/questions.py
    kata/judge/conclusions.py
    kata/judge/scoring.py
also_copy =
    steps
    solutions
pytest_add_cli_args_test_selection = tests/rules
"""


def mutmut(folder, *arguments):
    command = [sys.executable, "-m", "mutmut", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(done.stdout + done.stderr)
    return done.stdout


with tempfile.TemporaryDirectory() as scratch:
    for name in ("kata", "steps", "solutions", "tests/rules"):
        shutil.copytree(name, Path(scratch, name))
    Path(scratch, "setup.cfg").write_text(SETTINGS)
    mutmut(scratch, "run")
    listing = mutmut(scratch, "results", "--all", "true")
    results = dict(line.strip().split(": ") for line in listing.splitlines())
    survivors = [name for name, status in results.items() if status != "killed"]
    for name in survivors:
        print(mutmut(scratch, "show", name))
print(f"{len(results) - len(survivors)} of {len(results)} mutants were killed.")
sys.exit(bool(survivors) or not results)

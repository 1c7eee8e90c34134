"""What a student reads on Gradescope."""

import json
import os
import sys

import pytest

from kata.grading.autograder import judging
from tests.support import WAR, write

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Gradescope runs Linux.")
SINCE = {"class Pile[T]: pass": (3, 12), "lazy import json": (3, 15)}
RUNS_HERE = [line for line, version in SINCE.items() if sys.version_info >= version]


@pytest.mark.parametrize(
    ("line", "is_for_review"),
    [
        ("lazy import json", True),
        ("class Pile[T]: pass", True),
        ("from itertools import from_the_future", True),
        ("class Pile\n    pass", False),
        ("", False),
    ],
)
def test_sound_code_for_a_newer_python_is_for_review(tmp_path, line, is_for_review):
    rubric = "[milestones.game]\nfirst_step = 7\nlast_step = 9"
    write(
        tmp_path, {"source/rubric.toml": rubric, "submission/war.py": f"{WAR}\n{line}"}
    )
    judging.main(tmp_path)
    result = json.loads((tmp_path / "results/results.json").read_bytes())
    assert "game (steps 7 to 9)" in result["output"]
    runs_here = line in RUNS_HERE
    assert result["output"].startswith("REVIEW") is (is_for_review and not runs_here)

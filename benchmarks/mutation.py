"""`kata mutate` beside tuned mutmut, and what a suite with no assertions scores."""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.common import copy_of, timed

_TUNED = """[mutmut]
source_paths = war.py
also_copy = war_test.py
pytest_add_cli_args_test_selection = war_test.py
timeout_multiplier = 2
timeout_constant = 0.5
"""
_REPEATS = 3


def against_mutmut(subject: Path, scratch: Path) -> Iterator[str]:
    theirs, cold, warm = [], [], []
    for repeat in range(_REPEATS):
        folder = copy_of(subject, scratch / str(repeat) / "work")
        (folder / "setup.cfg").write_text(_TUNED)
        seconds, first = timed(folder, "kata", "mutate", "--json")
        cold.append(seconds)
        with (folder / "war_test.py").open("a") as tests:
            tests.write("\n\ndef test_one_more():\n    assert len([1]) == 1\n")
        seconds, second = timed(folder, "kata", "mutate", "--json")
        warm.append(seconds)
        theirs.append(timed(folder, "mutmut", "run")[0])
        survivors = set(
            re.findall(r"(\S+): survived", timed(folder, "mutmut", "results")[1])
        )
        for output in (first, second):
            mutants = json.loads(output)["mutants"]
            ours = {
                mutant["name"] for mutant in mutants if mutant["status"] == "survived"
            }
            if ours != survivors:
                yield f"THE SURVIVORS DIFFER: {sorted(ours ^ survivors)}"
    baseline = median(theirs)
    yield f"{len(mutants)} mutants, {len(survivors)} survivors; mutmut {baseline:.2f} s"
    for label, times in [("nothing cached", cold), ("only the tests changed", warm)]:
        yield f"{label}: {median(times):.2f} s, {baseline / median(times):.1f} times faster"


class _WithoutAssertions(ast.NodeTransformer):
    def visit_Assert(self, node: ast.Assert) -> ast.Expr:
        return ast.Expr(node.test)


def without_assertions(subject: Path, scratch: Path) -> Iterator[str]:
    tests = copy_of(subject, scratch / "work") / "war_test.py"
    text = ast.unparse(_WithoutAssertions().visit(ast.parse(tests.read_text())))
    text = re.sub(r"pytest\.raises\(\w+\)", "contextlib.suppress(Exception)", text)
    tests.write_text(f"import contextlib\n{text}")
    report = json.loads(timed(tests.parent, "kata", "mutate", "--json")[1])
    killed = [m for m in report["mutants"] if m["status"] in ("killed", "timeout")]
    marks = json.loads(timed(tests.parent, "kata", "check", "--json")[1])["parts"][
        "tests"
    ]
    yield (
        f"mutants killed {len(killed) / len(report['mutants']):.0%}, coverage "
        f"{report['coverage']['share']:.0%}, marks {marks['score']:g} of {marks['max_score']:g}"
    )

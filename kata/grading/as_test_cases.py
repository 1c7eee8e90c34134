"""A report as a list of test cases, for platforms that think in those."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from kata.common.formats import Json

_NOT_PLANTED = "This bug could not be planted in your code."


def alike(checks: Iterable[Json]) -> list[list[Json]]:
    """Group the checks that have the same message, so that it is said once."""
    groups = defaultdict(list)
    for check in checks:
        groups[check["status"], check["message"]].append(check)
    return list(groups.values())


class Case(NamedTuple):
    group: str
    name: str
    outcome: str  # "passed", "failed" or "skipped"
    message: str
    # The check or the bug, as the report has it.
    item: Json


def cases_of(report: Json) -> list[Case]:
    outcomes = {"pass": "passed", "review": "skipped"}
    cases = [
        Case(
            c["subject"],
            c["title"],
            outcomes.get(c["status"], "failed"),
            c["message"],
            c,
        )
        for c in report["checks"]
    ]
    for bug in report["bugs"]:
        outcome = (
            "passed" if bug["caught"] else "skipped" if bug["blocked"] else "failed"
        )
        name = f"Your tests notice when {bug['title']}."
        message = "" if bug["blocked"] else f"{bug['why']} {bug['hint']}".strip()
        cases.append(
            Case(f"{bug['subject']} tests", name, outcome, message or _NOT_PLANTED, bug)
        )
    return cases

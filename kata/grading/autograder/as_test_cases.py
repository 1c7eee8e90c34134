"""A report as a list of test cases, for platforms that think in those."""

from typing import NamedTuple

from kata.judge.report_types import (
    BugJson,
    CheckJson,
    ItemJson,
    ReportJson,
)


class Case(NamedTuple):
    group: str
    name: str
    outcome: str  # "passed", "failed" or "skipped"
    message: str
    # The check or the bug, as the report has it.
    item: ItemJson


def cases_of(report: ReportJson) -> list[Case]:
    return [*map(_check_case, report["checks"]), *map(_bug_case, report["bugs"])]


def _check_case(check: CheckJson) -> Case:
    outcome = {"pass": "passed", "review": "skipped"}.get(check["status"], "failed")
    return Case(check["subject"], check["title"], outcome, check["message"], check)


def _bug_case(bug: BugJson) -> Case:
    outcome = "passed" if bug["caught"] else "failed"
    message = f"{bug['why']} {bug['hint']}".strip()
    if bug["blocked"]:
        outcome, message = "skipped", "This bug could not be planted in your code."
    name = f"Your tests notice when {bug['title']}."
    return Case(f"{bug['subject']} tests", name, outcome, message, bug)

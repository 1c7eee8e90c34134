"""Grouping what a report says, so that a reader meets each sentence once."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from kata.grading.entries.instructor_entries import Comment
from kata.judge.report_types import (
    AdviceJson,
    BugJson,
    CheckJson,
    ReportJson,
)


def alike(checks: Iterable[CheckJson]) -> list[list[CheckJson]]:
    """Group the checks that have the same message."""
    groups = defaultdict(list)
    for check in checks:
        groups[check["status"], check["message"]].append(check)
    return list(groups.values())


def missed_bugs(report: ReportJson) -> list[BugJson]:
    return [bug for bug in report["bugs"] if not (bug["caught"] or bug["blocked"])]


def missed_by_reason(report: ReportJson) -> dict[str, list[BugJson]]:
    groups = defaultdict(list)
    for bug in missed_bugs(report):
        groups[bug["why"]].append(bug)
    return groups


def comments_at(
    comments: list[Comment], files: Mapping[str, list[str]]
) -> dict[tuple[str, int], list[Comment]]:
    """Leave out those whose line now holds other code."""
    groups = defaultdict(list)
    for each in comments:
        line = files.get(each.file, [])[each.line - 1 : each.line]
        if [each.code] == [text.strip() for text in line]:
            groups[each.file, each.line].append(each)
    return dict(groups)


def best_advice(report: ReportJson) -> list[AdviceJson]:
    """More than three would bury what cost marks."""
    return report["advice"][:3]

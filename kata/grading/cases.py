"""A report as a list of test cases, for platforms that think in those."""

from collections import defaultdict
from collections.abc import Iterable

from kata.results import Json


def alike(checks: Iterable[Json]) -> list[list[Json]]:
    """Group the checks that have the same message, so that it is said once."""
    groups = defaultdict(list)
    for check in checks:
        groups[check["status"], check["message"]].append(check)
    return list(groups.values())


def cases_of(report: Json) -> list[tuple[str, str, str, str]]:
    """Return each check and bug as (group, name, passed or failed or skipped, message)."""
    outcomes = {"pass": "passed", "review": "skipped"}
    rows = [
        (c["subject"], c["title"], outcomes.get(c["status"], "failed"), c["message"])
        for c in report["checks"]
    ]
    for bug in report["bugs"]:
        outcome = (
            "passed" if bug["caught"] else "skipped" if bug["blocked"] else "failed"
        )
        name = f"Your tests notice when {bug['title']}."
        rows.append(
            (
                f"{bug['subject']} tests",
                name,
                outcome,
                f"{bug['why']} {bug['hint']}".strip(),
            )
        )
    return rows

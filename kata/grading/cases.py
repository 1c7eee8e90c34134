"""A report as a list of test cases, for platforms that think in those."""

from kata.results import Json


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

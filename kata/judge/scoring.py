"""From results to marks."""

from kata.results import BugResult, CheckResult
from kata.rubric import Rubric

# Bugs that cannot be judged are left out, but the rest never count for more than this.
_MOST_PRORATED = 0.25


def code_share(checks: list[CheckResult], rubric: Rubric) -> float:
    earned = 0.0
    for subject, weight in rubric.classes.items():
        own = [check for check in checks if check.subject == subject]
        earned += weight * sum(check.status == "pass" for check in own) / len(own)
    share = earned / sum(rubric.classes.values())
    # A slip in one class may block the classes built on it, but not for more than half.
    at_fault = {check.subject for check in checks if check.status in ("fail", "review")}
    collateral = any(
        c.status == "blocked" and c.subject not in at_fault for c in checks
    )
    return max(share, 0.5) if len(at_fault) == 1 and collateral else share


def tests_share(bugs: list[BugResult]) -> float:
    judged = sum(not bug.blocked for bug in bugs)
    return sum(bug.caught for bug in bugs) / max(
        judged, len(bugs) * (1 - _MOST_PRORATED)
    )

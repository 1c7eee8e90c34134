"""From facts to marks. Every function here is pure."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from kata.author import Bug, Check
from kata.judge.facts import CheckRun, Failure, Hunt
from kata.rubric import Rubric

Status = Literal["pass", "fail", "blocked", "review"]
# Bugs that cannot be judged are left out, but the rest never count for more than this.
_MOST_PRORATED = 0.25


@dataclass(frozen=True)
class CheckResult:
    check: Check
    status: Status
    failure: Failure | None = None
    # Why it is blocked: an earlier check, or a broken class.
    waits_for: Check | None = None
    leans_on: str = ""


@dataclass(frozen=True)
class BugResult:
    bug: Bug
    hunt: Hunt | None = None
    blocked: bool = False

    @property
    def caught(self) -> bool:
        return bool(self.hunt and self.hunt.catchers)


def check_result(
    check: Check, run: CheckRun, earlier: Mapping[str, CheckResult]
) -> CheckResult:
    failure = run.failure
    if failure is None:
        return CheckResult(check, "pass")
    if run.leans_on:
        return CheckResult(check, "blocked", failure, leans_on=run.leans_on)
    if failure.kind in ("review", "broken check"):
        return CheckResult(check, "review", failure)
    for needed in filter(None, map(earlier.get, check.needs)):
        if needed.status != "pass":
            return CheckResult(
                check, "blocked", failure, needed.waits_for or needed.check
            )
    return CheckResult(check, "fail", failure)


def code_share(checks: list[CheckResult], rubric: Rubric) -> float:
    earned = 0.0
    for subject, weight in rubric.classes.items():
        own = [result for result in checks if result.check.subject == subject]
        earned += weight * sum(result.status == "pass" for result in own) / len(own)
    share = earned / sum(rubric.classes.values())
    # A slip in one class may block the classes built on it, but not for more than half.
    at_fault = {c.check.subject for c in checks if c.status in ("fail", "review")}
    blocked = {c.check.subject for c in checks if c.status == "blocked"}
    return max(share, 0.5) if len(at_fault) == 1 and blocked - at_fault else share


def share_caught(bugs: list[BugResult]) -> float:
    judged = max(sum(not bug.blocked for bug in bugs), len(bugs) * (1 - _MOST_PRORATED))
    return sum(bug.caught for bug in bugs) / judged


def points(
    checks: list[CheckResult],
    bugs: list[BugResult],
    figures: Mapping[str, float],
    rubric: Rubric,
) -> dict[str, float]:
    """Return what each part earns. `figures` holds the shares that were measured."""
    shares = {"code": code_share(checks, rubric), "tests": share_caught(bugs)}
    for part in ("mutation", "coverage"):
        if rubric.weights[part]:
            # Tests that catch no bug run plenty of lines, and crash on plenty of mutants.
            shares[part] = figures.get(part, 0) if shares["tests"] else 0
    return {part: share * rubric.points_for(part) for part, share in shares.items()}

"""From facts to marks. Every function here is pure."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from kata.author import Bug, Check
from kata.common.text import class_of
from kata.course.rubric import Rubric
from kata.judge.facts import BugRun, CheckRun, Failure

Status = Literal["pass", "fail", "blocked", "review"]
# Bugs that cannot be judged are left out, but the rest never count for more than this.
_MOST_PRORATED = 0.25
_MANY_METHODS = 4


class Marks(NamedTuple):
    points: float
    max_points: float


@dataclass(frozen=True)
class CheckResult:
    check: Check
    status: Status
    failure: Failure | None = None
    # Why it is blocked: an earlier check, or a broken class.
    waits_for: Check | None = None
    leans_on: str = ""
    # The functions that it entered, if it passed.
    reached: list[str] = field(default_factory=list)

    def explains(self, other: Failure) -> bool:
        """Whether that run reached the method that this check found at fault."""
        if (own := self.failure) is None:
            return False
        faulty = {self.check.about, own.about, own.miscalled}
        faulty |= {place.function for place in own.chain[-1:]}
        if own.owner:  # The constructor should have made the attribute.
            faulty.add(f"{own.owner.class_name}.__init__")
        # Whatever reaches an object has reached its constructor, even a missing one.
        reached = {f"{class_of(name)}.__init__" for name in other.reached}
        # The referee's checks say themselves which others would explain them.
        return self.check.id in other.waits_for or bool(
            faulty & {*reached, *other.reached}
        )

    def is_the_foul_of(self, other: Failure) -> bool:
        """Whether both were noticed at one line, and one fault would explain both."""
        own = self.failure
        if own is None or own.at is None or own.at != other.at:
            return False
        return not set(own.waits_for).isdisjoint(other.waits_for)

    def is_the_crash_of(self, other: Failure) -> bool:
        return bool(self.failure and other.error and self.failure.gist == other.gist)


@dataclass(frozen=True)
class BugResult:
    bug: Bug
    run: BugRun | None = None
    blocked: bool = False

    @property
    def caught(self) -> bool:
        return bool(self.run and self.run.catcher)


def check_result(
    check: Check, run: CheckRun, earlier: Mapping[str, CheckResult]
) -> CheckResult:
    failure = run.failure
    if run.leans_on:
        return CheckResult(check, "blocked", failure, leans_on=run.leans_on)
    if failure and failure.kind in ("review", "broken check"):
        return CheckResult(check, "review", failure)
    for result in earlier.values():
        root = earlier[result.waits_for.id] if result.waits_for else result
        if failure:
            is_blocked = _is_told_already(check, failure, result, root)
        else:
            is_blocked = result.check.id in check.includes and result.status != "pass"
        if is_blocked:
            return CheckResult(check, "blocked", failure, root.check)
    return CheckResult(
        check, "fail" if failure else "pass", failure, reached=run.reached
    )


def _is_told_already(
    check: Check, failure: Failure, earlier: CheckResult, root: CheckResult
) -> bool:
    """`root` is the failed check that the earlier one was put down to, or that one itself."""
    # Two classes may each make the same error, in no line of theirs.
    is_one_place = failure.chain or earlier.check.subject == check.subject
    if (is_one_place and earlier.is_the_crash_of(failure)) or earlier.is_the_foul_of(
        failure
    ):
        return True
    if earlier.check.id not in [*check.needs, *check.includes, *failure.waits_for]:
        return False
    is_alike = failure.story and root.failure and root.failure.gist == failure.gist
    return bool(is_alike) or root.explains(failure)


def check_marks(checks: list[CheckResult], rubric: Rubric) -> list[Marks]:
    weights: dict[str, float] = defaultdict(float)
    for result in checks:
        weights[result.check.subject] += result.check.weight
    shares = [(each.status, _share_of(each.check, weights, rubric)) for each in checks]
    rates: dict[Status, float] = {"pass": 1}
    # One slip may block the other classes, but not for more than half of the marks.
    if _is_one_slip(checks):
        lacking = 0.5 - sum(share for status, share in shares if status == "pass")
        blocked = sum(share for status, share in shares if status == "blocked")
        rates["blocked"] = max(lacking, 0) / max(blocked, lacking)
    total = rubric.points_for("code")
    return [
        Marks(total * share * rates.get(s, 0), total * share) for s, share in shares
    ]


def _share_of(check: Check, weights: dict[str, float], rubric: Rubric) -> float:
    """`weights` holds the sum of the checks of each class."""
    share = rubric.share_of(check.subject) / sum(map(rubric.share_of, weights))
    return share * check.weight / weights[check.subject]


def _is_one_slip(checks: list[CheckResult]) -> bool:
    """Whether one class is at fault and blocks another, in work that shows some promise."""

    def classes(*statuses: Status) -> set[str]:
        return {result.check.subject for result in checks if result.status in statuses}

    at_fault = classes("fail", "review")
    return (
        len(at_fault) == 1
        and bool(classes("blocked") - at_fault)
        and len(classes("pass")) > 1
    )


def bug_marks(bugs: list[BugResult], rubric: Rubric) -> list[Marks]:
    weights = sum(result.bug.weight for result in bugs)
    judged = sum(result.bug.weight for result in bugs if not result.blocked)
    counted = max(judged, weights * (1 - _MOST_PRORATED))
    marks = []
    for result in bugs:
        worth = rubric.points_for("tests") * result.bug.weight / counted
        if result.blocked:
            worth *= (counted - judged) / (weights - judged)
        marks.append(Marks(worth if result.caught else 0.0, worth))
    return marks


def rests_on_few_assertions(bugs: list[BugResult]) -> bool:
    """Whether most catches come from assertions that each take in many methods at once."""
    caught: dict[str, list[Bug]] = defaultdict(list)
    for result in bugs:
        if result.run and result.run.assertion:
            caught[result.run.assertion].append(result.bug)
    sweeping = sum(
        len(each)
        for each in caught.values()
        if len({bug.about for bug in each}) >= _MANY_METHODS
    )
    return sweeping > sum(map(len, caught.values())) / 2 and sweeping > len(bugs) / 4


def points(
    checks: list[CheckResult],
    bugs: list[BugResult],
    figures: Mapping[str, float],
    rubric: Rubric,
) -> dict[str, float]:
    """Return what each part earns. `figures` holds the shares that were measured."""
    earned = {
        "code": sum(marks.points for marks in check_marks(checks, rubric)),
        "tests": sum(marks.points for marks in bug_marks(bugs, rubric)),
    }
    for part in ("mutation", "coverage"):
        if rubric.weights[part]:
            # Tests that catch no bug run plenty of lines, and crash on plenty of mutants.
            share = figures.get(part, 0) if any(bug.caught for bug in bugs) else 0
            earned[part] = share * rubric.points_for(part)
    return earned

"""A grade, as its student reads it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kata.common.terminal import Row, rows_of
from kata.grading.pages.grouping import alike, best_advice, missed_by_reason
from kata.judge.report_types import (
    CheckJson,
    ItemJson,
    PartJson,
    ReportJson,
)

_STYLES = {"fail": "red", "review": "magenta", "blocked": "yellow", "missed": "red"}


def score_sheet(report: ReportJson) -> Iterator[Row]:
    parts = [
        f"{name} {_score(part)}"
        for name, part in report["parts"].items()
        if part["max_score"]
    ]
    yield from rows_of(f"Score: {_score(report)} ({', '.join(parts)})", "bold")
    yield from rows_of(f"This is for {report['scope']}.")
    if report["needs_review"]:
        yield Row("It is not final: an instructor has to review it.", "magenta")
    if by_hand := [f"{part} ({most:g})" for part, most in report["by_hand"].items()]:
        yield from rows_of(f"Your instructor adds marks by hand: {', '.join(by_hand)}.")
    if no_tests := report["no_tests"]:
        yield from rows_of(f"\nYour tests earn nothing. {no_tests}", "red")
    if report["ran"] and report["checks"]:
        yield from _checks(report["checks"])
    if report["ran"] and report["parts"]["tests"]["max_score"] and not no_tests:
        yield from _bugs(report)
    if notes := [note for note in report["notes"] if note != no_tests]:
        yield from rows_of("\nNotes", "bold")
    for note in notes:
        yield from rows_of(f"- {note}", indent=2, hang=2)
    if advice := best_advice(report):
        yield from rows_of("\nWorth refactoring (this costs nothing)", "bold")
    for each in advice:
        said = f"- {each['file']}, line {each['line']}: {each['message']}"
        yield from rows_of(said, indent=2, hang=2)
    if report["figures"]:
        yield from _figures(report)
    if report["limits"]:
        yield from rows_of(f"\nLimits in force: {', '.join(report['limits'])}.", "dim")


def _score(part: PartJson) -> str:
    return f"{part['score']:g} of {part['max_score']:g}"


def _checks(checks: list[CheckJson]) -> Iterator[Row]:
    passed = sum(check["status"] == "pass" for check in checks)
    yield from rows_of(f"\nYour code passes {passed} of {len(checks)} checks.", "bold")
    for group in alike(c for c in checks if c["status"] in ("fail", "review")):
        first, *others = group
        more = f" (and {len(others)} more)" if others else ""
        yield from _loss(first["status"], first["title"] + more, group)
        yield from rows_of(first["message"], indent=10)
    if blocked := [check for check in checks if check["status"] == "blocked"]:
        counts = Counter(check["subject"] for check in blocked)
        listed = ", ".join(f"{count} of {subject}" for subject, count in counts.items())
        said = f"Checks that wait for those to pass: {listed}."
        yield from _loss("blocked", said, blocked)


def _bugs(report: ReportJson) -> Iterator[Row]:
    caught = sum(bug["caught"] for bug in report["bugs"])
    judged = sum(not bug["blocked"] for bug in report["bugs"])
    if not judged:
        return
    yield from rows_of(
        f"\nYour tests caught {caught} of {judged} bugs planted in a copy.", "bold"
    )
    if not caught:
        yield Row("  Call each method in a test, and `assert` what should come of it.")
        return
    if caught < judged:
        yield Row("  They still pass when:")
    for why, bugs in missed_by_reason(report).items():
        for bug in bugs:
            yield from _loss("missed", bug["title"], [bug])
        if why:
            yield from rows_of(why, indent=10)


def _loss(status: str, said: str, items: Sequence[ItemJson]) -> list[Row]:
    """Return a line that ends with what these checks or bugs cost."""
    lost = round(sum(item["max_points"] - item["points"] for item in items), 2)
    cost = f" [-{lost:g}]" if lost else ""
    return rows_of(f"{status:<8}{said}{cost}", _STYLES[status], indent=2, hang=8)


def _figures(report: ReportJson) -> Iterator[Row]:
    classes = ", ".join(dict.fromkeys(bug["subject"] for bug in report["bugs"]))
    yield from rows_of(f"\nFigures, for {classes} only", "bold")
    labels = {
        "mutation": "mutmut's mutants noticed",
        "coverage": "Lines and branches run",
    }
    for name, figure in report["figures"].items():
        yield from rows_of(
            f"{labels[name]}: {figure['done']} of {figure['total']} ({figure['share']:.0%})",
            indent=2,
        )

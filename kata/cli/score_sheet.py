"""A grade, as its student reads it."""

from collections import Counter
from collections.abc import Iterator

from kata.common.formats import Json
from kata.common.terminal import Row, rows_of
from kata.grading.as_test_cases import alike

_STYLES = {"fail": "red", "review": "magenta"}


def score_sheet(report: Json) -> Iterator[Row]:
    score = f"{report['score']:g} of {report['max_score']:g}"
    parts = [
        f"{name} {part['score']:g} of {part['max_score']:g}"
        for name, part in report["parts"].items()
        if part["max_score"]
    ]
    yield from rows_of(f"Score: {score} ({', '.join(parts)})", "bold")
    yield from rows_of(f"This is for {report['scope']}.")
    if report["needs_review"]:
        yield from rows_of(
            "It is not final: an instructor has to review it.", "magenta"
        )
    if by_hand := [f"{part} ({most:g})" for part, most in report["by_hand"].items()]:
        yield from rows_of(f"Your instructor adds marks by hand: {', '.join(by_hand)}.")
    if report["ran"]:
        yield from _checks(report["checks"]) if report["checks"] else []
        yield from _bugs(
            report["bugs"] if report["parts"]["tests"]["max_score"] else []
        )
    if report["notes"]:
        yield from rows_of("\nNotes", "bold")
    for note in report["notes"]:
        yield from rows_of(f"- {note}", indent=2, hang=2)
    if report["figures"]:
        yield from _figures(report)
    if report["limits"]:
        yield from rows_of(f"\nLimits in force: {', '.join(report['limits'])}.", "dim")


def _checks(checks: list[Json]) -> Iterator[Row]:
    passed = sum(check["status"] == "pass" for check in checks)
    yield from rows_of(f"\nYour code passes {passed} of {len(checks)} checks.", "bold")
    for group in alike(check for check in checks if check["status"] in _STYLES):
        first, more = group[0], f" (and {len(group) - 1} more)" if group[1:] else ""
        status, title = first["status"], f"{first['title']}{more} {_lost(group)}"
        yield from rows_of(f"{status:<8}{title}", _STYLES[status], indent=2, hang=8)
        yield from rows_of(first["message"], indent=10)
    if blocked := [check for check in checks if check["status"] == "blocked"]:
        counts = Counter(check["subject"] for check in blocked)
        listed = ", ".join(f"{count} of {subject}" for subject, count in counts.items())
        yield from rows_of(
            f"blocked Checks that wait for those to pass: {listed}. {_lost(blocked)}",
            "yellow",
            indent=2,
            hang=8,
        )


def _lost(items: list[Json]) -> str:
    return (
        f"[-{round(sum(item['max_points'] - item['points'] for item in items), 2):g}]"
    )


def _bugs(bugs: list[Json]) -> Iterator[Row]:
    if not (judged := [bug for bug in bugs if not bug["blocked"]]):
        return
    missed = [bug for bug in judged if not bug["caught"]]
    caught = len(judged) - len(missed)
    yield from rows_of(
        f"\nYour tests caught {caught} of {len(judged)} bugs planted in a copy.", "bold"
    )
    if not caught:
        yield from rows_of(
            "Call each method in a test, and `assert` what should come of it.", indent=2
        )
        return
    if missed:
        yield from rows_of("They still pass when:", indent=2)
    for why in dict.fromkeys(bug["why"] for bug in missed):
        for bug in missed:
            if bug["why"] == why:
                yield from rows_of(
                    f"missed  {bug['title']} {_lost([bug])}", "red", indent=2, hang=8
                )
        if why:
            yield from rows_of(why, indent=10)


def _figures(report: Json) -> Iterator[Row]:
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

"""`kata check`: one submission's grade, for a person to read."""

import time
from collections import Counter
from pathlib import Path

import click

from kata.cli import options
from kata.coach.workspace import Workspace
from kata.grading.cases import alike
from kata.grading.junit import junit_xml
from kata.judge.report import judge
from kata.results import Json
from kata.rubric import load_rubric
from kata.storage import write_whole
from kata.submission import read_submission
from kata.terminal import say, say_json

_TOO_LOW = 3
_STYLES = {"fail": "red", "review": "magenta"}


@click.command()
@click.argument("path", type=options.PATH, default=".")
@options.rubric
@options.as_json
@click.option(
    "--junit", type=options.PATH, metavar="FILE", help="Also write JUnit XML."
)
@click.option(
    "--no-mutmut", is_flag=True, help="Skip the unweighted figures, for speed."
)
@click.option(
    "--fail-under", type=float, metavar="SCORE", help="Exit with 3 below this score."
)
def check(
    path: Path,
    rubric: Path | None,
    as_json: bool,
    junit: Path | None,
    no_mutmut: bool,
    fail_under: float | None,
) -> int:
    """Grade one folder or zip, with the score that `grade` would give."""
    # Only a student at work in a handout gets its rubric unasked. A rubric that arrives
    # inside a submission is the student's to edit, so it is never used.
    here = Workspace(path)
    at_work = path == options.callers_folder().resolve()
    chosen = here.rubric() if at_work and not rubric else load_rubric(rubric)
    started = time.monotonic()
    report = judge(read_submission(path), chosen, figures=not no_mutmut)
    if junit:
        write_whole(junit, junit_xml(report, time.monotonic() - started))
    if as_json:
        say_json(report)
    else:
        _show(report)
    if fail_under is None or report["score"] >= fail_under:
        return 0
    click.echo(f"The score of {report['score']:g} is below {fail_under:g}.", err=True)
    return _TOO_LOW


def _show(report: Json) -> None:
    parts = [
        f"{n} {p['score']:g} of {p['max_score']:g}" for n, p in report["parts"].items()
    ]
    say(
        f"Score: {report['score']:g} of {report['max_score']:g} ({', '.join(parts)})",
        "bold",
    )
    if by_hand := [f"{part} ({most:g})" for part, most in report["by_hand"].items()]:
        say(f"Your instructor adds marks by hand: {', '.join(by_hand)}.")
    if report["ran"]:
        _show_checks(report["checks"])
        _show_bugs(report["bugs"])
    if report["notes"]:
        say("\nNotes", "bold")
    for note in report["notes"]:
        say(f"- {note}", indent=2, hang=2)
    if report["figures"]:
        _show_figures(report)
    if report["limits"]:
        say(f"\nLimits in force: {', '.join(report['limits'])}.", "dim")


def _show_checks(checks: list[Json]) -> None:
    passed = sum(check["status"] == "pass" for check in checks)
    say(f"\nYour code passes {passed} of {len(checks)} checks.", "bold")
    for group in alike(check for check in checks if check["status"] in _STYLES):
        first, more = group[0], f" (and {len(group) - 1} more)" if group[1:] else ""
        status, title = first["status"], f"{first['title']}{more} {_lost(group)}"
        say(f"{status:<8}{title}", _STYLES[status], indent=2, hang=8)
        say(first["message"], indent=10)
    if blocked := [check for check in checks if check["status"] == "blocked"]:
        counts = Counter(check["subject"] for check in blocked)
        listed = ", ".join(f"{count} of {subject}" for subject, count in counts.items())
        say(
            f"blocked Checks that wait for those to pass: {listed}. {_lost(blocked)}",
            "yellow",
            indent=2,
            hang=8,
        )


def _lost(items: list[Json]) -> str:
    return (
        f"[-{round(sum(item['max_points'] - item['points'] for item in items), 2):g}]"
    )


def _show_bugs(bugs: list[Json]) -> None:
    if not (judged := [bug for bug in bugs if not bug["blocked"]]):
        return
    missed = [bug for bug in judged if not bug["caught"]]
    caught = len(judged) - len(missed)
    say(
        f"\nYour tests caught {caught} of {len(judged)} bugs planted in a copy.", "bold"
    )
    if not caught:
        say(
            "Call each method in a test, and `assert` what should come of it.", indent=2
        )
        return
    if missed:
        say("They still pass when:", indent=2)
    for why in dict.fromkeys(bug["why"] for bug in missed):
        for bug in missed:
            if bug["why"] == why:
                say(f"missed  {bug['title']} {_lost([bug])}", "red", indent=2, hang=8)
        if why:
            say(why, indent=10)


def _show_figures(report: Json) -> None:
    classes = ", ".join(dict.fromkeys(bug["subject"] for bug in report["bugs"]))
    say(f"\nFigures, for {classes} only", "bold")
    labels = {
        "mutation": "mutmut's mutants noticed",
        "coverage": "Lines and branches run",
    }
    for name, figure in report["figures"].items():
        say(
            f"{labels[name]}: {figure['done']} of {figure['total']} ({figure['share']:.0%})",
            indent=2,
        )
    say(
        "`kata mutate` gives other figures: it counts all your code, and also the mutants "
        "that change only a message.",
        indent=2,
    )

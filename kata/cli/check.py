"""`kata check`: one submission's grade, for a person to read."""

from pathlib import Path

import click

from kata.cli import options
from kata.coach.workspace import Workspace
from kata.grading.junit import junit_xml
from kata.judge.report import judge
from kata.results import Json
from kata.rubric import load_rubric
from kata.storage import write_whole
from kata.submission import read_submission
from kata.terminal import say, say_json

_STYLES = {"pass": "green", "fail": "red", "blocked": "yellow", "review": "magenta"}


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
def check(
    path: Path, rubric: Path | None, as_json: bool, junit: Path | None, no_mutmut: bool
) -> None:
    """Grade one folder or zip, with the score that `grade` would give."""
    # Only a student at work in a handout gets its rubric unasked. A rubric that arrives
    # inside a submission is the student's to edit, so it is never used.
    here = Workspace(path)
    at_work = path == options.callers_folder().resolve()
    chosen = here.rubric() if at_work and not rubric else load_rubric(rubric)
    report = judge(read_submission(path), chosen, figures=not no_mutmut)
    if junit:
        write_whole(junit, junit_xml(report))
    if as_json:
        say_json(report)
    else:
        _show(report)


def _show(report: Json) -> None:
    if report["ran"]:
        _show_checks(report["checks"])
        _show_bugs(report["bugs"])
    for name, figure in report["figures"].items():
        what = (
            "mutmut's mutants noticed"
            if name == "mutation"
            else "Lines and branches run"
        )
        say(f"  {what}: {figure['done']} of {figure['total']} ({figure['share']:.0%})")
    if report["notes"]:
        say("\nNotes", "bold")
    for note in report["notes"]:
        say(f"- {note}", indent=2, hang=2)
    if report["limits"]:
        say(f"\nLimits in force: {', '.join(report['limits'])}.", "dim")
    parts = [
        f"{n} {p['score']:g} of {p['max_score']:g}" for n, p in report["parts"].items()
    ]
    say(
        f"Score: {report['score']:g} of {report['max_score']:g} ({', '.join(parts)})",
        "bold",
    )


def _show_checks(checks: list[Json]) -> None:
    for subject in dict.fromkeys(check["subject"] for check in checks):
        say(subject, "bold")
        for result in checks:
            if result["subject"] == subject:
                status = result["status"]
                say(f"{status:<8}{result['title']}", _STYLES[status], indent=2, hang=8)
                if status != "pass":
                    say(result["message"], indent=10)


def _show_bugs(bugs: list[Json]) -> None:
    judged = [bug for bug in bugs if not bug["blocked"]]
    missed = [bug for bug in judged if not bug["caught"]]
    caught = len(judged) - len(missed)
    say(
        f"\nYour tests caught {caught} of {len(judged)} bugs planted in a copy.", "bold"
    )
    for bug in missed if caught else []:
        say(f"missed  They still pass when {bug['title']}.", "red", indent=2, hang=8)
        say(f"{bug['why']} {bug['hint']}".strip(), indent=10)
    if not caught:
        say(
            "Call each method in a test, and `assert` what should come of it.", indent=2
        )

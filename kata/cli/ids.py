"""`kata ids`: the checks and bugs that a rubric can weigh."""

from collections.abc import Iterable
from pathlib import Path

import click

from kata.author import Bug, Check
from kata.cli import options
from kata.common.formats import FORMAT, Json
from kata.common.terminal import say_json, say_verbatim
from kata.judge import catalog


@click.command()
@options.rubric
@options.milestone
@options.as_json
def ids(rubric: Path | None, milestone: str | None, as_json: bool) -> None:
    """List the checks and bugs that are graded, as a rubric's tables."""
    term = options.anyones_rubric(rubric)
    names = [milestone] if milestone else list(term.milestones)
    plans = [catalog.grading_plan(term.for_milestone(name)) for name in names or [""]]
    tables = {
        "checks": _listed(check for plan in plans for check in plan.marked_checks),
        "bugs": _listed(bug for plan in plans for bug in plan.bugs),
    }
    if as_json:
        say_json({"format": FORMAT} | tables)
        return
    for name, items in tables.items():
        say_verbatim(f"[{name}]", "bold")
        for item in items:
            setting = f"{item['id']} = {item['weight']:g}"
            say_verbatim(f"{setting:<42} # {item['about']}: {item['title']}")
        say_verbatim("")


def _listed(items: Iterable[Check | Bug]) -> list[Json]:
    keys = ("id", "about", "title", "weight")
    by_id = {item.id: item for item in items}  # Milestones may overlap.
    return [{key: getattr(item, key) for key in keys} for item in by_id.values()]

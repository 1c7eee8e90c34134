"""`kata ids`: the checks and bugs that a rubric can weigh."""

from collections.abc import Sequence
from pathlib import Path

import click

from kata.author import Bug, Check
from kata.cli import options
from kata.coach.workspace import Workspace
from kata.judge import catalog
from kata.results import FORMAT, Json
from kata.terminal import say_json, say_verbatim


@click.command()
@options.rubric
@options.as_json
def ids(rubric: Path | None, as_json: bool) -> None:
    """List the checks and bugs that are graded, as a rubric's tables."""
    here = Workspace(Path.cwd())
    chosen = (
        here.rubric()
        if here.is_handout and not rubric
        else options.chosen_rubric(rubric)
    )
    plan = catalog.grading_plan(chosen)
    tables = {"checks": _listed(plan.checks), "bugs": _listed(plan.bugs)}
    if as_json:
        say_json({"format": FORMAT} | tables)
        return
    for name, items in tables.items():
        say_verbatim(f"[{name}]", "bold")
        for item in items:
            setting = f"{item['id']} = {item['weight']:g}"
            say_verbatim(f"{setting:<42} # {item['about']}: {item['title']}")
        say_verbatim("")


def _listed(items: Sequence[Check | Bug]) -> list[Json]:
    keys = ("id", "about", "title", "weight")
    return [{key: getattr(item, key) for key in keys} for item in items]

"""`kata mutate`: the survivors and the lines never run, for a person to read."""

from dataclasses import asdict
from itertools import groupby
from pathlib import Path

import click

from kata.cli import options
from kata.common.errors import KataError
from kata.common.formats import FORMAT
from kata.common.terminal import busy, say, say_json
from kata.common.text import counted, shorten
from kata.judge.figures import Figures, measure
from kata.judge.mutants import NOT_INSTALLED, is_installed
from kata.submission import read_submission

_MOST_SHOWN = 5
_ADVICE = (
    "For each, write a test that fails on the + line. If it does just what yours does, end "
    "your line with a comment such as `# equivalent (3): why`, where 3 is its number."
)
_MOST_WORKERS = 4  # Each imports the tests for itself, so more would gain nothing.


@click.command()
@click.argument("path", type=options.PATH, default=".")
@options.as_json
@options.workers
@click.option("--no-cache", is_flag=True, help="Generate the mutants afresh.")
def mutate(path: Path, as_json: bool, workers: int, no_cache: bool) -> None:
    """Run mutmut's mutants of your code against your tests."""
    if not is_installed():
        raise KataError(f"{NOT_INSTALLED} Every step and every grade works without it.")
    submission = read_submission(path)
    with busy("Mutants") as progress:
        figures = measure(
            submission,
            must_be_green=True,
            workers=min(workers, _MOST_WORKERS),
            cached=not no_cache,
            progress=progress,
        )
    if as_json:
        mutants = [asdict(mutant) for mutant in figures.mutants]
        coverage = figures.coverage() | {"functions": [*map(asdict, figures.functions)]}
        report = {"format": FORMAT, "mutants": mutants, "coverage": coverage}
        say_json(report | {"without_mutants": figures.without_mutants})
    else:
        _show(figures)


def _show(figures: Figures) -> None:
    """Only the few survivors that are worth a test. `--json` has them all."""
    mutants = [
        each for each in figures.mutants if not (each.wording or each.equivalent)
    ]
    gaps = [mutant for mutant in mutants if mutant.status == "survived"]
    # One test often kills all the survivors of a line.
    shown = [next(same) for _, same in groupby(gaps, lambda m: (m.file, m.line))]
    for mutant in shown[:_MOST_SHOWN]:
        number = mutant.name.rpartition("_")[2]
        say(
            f"{mutant.function}: {mutant.file}, line {mutant.line} (mutant {number})",
            "bold",
        )
        say(f"Your tests still pass when {mutant.sentence}.", indent=2)
        for line in mutant.diff.split("\n"):
            say(line, "red" if line.startswith("-") else "green", indent=4, hang=4)
    noticed = sum(mutant.noticed for mutant in mutants)
    say(f"Your tests noticed {noticed} of {counted(len(mutants), 'mutant')}.", "bold")
    if gaps:
        say(
            f"{len(gaps)} survived, of which {len(shown[:_MOST_SHOWN])} shown. {_ADVICE}"
        )
    if untested := [each.function for each in mutants if each.status == "untested"]:
        say(shorten(f"No test calls {', '.join(dict.fromkeys(untested))}.", 300))
    if figures.without_mutants:
        names = ", ".join(figures.without_mutants)
        say(
            f"mutmut makes no mutants of {names}, so that count says nothing about them."
        )
    say(f"Branch coverage: {figures.coverage()['share']:.0%}.", "bold")
    unrun = [
        f for f in figures.functions if f.missing_lines and f.function not in untested
    ]
    for function in unrun[:_MOST_SHOWN]:
        lines = ", ".join(map(str, function.missing_lines))
        say(
            f"{function.function} has lines that no test runs: {lines}.",
            indent=2,
            hang=2,
        )

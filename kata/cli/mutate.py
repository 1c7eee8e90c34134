"""`kata mutate`: the survivors and the lines never run, for a person to read."""

from dataclasses import asdict
from itertools import groupby
from pathlib import Path

import click

from kata.cli import options
from kata.errors import KataError
from kata.judge.figures import Figures, measure
from kata.judge.mutant_story import MutantResult
from kata.judge.mutants import NOT_INSTALLED, is_installed
from kata.results import FORMAT
from kata.submission import read_submission
from kata.terminal import progress_bar, say, say_json
from kata.text import counted

_MOST_FOR_A_LINE = 2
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
    with progress_bar("Mutants") as progress:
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
        say_json({"format": FORMAT, "mutants": mutants, "coverage": coverage})
    else:
        _show_mutants(figures.mutants)
        _show_coverage(figures)
        say(
            "`kata check` gives other figures: it counts only the classes whose tests are graded, "
            "and leaves out the mutants that change only a message.",
            "dim",
        )


def _show_mutants(mutants: list[MutantResult]) -> None:
    survivors = [mutant for mutant in mutants if mutant.status == "survived"]
    gaps = [m for m in survivors if not m.wording and not m.equivalent]
    untested = [mutant for mutant in mutants if mutant.status == "untested"]
    for function, group in groupby(gaps, key=lambda mutant: mutant.function):
        say(function, "bold")
        for _, on_one_line in groupby(group, key=lambda mutant: mutant.line):
            _show_line(list(on_one_line))
        say()
    noticed = sum(mutant.noticed for mutant in mutants)
    say(f"Your tests noticed {noticed} of {counted(len(mutants), 'mutant')}.", "bold")
    if gaps:
        say(
            f"{len(gaps)} survived, as shown above. For each, write a test that fails on "
            "the + line. If it does just what yours does, end your line with a comment "
            "such as `# equivalent (3): why`, where 3 is the mutant's number.",
            indent=2,
            hang=2,
        )
    if untested:
        names = ", ".join(dict.fromkeys(mutant.function for mutant in untested))
        say(f"In code that no test calls: {len(untested)} ({names}).", indent=2, hang=2)
    for what, apart in [
        ("as changing only a message or a print", [m for m in survivors if m.wording]),
        (
            "as marked equivalent",
            [m for m in survivors if m.equivalent and not m.wording],
        ),
    ]:
        if apart:
            lines = _listed([mutant.line for mutant in apart])
            say(f"Set apart, {what}: {len(apart)} ({lines}).", indent=2, hang=2)


def _show_line(survivors: list[MutantResult]) -> None:
    numbers = [mutant.name.rpartition("_")[2] for mutant in survivors]
    for mutant, number in zip(survivors[:_MOST_FOR_A_LINE], numbers, strict=False):
        place = f"{mutant.file}, line {mutant.line} (mutant {number})"
        say(f"{place}: your tests still pass when {mutant.sentence}.", indent=2, hang=2)
        for line in mutant.diff.split("\n"):
            say(line, "red" if line.startswith("-") else "green", indent=6, hang=4)
    if others := numbers[_MOST_FOR_A_LINE:]:
        say(
            f"Also on that line: {', '.join(others)}. One test may kill all.",
            indent=2,
            hang=2,
        )


def _show_coverage(figures: Figures) -> None:
    say(f"Branch coverage: {figures.coverage()['share']:.0%}.", "bold")
    for function in figures.functions:
        for lines, what in [
            (function.missing_lines, "never run"),
            (function.partial_lines, "only ever one way"),
        ]:
            if lines:
                text = f"{function.function}: {what}: {_listed(lines)}"
                say(text, indent=2, hang=2)


def _listed(lines: list[int]) -> str:
    unique = sorted(set(lines))
    return ("line " if len(unique) == 1 else "lines ") + ", ".join(map(str, unique))

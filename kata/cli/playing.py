"""`kata play` and `kata simulate`."""

import random
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from kata.cli import options
from kata.common.terminal import busy, say, say_json, say_verbatim
from kata.common.text import counted
from kata.war.playing import charts
from kata.war.playing import simulate as simulation
from kata.war.playing.hands import read_hands
from kata.war.playing.options import rule_options
from kata.war.playing.play import Match
from kata.war.playing.rules import PRESETS, Rules


@click.command()
@click.option(
    "--hands", type=options.PATH, metavar="FILE", help="Two lines: 10H AD 4 ..."
)
@rule_options("assignment")
@options.as_json
def play(hands: Path | None, seed: int | None, as_json: bool, **settings: Any) -> None:
    """Play and narrate one game."""
    match = Match(_rules(**settings), _seed(seed), read_hands(hands) if hands else None)
    if as_json:
        say_json(match.result())
        return
    say(f"Seed {match.seed}; {match.rules}.", "bold")
    for line in match.story():
        print(line)


@click.command()
@click.option("--games", type=click.IntRange(min=1), default=10_000, show_default=True)
@rule_options("classic")
@click.option("--plot", type=options.PATH, metavar="FILE", help="Also draw a picture.")
@options.workers
@options.as_json
def simulate(
    games: int,
    seed: int | None,
    plot: Path | None,
    workers: int,
    as_json: bool,
    **settings: Any,
) -> None:
    """Play many games, and report how they went."""
    rules, seed = _rules(**settings), _seed(seed)
    if plot:
        charts.check_plot(plot)
    with busy("Games") as progress:
        totals = simulation.simulate(rules, games, seed, workers, progress)
    summary = simulation.summary(totals, rules, seed)
    if plot:
        charts.plot(summary, totals.lengths, plot)
    if as_json:
        say_json(summary)
        return
    say(f"{counted(games, 'game')}, seed {seed}; {rules}.\n", "bold")
    charts.show(summary, totals.lengths)
    if plot:
        say_verbatim(f"\nThe plot is {plot}")


def _rules(rules: str, **changes: Any) -> Rules:
    return replace(
        PRESETS[rules], **{k: v for k, v in changes.items() if v is not None}
    )


def _seed(seed: int | None) -> int:
    return random.randrange(10**6) if seed is None else seed

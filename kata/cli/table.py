"""`kata play` and `kata simulate`."""

import random
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from kata.cli import options
from kata.table import charts
from kata.table import simulate as simulation
from kata.table.hands import read_hands
from kata.table.play import Match
from kata.table.rules import PRESETS, Rules, solution
from kata.terminal import progress_bar, say, say_json, say_verbatim
from kata.text import counted

_PICKUP_HELP = (
    "How won cards go under the deck. winner-first: the winner's, then the loser's. "
    "seat-order: Dick's, then Jane's. table-order: as they were laid. latest-first: pair "
    "by pair from the last, the winner's ahead. random: shuffled."
)
_SHORT_WAR_HELP = (
    "With too few cards for a war. lose: whoever has fewer loses. draw: the game is "
    "drawn. last-card: the short player's last card decides."
)
Command = Callable[..., None]


def _rule_options(preset: str) -> Callable[[Command], Command]:
    def add(command: Command) -> Command:
        for option in [
            click.option(
                "--seed", type=int, help="The same seed gives the same result."
            ),
            click.option("--max-rounds", type=click.IntRange(min=1)),
            click.option(
                "--short-war",
                type=click.Choice(solution().SHORT_WARS),
                help=_SHORT_WAR_HELP,
            ),
            click.option(
                "--pickup", type=click.Choice(solution().PICKUPS), help=_PICKUP_HELP
            ),
            click.option(
                "--face-down",
                type=click.IntRange(min=0),
                help="Cards laid face down in a war.",
            ),
            click.option("--aces", type=click.Choice(["low", "high"])),
            click.option(
                "--rules",
                type=click.Choice(list(PRESETS)),
                default=preset,
                show_default=True,
            ),
        ]:
            command = option(command)
        return command

    return add


@click.command()
@click.option(
    "--hands", type=options.PATH, metavar="FILE", help="Two lines: 10H AD 4 ..."
)
@_rule_options("assignment")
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
@_rule_options("classic")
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
    with progress_bar("Games") as progress:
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

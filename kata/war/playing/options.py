"""The command-line flags that set the rules."""

from collections.abc import Callable

import click

from kata.war.playing.rules import PRESETS, solution

_PICKUP_HELP = (
    "How won cards go under the deck. winner-first: the winner's, then the loser's. "
    "seat-order: Dick's, then Jane's. table-order: as they were laid. latest-first: pair "
    "by pair from the last, the winner's ahead. random: shuffled."
)
_SHORT_WAR_HELP = (
    "With too few cards for a war. lose: whoever has fewer loses. draw: the game is "
    "drawn. last-card: the short player's last card decides."
)
_FACE_DOWN_HELP = "Cards laid face down in a war."
Command = Callable[..., None]


def rule_options(preset: str) -> Callable[[Command], Command]:
    presets = click.Choice(list(PRESETS))
    pickups, short_wars = map(click.Choice, (solution().PICKUPS, solution().SHORT_WARS))
    options = [
        click.option("--rules", type=presets, default=preset, show_default=True),
        click.option("--aces", type=click.Choice(["low", "high"])),
        click.option("--face-down", type=click.IntRange(min=0), help=_FACE_DOWN_HELP),
        click.option("--pickup", type=pickups, help=_PICKUP_HELP),
        click.option("--short-war", type=short_wars, help=_SHORT_WAR_HELP),
        click.option("--max-rounds", type=click.IntRange(min=1)),
        click.option("--seed", type=int, help="The same seed gives the same result."),
    ]

    def add(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add

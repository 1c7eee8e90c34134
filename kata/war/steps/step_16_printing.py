"""Step 16: bugs in a whole game, of any design. Step 9's checks are their witnesses."""

import contextlib
import io
import re
import sys
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import pytest

from kata.author import Call, bug
from kata.war.steps import step_09_game_start as game

_OTHER = {"dick": "Jane", "jane": "Dick"}


def _with(call: Call, owner: type, name: str, instead: Callable[..., Any]) -> Any:
    """Play the game with another method in place, which is handed the real one."""
    real = getattr(owner, name)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            owner, name, lambda *given, **named: instead(real(*given, **named))
        )
        return call.real()


@bug(
    "Game.start",
    witness=game.game_tells_what_happens,
    hint="Call start(), and assert something about capsys.readouterr().out.",
)
def start_prints_nothing(call: Call) -> Any:
    """`start` plays its game, but prints nothing"""
    with contextlib.redirect_stdout(io.StringIO()):
        return call.real()


@bug(
    "Game.start",
    witness=game.winners_are_told_truly,
    hint="Stack the deck so that you know who must win, and assert the line that says so.",
)
def names_are_swapped(call: Call) -> Any:
    """`start` prints Dick's name for Jane's, and Jane's for Dick's"""
    screen = sys.stdout

    def write(text: str) -> int:
        return screen.write(
            re.sub("(?i)dick|jane", lambda n: _OTHER[n[0].lower()], text)
        )

    swapping: Any = SimpleNamespace(write=write, flush=screen.flush)
    with contextlib.redirect_stdout(swapping):
        return call.real()


@bug(
    "Game.start",
    witness=game.higher_card_wins,
    hint="Give one player all the high cards, and assert that they win.",
)
def lower_card_wins_in_the_game(call: Call) -> Any:
    """in `start`, the lower card wins each round"""
    return _with(call, call.war.Card, "compare", lambda gap: -gap)


@bug(
    "Game.start",
    witness=game.war_is_four_more_cards,
    hint="Stack a deck in which the first round is a tie, and assert who wins that round.",
    variants=2,
)
def game_fights_no_war(call: Call) -> Any:
    """in `start`, a tie goes to one player without a war"""
    return _with(
        call, call.war.Card, "compare", lambda gap: gap or [1, -1][call.variant]
    )

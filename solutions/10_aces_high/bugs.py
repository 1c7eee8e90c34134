"""Quiet mistakes with high aces and names."""

from typing import Any

import checks

from kata.author import Call, bug


@bug(
    "Card.compare",
    witness=checks.high_aces_beat_everything,
    hint="Compare a king with an ace, in that order, with aces_high=True.",
)
def only_own_ace_is_high(call: Call) -> Any:
    """`compare` counts an ace as high only if it is `self`, not `other_card`"""
    return call.real() if call.self.get_value() == 1 else call.real(aces_high=False)


@bug(
    "Game.__init__",
    witness=checks.game_has_high_aces_on_request,
    hint="Play an ace against a king in a Game(aces_high=True).",
)
def game_ignores_high_aces(call: Call) -> Any:
    """`Game` ignores `aces_high`"""
    return call.real(aces_high=False)


@bug(
    "Game.__init__",
    witness=checks.game_has_high_aces_on_request,
    hint="Pin the old behaviour: play an ace against a 2 in a plain Game().",
)
def aces_are_always_high(call: Call) -> Any:
    """a plain `Game()` plays with high aces too"""
    return call.real(aces_high=True)


@bug(
    "Card.full_name",
    witness=checks.picture_cards_have_names,
    hint="Assert the full name of an 11, a 12 and a 13.",
)
def jack_and_king_are_swapped(call: Call) -> Any:
    """`full_name` mixes up the Jack and the King"""
    name, rest = call.real().split(" ", 1)
    return {"Jack": "King", "King": "Jack"}.get(name, name) + f" {rest}"

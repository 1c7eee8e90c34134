"""Quiet mistakes in the house rules."""

import random
from typing import Any

import checks

from kata.author import Call, bug


@bug(
    "Game.__init__",
    witness=checks.declared_pickups_keep_their_order,
    hint="The two orders differ only when the second player wins.",
)
def seat_order_is_ignored(call: Call) -> Any:
    """`seat-order` picks up as `winner-first` does"""
    if call.arguments.get("pickup") == "seat-order":
        return call.real(pickup="winner-first")
    return call.real()


@bug(
    "Game.__init__",
    witness=checks.rng_decides_a_random_pickup,
    hint="Play one war twice with random.Random(1), and assert that the hands match.",
)
def rng_is_ignored(call: Call) -> Any:
    """`Game` ignores the `rng` that it is given"""
    return call.real(rng=random.Random())


@bug(
    "Game.__init__",
    witness=checks.last_card_decides,
    hint='Let a short player\'s last card win a war under short_war="last-card".',
)
def last_card_is_ignored(call: Call) -> Any:
    """under `last-card` the short player simply loses"""
    return call.real(short_war="lose")

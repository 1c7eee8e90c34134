"""Quiet mistakes in `compare`."""

from typing import Any

import checks

from kata.author import Call, bug


@bug(
    "Card.compare",
    witness=checks.higher_card_is_positive,
    hint="Compare a high card with a low one, and assert that the result is > 0.",
)
def higher_card_is_negative(call: Call) -> Any:
    """`compare` gives a negative number for a higher card too"""
    return -abs(call.real())


@bug(
    "Card.compare",
    witness=checks.lower_card_is_negative,
    hint="Compare a low card with a high one, and assert that the result is < 0.",
)
def lower_card_ties(call: Call) -> Any:
    """`compare` gives 0 instead of a negative number"""
    return max(call.real(), 0)


@bug(
    "Card.compare",
    witness=checks.equal_values_tie,
    hint="Compare two cards of the same value, and assert that the result is 0.",
)
def tie_is_a_win(call: Call) -> Any:
    """`compare` gives 1 instead of 0 for equal values"""
    return call.real() or 1


@bug(
    "Card.compare",
    witness=checks.equal_values_tie,
    hint="Compare two cards of the same value and different suits.",
)
def suit_breaks_ties(call: Call) -> Any:
    """`compare` lets the suit break a tie"""
    suit, other = call.self.get_suit(), call.first.get_suit()
    return call.real() or (suit > other) - (suit < other)

"""Step 2: how cards compare."""

from collections.abc import Callable
from itertools import product
from typing import Any

from kata.author import Call, War, bug, check, expect, show
from kata.war.check_helpers import VALUES, suits


@check("Card.compare", needs=["card_keeps_its_value", "cards_are_separate"])
def lower_card_is_negative(war: War) -> None:
    """`compare` returns a negative number when this card is the lower."""
    pairs = [(low, high) for low in VALUES for high in VALUES if low < high]
    _expect_all(war, pairs, lambda found: found < 0, "a negative number")


@check("Card.compare", needs=["lower_card_is_negative"])
def higher_card_is_positive(war: War) -> None:
    """`compare` returns a positive number when this card is the higher."""
    pairs = [(high, low) for low in VALUES for high in VALUES if low < high]
    _expect_all(war, pairs, lambda found: found > 0, "a positive number")


@check("Card.compare", needs=["lower_card_is_negative"])
def equal_values_tie(war: War) -> None:
    """`compare` returns 0 for equal values, whatever the suits."""
    _expect_all(war, [(v, v) for v in VALUES], lambda found: found == 0, "0")


def _expect_all(
    war: War, pairs: list[tuple[int, int]], is_right: Callable[[Any], bool], wanted: str
) -> None:
    suit_pairs = list(product(suits(war), repeat=2))
    # Every pair of values, and every pair of suits, without trying all 2,704 pairs.
    cases = [(pair, suit_pairs[i % 16]) for i, pair in enumerate(pairs)]
    cases += [(pair, both) for pair in (pairs[0], pairs[-1]) for both in suit_pairs]
    for (value, other_value), (suit, other_suit) in cases:
        card, other = war.Card(value, suit), war.Card(other_value, other_suit)
        found = card.compare(other)
        is_number = isinstance(found, int | float) and not isinstance(found, bool)
        # An object that is at once lower and higher is no number.
        is_number = is_number and [found < 0, found == 0, found > 0].count(True) == 1
        if not (is_number and is_right(found)):
            expect(
                False,
                f"`Card({value}, {suit!r}).compare(Card({other_value}, {other_suit!r}))` "
                f"returned {show(found)}, but it should be {wanted}.",
                _advice(found, is_number, value == other_value, suit != other_suit),
            )


def _advice(found: object, is_number: bool, tie: bool, suits_differ: bool) -> str:
    if found is None:
        return "Every way through `compare` must return a number."
    if not is_number:
        return "The answer is a number with a sign, not a word or True or False."
    if tie:
        return "Suits never count." if suits_differ else "Equal values are a tie."
    return ""


@bug(
    "Card.compare",
    witness=higher_card_is_positive,
    hint="Compare a high card with a low one, and assert that the result is > 0.",
)
def higher_card_is_negative(call: Call) -> Any:
    """`compare` gives a negative number for a higher card too"""
    return -abs(call.real())


@bug(
    "Card.compare",
    witness=lower_card_is_negative,
    hint="Compare a low card with a high one, and assert that the result is < 0.",
)
def lower_card_ties(call: Call) -> Any:
    """`compare` gives 0 instead of a negative number"""
    return max(call.real(), 0)


@bug(
    "Card.compare",
    witness=equal_values_tie,
    hint="Compare two cards of the same value, and assert that the result is 0.",
)
def tie_is_a_win(call: Call) -> Any:
    """`compare` gives 1 instead of 0 for equal values"""
    return call.real() or 1


@bug(
    "Card.compare",
    witness=equal_values_tie,
    hint="Compare two cards of the same value and different suits.",
)
def suit_breaks_ties(call: Call) -> Any:
    """`compare` lets the suit break a tie"""
    suit, other = call.self.get_suit(), call.first.get_suit()
    if suit == other:
        return call.real()
    return call.real() or (1 if suit > other else -1)

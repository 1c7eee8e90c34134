"""Quiet mistakes in `shuffle`."""

import inspect
import re
from typing import Any

import checks

from kata.author import Call, bug
from war_probes import drain, refill

_SAME_CARDS = "Assert that the sorted names are the same before and after a shuffle."


@bug(
    "Deck.shuffle",
    witness=checks.shuffle_changes_the_order,
    hint="Assert that a shuffled deck's names are in another order than a fresh one's.",
)
def shuffle_does_nothing(call: Call) -> Any:
    """`shuffle` does nothing"""
    # Their method is not called at all, so that a test with a mock notices too.
    is_chained = re.search(
        r"return self\s*$", inspect.getsource(call.self.shuffle), re.M
    )
    return call.self if is_chained else None


@bug("Deck.shuffle", witness=checks.shuffle_keeps_the_cards, hint=_SAME_CARDS)
def shuffle_loses_a_card(call: Call) -> Any:
    """`shuffle` loses a card"""
    result = call.real()
    if call.self.size():
        call.self.get()
    return result


@bug("Deck.shuffle", witness=checks.shuffle_keeps_the_cards, hint=_SAME_CARDS)
def shuffle_doubles_a_card(call: Call) -> Any:
    """`shuffle` copies one card over another, so the size stays the same"""
    result = call.real()
    cards = drain(call.self)
    refill(call.self, cards[:1] + cards[:-1] if cards else [])
    return result

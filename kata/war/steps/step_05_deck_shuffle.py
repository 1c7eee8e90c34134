"""Step 5: a Deck's `shuffle`."""

import dis
import inspect
from collections import Counter
from functools import cache
from itertools import pairwise
from types import CodeType
from typing import Any

from kata.author import Call, War, bug, check, expect
from kata.war.check_helpers import (
    Face,
    deck_of_52,
    difference,
    drain,
    emptied,
    face,
    refill,
    telling,
)

_NEEDS = ["put_adds_every_card", "get_removes_the_card"]


@check("Deck.shuffle", needs=_NEEDS, weight=2)
def shuffle_keeps_the_cards(war: War) -> None:
    """After `shuffle` the deck holds the same cards."""
    for size in (52, 11):
        expected, found = (
            Counter(_order(war, size, shuffled)) for shuffled in (False, True)
        )
        expect(expected, "There were no cards to shuffle.")
        expect(
            found == expected,
            f"`shuffle()` changed a deck of {size} cards. {difference(expected, found)}",
        )


@check("Deck.shuffle", needs=[*_NEEDS, "shuffle_keeps_the_cards"], weight=3)
def shuffle_changes_the_order(war: War) -> None:
    """`shuffle` puts the cards in another order, and a new one each time."""
    before = _order(war, 52, shuffled=False)
    orders = [_order(war, 52, shuffled=True) for _ in range(6)]
    moved = max(sum(a != b for a, b in zip(before, o, strict=False)) for o in orders)
    expect(moved >= 10, f"`shuffle()` moved {moved} of the {len(before)} cards.")
    expect(
        any(order != orders[0] for order in orders),
        "Six decks that began alike were in the same order after `shuffle()`.",
        "The order must be random.",
    )
    fixed = sum(
        all(o[i : i + 1] == [card] for o in orders) for i, card in enumerate(before)
    )
    expect(
        fixed < 10, f"In six shuffles, {fixed} of the {len(before)} cards never moved."
    )


def _order(war: War, size: int, shuffled: bool) -> list[Face]:
    deck = deck_of_52(war)
    for _ in range(deck.size() - size):
        deck.get()
    if not shuffled:
        return [face(card) for card in drain(deck)]
    deck.shuffle()
    with telling("After `shuffle()`,"):
        return [face(card) for card in drain(deck)]


_SAME_CARDS = "Assert that the sorted names are the same before and after a shuffle."


@bug(
    "Deck.shuffle",
    witness=shuffle_changes_the_order,
    hint="Assert that a shuffled deck's names are in another order than a fresh one's.",
)
def shuffle_does_nothing(call: Call) -> Any:
    """`shuffle` does nothing"""
    # Their method is not called at all, so that a test with a mock notices too.
    is_chained = _returns_self(inspect.unwrap(call.self.shuffle).__code__)
    return call.self if is_chained else None


@cache
def _returns_self(code: CodeType) -> bool:
    return any(
        load.argval == "self" and then.opname == "RETURN_VALUE"
        for load, then in pairwise(dis.get_instructions(code))
    )


@bug("Deck.shuffle", witness=shuffle_keeps_the_cards, hint=_SAME_CARDS)
def shuffle_loses_a_card(call: Call) -> Any:
    """`shuffle` loses a card"""
    result = call.real()
    if call.self.size():
        call.self.get()
    return result


@bug("Deck.shuffle", witness=shuffle_keeps_the_cards, hint=_SAME_CARDS)
def shuffle_doubles_a_card(call: Call) -> Any:
    """`shuffle` copies one card over another, so the size stays the same"""
    result = call.real()
    cards = emptied(call.self)
    refill(call.self, cards[:1] + cards[:-1] if cards else [])
    return result

"""Step 5: a Deck's `shuffle`."""

import inspect
import re
from typing import Any

from kata.author import Call, Failed, War, bug, check, expect
from kata.war.probes import (
    difference,
    drain,
    empty_deck,
    face,
    faces,
    full_deck,
    refill,
)

_NEEDS = ["fill_adds_each_card_once", "put_adds_at_the_bottom"]


@check("Deck.shuffle", needs=_NEEDS)
def shuffle_keeps_the_cards(war: War) -> None:
    """After `shuffle` the deck holds the same cards."""
    everything = drain(full_deck(war))
    for before in (everything, everything[:11]):
        expected = faces(before)
        found = faces(_shuffled(war, before))
        expect(
            found == expected,
            f"`shuffle()` changed a deck of {len(before)} cards. "
            f"{difference(expected, found)}",
            "Move the cards about, without copying one over another or making new ones.",
        )
    expect(everything, "There were no cards to shuffle.")


@check("Deck.shuffle", needs=[*_NEEDS, "shuffle_keeps_the_cards"])
def shuffle_changes_the_order(war: War) -> None:
    """`shuffle` puts the cards in another order, and a new one each time."""
    cards = drain(full_deck(war))
    before = [face(card) for card in cards]
    orders = [[face(card) for card in _shuffled(war, cards)] for _ in range(4)]
    moved = max(sum(a != b for a, b in zip(before, o, strict=False)) for o in orders)
    expect(
        moved >= 10,
        f"`shuffle()` moved {moved} of the {len(before)} cards.",
        "Shuffle the deck's own list, not a copy, and put brackets after the call.",
    )
    expect(
        any(order != orders[0] for order in orders),
        "Four decks that began alike were in the same order after `shuffle()`.",
        "The order must be random: do not call `random.seed` in there.",
    )


def _shuffled(war: War, cards: list[Any]) -> list[Any]:
    deck = empty_deck(war)
    refill(deck, cards)
    deck.shuffle()
    try:
        return drain(deck)
    except (TypeError, AttributeError) as error:
        if "NoneType" not in str(error):
            raise
    raise Failed(
        "After `shuffle()` the deck's list is None, so the next call crashes. "
        "`random.shuffle(...)` changes the list itself and returns None: do not store it."
    )


_SAME_CARDS = "Assert that the sorted names are the same before and after a shuffle."


@bug(
    "Deck.shuffle",
    witness=shuffle_changes_the_order,
    hint="Assert that a shuffled deck's names are in another order than a fresh one's.",
)
def shuffle_does_nothing(call: Call) -> Any:
    """`shuffle` does nothing"""
    # Their method is not called at all, so that a test with a mock notices too.
    is_chained = re.search(
        r"return self\s*$", inspect.getsource(call.self.shuffle), re.M
    )
    return call.self if is_chained else None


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
    cards = drain(call.self)
    refill(call.self, cards[:1] + cards[:-1] if cards else [])
    return result

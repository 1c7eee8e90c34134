"""Step 3: a Deck's `size`, `put` and `get`."""

import contextlib
from collections import deque
from typing import Any

from kata.author import Call, Failed, War, bug, check, expect, show
from kata.common.text import counted
from kata.war.card_layout import attributes_of
from kata.war.check_helpers import (
    cards,
    drain,
    emptied,
    empty_deck,
    equals,
    face,
    fail_in,
    is_card,
    lists_of_cards,
    refill,
)

_WHOLE_LIST = "The deck holds the whole list as one item. Use `extend`, or a loop."


@check("Deck.__init__", weight=2)
def new_deck_is_empty(war: War) -> None:
    """A new deck is empty."""
    deck = war.Deck()
    size = deck.size()
    message = f"`Deck().size()` returned {show(size)}, but a new deck has 0 cards."
    if not isinstance(size, int) or size < 0:
        fail_in("Deck.size", message)
    is_filled = False
    with contextlib.suppress(Exception):
        is_filled = size == 52 and len(drain(deck)) == 52
    if is_filled:
        fail_in("Deck.__init__", f"{message} Leave the filling to `fill()`.")
    expect(equals(size, 0), message)


@check("Deck.put", needs=["new_deck_is_empty"], weight=3)
def put_adds_every_card(war: War) -> None:
    """`put` adds every card of the list, and `size` counts them."""
    deck = empty_deck(war)
    for card_list in lists_of_cards(war):
        before = deck.size()
        deck.put(handed := [*card_list])
        size, expected = deck.size(), before + len(card_list)
        message = (
            f"After a `put` of {counted(len(card_list), 'card')} on a deck of {before}, "
            f"`size()` returned {show(size)}, but it should be {expected}."
        )
        if size != expected and _holds_a_list(deck):
            fail_in("Deck.put", f"{message} {_WHOLE_LIST}")
        expect(equals(size, expected), message)
        if len(handed) != len(card_list):
            war.note(
                "`put` changes the list that it is given. That costs nothing, but may surprise."
            )


def _deck_that_counts_from_zero(war: War) -> Any:
    deck = empty_deck(war)
    if deck.size() != 0:
        said = f"`size()` of an empty deck returned {show(deck.size())}."
        raise Failed(said, about="Deck.size", waits_for=("new_deck_is_empty",))
    return deck


def _holds_a_list(deck: Any) -> bool:
    piles = [
        v for v in (deck, *attributes_of(deck).values()) if isinstance(v, list | deque)
    ]
    return any(type(item) is list for pile in piles for item in pile)


@check("Deck.get", needs=["put_adds_every_card"], weight=2)
def get_returns_a_card(war: War) -> None:
    """`get` returns the top card."""
    deck = empty_deck(war)
    refill(deck, cards(war, [9]))
    found = deck.get()
    expect(
        is_card(found) and face(found) == (9, "Clubs"),
        f"With only the 9 of Clubs in the deck, `get()` returned {show(found)}.",
        "It should return the Card itself.",
    )


@check("Deck.get", needs=["put_adds_every_card", "get_returns_a_card"], weight=2)
def get_removes_the_card(war: War) -> None:
    """`get` removes the card that it returns."""
    deck = _deck_that_counts_from_zero(war)
    refill(deck, cards(war, [2, 3, 4]))
    found = deck.get()
    size = deck.size()
    expect(
        size == 2,
        f"After one `get()` from 3 cards, `size()` returned {show(size)}, not 2.",
        "The card must leave the deck." if size == 3 else "",
    )
    values = sorted(card.get_value() for card in [found, *drain(deck)])
    expect(
        values == [2, 3, 4],
        f"Getting every card from a deck of the values 2, 3 and 4 gave {values}.",
        "The card that is returned must be the one that is removed.",
    )


@check("Deck.put", needs=["put_adds_every_card", "get_removes_the_card"], weight=3)
def put_adds_at_the_bottom(war: War) -> None:
    """Cards that are put go below those already there, so they come out later."""
    deck = empty_deck(war)
    refill(deck, cards(war, [7, 2, 9]))
    values = [deck.get().get_value()]
    deck.put(cards(war, [4, 5]))
    refill(deck, cards(war, [3]))
    values += [card.get_value() for card in drain(deck)]
    expect(
        values in ([7, 2, 9, 4, 5, 3], [7, 2, 9, 5, 4, 3]),
        "The values [7], [2] and [9] were put in turn, and after one `get()`, [4, 5] and "
        f"[3]. Got one by one, they came as {values}. The first in should be the first out.",
        "`put` and `get` must work at opposite ends.",
    )


@check("Deck.__init__", needs=["put_adds_every_card"], weight=2)
def decks_are_separate(war: War) -> None:
    """Each deck has its own cards."""
    deck, other = _deck_that_counts_from_zero(war), empty_deck(war)
    refill(deck, cards(war, [2]))
    sizes = deck.size(), other.size()
    advice = "Each deck needs a list of its own, made inside `__init__`."
    expect(
        sizes == (1, 0),
        f"After one card was put in one of two new decks, their sizes were {sizes[0]} "
        f"and {sizes[1]}.",
        advice,
    )
    empty_deck(war)
    expect(
        deck.size() == 1,
        f"A deck held one card, but after another was made it had {deck.size()}.",
        advice,
    )


@bug(
    "Deck.__init__",
    witness=new_deck_is_empty,
    hint="Assert the size of a deck that nothing has been done to.",
)
def new_deck_is_not_empty(call: Call) -> Any:
    """a new deck already holds a card"""
    call.real()
    call.self.put(cards(call.war, [1]))


@bug(
    "Deck.__init__",
    witness=decks_are_separate,
    hint="Make two decks in one test, add to one, and look at the other.",
)
def decks_share_their_cards(call: Call) -> Any:
    """two decks that one test makes share one list of cards"""
    call.real()
    first = call.memory.setdefault("first", call.self)
    for name in [*getattr(first, "__dict__", ()), *getattr(first, "__slots__", ())]:
        value = getattr(first, name, None)
        if not isinstance(value, str | int | None):
            setattr(call.self, name, value)


@bug(
    "Deck.size",
    witness=put_adds_every_card,
    hint="Put a few cards in a deck, and assert its exact size.",
)
def size_misses_a_card(call: Call) -> Any:
    """`size` is one too low for a deck that holds cards"""
    return max(call.real() - 1, 0)


@bug(
    "Deck.get",
    witness=get_removes_the_card,
    hint="Assert the size after a get().",
)
def get_keeps_the_card(call: Call) -> Any:
    """`get` returns a card but keeps it in the deck"""
    card = call.real()
    call.self.put([card])
    return card


@bug(
    "Deck.get",
    witness=put_adds_at_the_bottom,
    hint="Put one card, then another, and assert which one get() returns first.",
)
def get_takes_the_bottom_card(call: Call) -> Any:
    """`get` takes the bottom card"""
    for _ in range(call.self.size() - 1):
        call.self.put([call.real()])
    return call.real()


@bug(
    "Deck.put",
    witness=put_adds_at_the_bottom,
    hint="Call put twice, and assert which card get() returns first.",
)
def put_adds_on_top(call: Call) -> Any:
    """`put` adds its cards on top"""
    before = emptied(call.self)
    result = call.real()
    refill(call.self, before)
    return result


@bug(
    "Deck.put",
    witness=put_adds_every_card,
    hint="Put cards in a deck that already holds some, then assert its size.",
)
def put_replaces_the_cards(call: Call) -> Any:
    """`put` throws away the cards already in the deck"""
    emptied(call.self)
    return call.real()

"""Quiet mistakes in a Deck's size, `put` and `get`."""

from typing import Any

import checks

from kata.author import Call, bug
from war_probes import cards, drain, refill


@bug(
    "Deck.__init__",
    witness=checks.new_deck_is_empty,
    hint="Assert the size of a deck that nothing has been done to.",
)
def new_deck_is_not_empty(call: Call) -> Any:
    """a new deck already holds a card"""
    call.real()
    call.self.put(cards(call.war, [1]))


@bug(
    "Deck.__init__",
    witness=checks.decks_are_separate,
    hint="Make two decks in one test, add to one, and look at the other.",
)
def decks_share_their_cards(call: Call) -> Any:
    """all decks share one list of cards"""
    call.real()
    first = call.memory.setdefault("first", call.self)
    for name in [*getattr(first, "__dict__", ()), *getattr(first, "__slots__", ())]:
        value = getattr(first, name, None)
        if not isinstance(value, str | int | None):
            setattr(call.self, name, value)


@bug(
    "Deck.size",
    witness=checks.put_adds_every_card,
    hint="Put a few cards in a deck, and assert its exact size.",
)
def size_misses_a_card(call: Call) -> Any:
    """`size` is one too low for a deck that holds cards"""
    return max(call.real() - 1, 0)


@bug(
    "Deck.get",
    witness=checks.get_removes_the_card,
    hint="Assert the size after a get().",
)
def get_keeps_the_card(call: Call) -> Any:
    """`get` returns a card but keeps it in the deck"""
    card = call.real()
    call.self.put([card])
    return card


@bug(
    "Deck.get",
    witness=checks.put_adds_at_the_bottom,
    hint="Put one card, then another, and assert which one get() returns first.",
)
def get_takes_the_bottom_card(call: Call) -> Any:
    """`get` takes the bottom card"""
    for _ in range(call.self.size() - 1):
        call.self.put([call.real()])
    return call.real()


@bug(
    "Deck.put",
    witness=checks.put_adds_at_the_bottom,
    hint="Call put twice, and assert which card get() returns first.",
)
def put_adds_on_top(call: Call) -> Any:
    """`put` adds its cards on top"""
    before = drain(call.self)
    result = call.real()
    refill(call.self, before)
    return result


@bug(
    "Deck.put",
    witness=checks.put_adds_every_card,
    hint="Put cards in a deck that already holds some, then assert its size.",
)
def put_replaces_the_cards(call: Call) -> Any:
    """`put` throws away the cards already in the deck"""
    drain(call.self)
    return call.real()

"""Step 4: a Deck's `fill` and `deal`."""

import contextlib
from collections.abc import Callable
from typing import Any

from kata.author import Call, War, bug, check, expect, show
from kata.war.check_helpers import (
    ALL_FACES,
    SUITS,
    Face,
    deck_of_52,
    difference,
    drain,
    emptied,
    face,
    faces,
    full_deck,
    is_card,
    note_singular_suits,
    refill,
    telling,
)


@check("Deck.fill", needs=["new_deck_is_empty", "put_adds_every_card"], weight=2)
def fill_adds_52_cards(war: War) -> None:
    """`fill` adds 52 cards."""
    size = full_deck(war).size()
    expect(
        size == 52,
        f"After `fill()`, `size()` returned {show(size)}, not 52.",
        "There are 13 values in each of 4 suits.",
    )


@check("Deck.fill", needs=["fill_adds_52_cards", "get_removes_the_card"], weight=2)
def fill_adds_each_card_once(war: War) -> None:
    """A filled deck holds the values 1 to 13 in each of the four suits, once each."""
    cards = drain(full_deck(war))
    found = faces(cards)
    swapped = any(value in SUITS for value, _ in found)
    expect(
        found == ALL_FACES,
        f"After `fill()` the deck holds the wrong cards. {difference(ALL_FACES, found)}",
        "The order is `Card(value, suit)`." if swapped else "",
    )
    if cards[0].get_suit() not in SUITS:
        note_singular_suits(war)


@check(
    "Deck.fill",
    needs=["fill_adds_52_cards", "get_removes_the_card", "decks_are_separate"],
)
def filled_decks_are_separate(war: War) -> None:
    """Taking a card from one filled deck leaves another whole."""
    deck, other = full_deck(war), full_deck(war)
    size = other.size()
    deck.get()
    expect(
        deck.size() < size == other.size(),
        f"After a `get()` from one of two filled decks, they hold {deck.size()} and "
        f"{other.size()} cards.",
        "Each deck needs a list of its own.",
    )


@check("Deck.deal", needs=["put_adds_every_card", "get_removes_the_card"], weight=2)
def deal_returns_that_many(war: War) -> None:
    """`deal(number)` returns a list of that many cards."""
    for numbers in ([5, 1], [27], [deck_of_52(war).size()]):
        deck = deck_of_52(war)
        for number in numbers:
            with telling(f"On a deck of {deck.size()},"):
                dealt = deck.deal(number)
            _expect_list(dealt, number)


@check(
    "Deck.deal",
    needs=["put_adds_every_card", "get_removes_the_card", "deal_returns_that_many"],
    weight=0.5,
)
def deal_of_none_is_empty(war: War) -> None:
    """`deal(0)` deals no card."""
    expect(isinstance(deck_of_52(war).deal(1), list), "`deal(1)` returned no list.")
    nothing = []
    with contextlib.suppress(Exception):  # Refusing to deal no cards is fair too.
        nothing = deck_of_52(war).deal(0)
    _expect_list(nothing, 0)


@check(
    "Deck.deal",
    needs=["put_adds_every_card", "get_removes_the_card", "deal_returns_that_many"],
    weight=3,
)
def deal_removes_its_cards(war: War) -> None:
    """`deal` removes the cards that it returns, and no others."""
    before = faces(drain(deck_of_52(war)))
    deck = deck_of_52(war)
    size = deck.size()
    dealt = deck.deal(5)
    expect(
        deck.size() == size - len(dealt),
        f"After `deal(5)` from {size} cards, `size()` returned {deck.size()}, "
        f"but it should be {size - len(dealt)}.",
        "The dealt cards must leave the deck." if deck.size() == size else "",
    )
    after = faces([*dealt, *deck.deal(21), *drain(deck)])
    expect(
        after == before,
        "After `deal(5)` and `deal(21)`, the dealt cards and the deck together are not "
        f"the cards it had. {difference(before, after)}",
        "The cards that are returned must be the ones that are removed.",
    )


def _expect_list(dealt: Any, number: int) -> None:
    told = f"`deal({number})` returned"
    expect(isinstance(dealt, list), f"{told} {show(dealt)}, which is not a list.")
    expect(
        len(dealt) == number,
        f"{told} a list of {len(dealt)}, but it should have {number} cards.",
    )
    expect(all(map(is_card, dealt)), f"{told} {show(dealt)}; each should be a Card.")


_EVERY_CARD = (
    "Take all the cards out of a filled deck, and assert that no two are alike."
)


@bug(
    "Deck.fill",
    witness=fill_adds_52_cards,
    hint="Assert the size of a filled deck.",
)
def fill_stops_at_twelve(call: Call) -> Any:
    """`fill` stops at the value 12, and so adds 48 cards"""
    result = call.real()
    refill(
        call.self,
        [
            card
            for card in emptied(call.self)
            if not is_card(card) or card.get_value() != 13
        ],
    )
    return result


@bug("Deck.fill", witness=fill_adds_each_card_once, hint=_EVERY_CARD, variants=2)
def fill_repeats_a_suit(call: Call) -> Any:
    """`fill` adds 52 cards, but two suits twice and the others not at all"""
    kept = SUITS[call.variant :: 2]
    swaps = dict(zip(SUITS[1 - call.variant :: 2], kept, strict=True))
    return _filled_with(call, lambda value, suit: (value, swaps.get(suit, suit)))


@bug("Deck.fill", witness=fill_adds_each_card_once, hint=_EVERY_CARD)
def fill_repeats_a_value(call: Call) -> Any:
    """`fill` adds 52 cards, but the 2s twice and no 1s"""
    return _filled_with(call, lambda value, suit: (max(value, 2), suit))


def _filled_with(call: Call, instead: Callable[[int, str], Face]) -> Any:
    """New objects take the place of some cards, as they would in a real `fill`."""
    result, cards = call.real(), emptied(call.self)
    for index, card in enumerate(cards):
        if is_card(card) and (changed := instead(*face(card))) != face(card):
            value, suit = changed
            is_singular = card.get_suit() not in SUITS
            cards[index] = call.war.Card(
                value, suit.removesuffix("s") if is_singular else suit
            )
    refill(call.self, cards)
    return result


@bug(
    "Deck.deal",
    witness=deal_returns_that_many,
    hint="Assert the length of the list that deal returns.",
)
def deal_is_one_short(call: Call) -> Any:
    """`deal` deals one card too few"""
    return call.real(call.first - 1) if call.first > 0 else call.real()


@bug(
    "Deck.deal",
    witness=deal_removes_its_cards,
    hint="Assert the size of the deck after a deal.",
)
def deal_keeps_its_cards(call: Call) -> Any:
    """`deal` leaves its cards in the deck"""
    dealt = call.real()
    refill(call.self, [*dealt, *emptied(call.self)])
    return dealt


@bug(
    "Deck.deal",
    witness=deal_removes_its_cards,
    hint="Assert the exact size of the deck after a deal.",
)
def deal_loses_a_card(call: Call) -> Any:
    """`deal` also drops one card that it does not return"""
    dealt = call.real()
    if call.self.size():
        call.self.get()
    return dealt

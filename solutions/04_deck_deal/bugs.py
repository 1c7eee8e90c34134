"""Quiet mistakes in `fill` and `deal`."""

from typing import Any

import checks

from kata.author import Call, bug
from war_probes import drain, face, refill

_EVERY_CARD = (
    "Take all the cards out of a filled deck, and assert that no two are alike."
)


@bug(
    "Deck.fill",
    witness=checks.fill_adds_52_cards,
    hint="Assert the size of a filled deck.",
)
def fill_stops_at_twelve(call: Call) -> Any:
    """`fill` stops at the value 12, and so adds 48 cards"""
    result = call.real()
    refill(call.self, [card for card in drain(call.self) if card.get_value() != 13])
    return result


@bug("Deck.fill", witness=checks.fill_adds_each_card_once, hint=_EVERY_CARD)
def fill_repeats_a_suit(call: Call) -> Any:
    """`fill` adds 52 cards, but Hearts twice and no Spades"""
    result = call.real()
    kept = [card for card in drain(call.self) if face(card)[1] != "Spades"]
    refill(call.self, kept + [card for card in kept if face(card)[1] == "Hearts"])
    return result


@bug("Deck.fill", witness=checks.fill_adds_each_card_once, hint=_EVERY_CARD)
def fill_repeats_a_value(call: Call) -> Any:
    """`fill` adds 52 cards, but the 2s twice and no 1s"""
    result = call.real()
    kept = [card for card in drain(call.self) if card.get_value() != 1]
    refill(call.self, kept + [card for card in kept if card.get_value() == 2])
    return result


@bug(
    "Deck.deal",
    witness=checks.deal_returns_that_many,
    hint="Assert the length of the list that deal returns.",
)
def deal_is_one_short(call: Call) -> Any:
    """`deal` deals one card too few"""
    return call.real(call.first - 1) if call.first > 0 else call.real()


@bug(
    "Deck.deal",
    witness=checks.deal_removes_its_cards,
    hint="Assert the size of the deck after a deal.",
)
def deal_keeps_its_cards(call: Call) -> Any:
    """`deal` leaves its cards in the deck"""
    dealt = call.real()
    refill(call.self, [*dealt, *drain(call.self)])
    return dealt


@bug(
    "Deck.deal",
    witness=checks.deal_removes_its_cards,
    hint="Assert the exact size of the deck after a deal.",
)
def deal_loses_a_card(call: Call) -> Any:
    """`deal` also drops one card that it does not return"""
    dealt = call.real()
    if call.self.size():
        call.self.get()
    return dealt

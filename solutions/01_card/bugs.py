"""Quiet mistakes in Card that a student's tests should notice."""

from typing import Any

import checks

from kata.author import Call, bug


@bug(
    "Card.get_value",
    witness=checks.card_keeps_its_value,
    hint="Make a card, and assert that get_value() is exactly the value you gave it.",
)
def value_is_one_too_high(call: Call) -> Any:
    """`get_value` returns one more than the card's value"""
    return call.real() + 1


@bug(
    "Card.__init__",
    witness=checks.card_keeps_its_value,
    hint="Mistakes hide at the edges. Try the highest value, 13.",
    everywhere=True,
)
def thirteen_becomes_one(call: Call) -> Any:
    """a card made with the value 13 stores 1 instead"""
    return call.real(1) if call.first == 13 else call.real()


@bug(
    "Card.get_suit",
    witness=checks.card_keeps_its_suit,
    hint="One example can pass by accident. Check a card of another suit.",
)
def suit_is_always_diamonds(call: Call) -> Any:
    """`get_suit` says Diamonds for every card"""
    return "Diamonds" if call.real().endswith("s") else "Diamond"


@bug(
    "Card.__str__",
    witness=checks.text_tells_cards_apart,
    hint='Assert the whole text, as in str(Card(4, "Spades")) == "4 of Spades".',
)
def text_lacks_the_suit(call: Call) -> Any:
    """`str(card)` leaves out the suit"""
    return str(call.self.get_value())


@bug(
    "Card.__str__",
    witness=checks.text_tells_cards_apart,
    hint='Assert the whole text, as in str(Card(4, "Spades")) == "4 of Spades".',
)
def text_lacks_the_value(call: Call) -> Any:
    """`str(card)` leaves out the value"""
    return call.self.get_suit()

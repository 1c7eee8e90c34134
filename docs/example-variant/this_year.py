"""A private check and a private bug. Students never get this file."""

from typing import Any

from kata.author import Call, War, bug, check, expect, show


@check("Deck.peek")
def peek_shows_the_top_card(war: War) -> None:
    """`peek` returns the top card, and leaves it in the deck."""
    deck = war.Deck()
    deck.put([war.Card(2, "Clubs")])
    deck.put([war.Card(9, "Clubs")])
    top = deck.peek()
    expect(top.get_value() == 2, f"`peek()` returned {show(top)}, not the 2 on top.")
    expect(deck.size() == 2, f"After `peek()` a deck of 2 has the size {deck.size()}.")


@bug(
    "Deck.peek", witness=peek_shows_the_top_card, hint="Assert the size after a peek()."
)
def peek_takes_the_card(call: Call) -> Any:
    """`peek` removes the card that it shows"""
    return call.self.get()

"""Step 1: what a Card must do."""

import re
from typing import Any

from kata.author import Call, War, bug, check, expect, show
from kata.war.check_helpers import SUITS, VALUES, equals, fail_in, plural, suits

_WORDS = "one two three four five six seven eight nine ten eleven"
_NUMBERS = {word: number for number, word in enumerate(_WORDS.split(), start=1)}


@check("Card.get_value")
def card_keeps_its_value(war: War) -> None:
    """`get_value()` returns the value that the card was made with."""
    for suit in suits(war):
        for value in VALUES:
            card = war.Card(value, suit)
            found = card.get_value()
            if found == suit and card.get_suit() == value:
                fail_in(
                    "Card.__init__",
                    f"`Card({value}, {suit!r})` has the value {suit!r} and the suit {value}. "
                    "They are swapped: the order is `Card(value, suit)`.",
                )
            expect(
                equals(found, value),
                f"`Card({value}, {suit!r}).get_value()` returned {show(found)}, "
                f"but it should be {value}.",
            )
    if isinstance(card, tuple):
        war.note(
            "Card is a named tuple. That costs nothing, but try a plain class too."
        )


@check("Card.get_suit", needs=["card_keeps_its_value"])
def card_keeps_its_suit(war: War) -> None:
    """`get_suit()` returns the suit that the card was made with."""
    spelt_singular = set()
    for suit, expected in zip(suits(war), SUITS, strict=True):
        card = war.Card(3, suit)
        found = card.get_suit()
        spelt_singular.add(found != expected)
        expect(
            plural(found) == expected
            and not bool(found == "")
            and len(spelt_singular) == 1,
            f"`Card(3, {suit!r}).get_suit()` returned {show(found)}, "
            f"but it should be {suit!r}.",
        )


@check("Card.__init__", needs=["card_keeps_its_value", "card_keeps_its_suit"])
def cards_are_separate(war: War) -> None:
    """Making a second card does not change the first."""
    clubs, _, hearts, _ = suits(war)
    card = war.Card(3, clubs)
    war.Card(9, hearts)
    found = card.get_value(), plural(card.get_suit())
    expect(
        found == (3, "Clubs"),
        f"After `Card(9, {hearts!r})` was made, an earlier `Card(3, {clubs!r})` gave the "
        f"value {show(found[0])} and the suit {show(found[1])}.",
        "Each card must keep its own, on `self`.",
    )


@check("Card.__str__", needs=["card_keeps_its_value", "card_keeps_its_suit"])
def text_tells_cards_apart(war: War) -> None:
    """`str(card)` is text that tells the 52 cards apart."""
    seen: dict[str, str] = {}
    for suit in suits(war):
        for value in VALUES:
            card = war.Card(value, suit)
            text, call = str(card), f"`str(Card({value}, {suit!r}))`"
            expect(
                " at 0x" not in text,
                f"{call} shows a memory address, which tells a player nothing.",
            )
            expect(
                text not in seen,
                f"{call} and {seen.get(text)} are both {show(text)}.",
                "The text needs the value and the suit.",
            )
            expect(
                not _names_another_card(text, value, plural(suit)),
                f"{call} is {show(text)}, which names another card.",
            )
            seen[text] = call


def _names_another_card(text: str, value: int, suit: str) -> bool:
    words = re.findall(r"\d+|[a-z]+", re.sub(r"\x1b\[[\d;]*m", "", text).lower())
    values = {int(w) if w.isdecimal() else _NUMBERS.get(w) for w in words} - {None}
    named_suits = {plural(word.title()) for word in words} & set(SUITS)
    # Aces and pictures go by other names, and a number above 14 is a code of their own.
    is_another_value = (
        2 <= value <= 10 and values and value not in values and values <= set(range(15))
    )
    return bool(is_another_value or (named_suits and suit not in named_suits))


@bug(
    "Card.get_value",
    witness=card_keeps_its_value,
    hint="Make a card, and assert that get_value() is exactly the value you gave it.",
)
def value_is_one_too_high(call: Call) -> Any:
    """`get_value` returns one more than the card's value"""
    return call.real() + 1


@bug(
    "Card.__init__",
    witness=card_keeps_its_value,
    hint="Mistakes hide at the edges. Try the highest value, 13.",
    everywhere=True,
)
def thirteen_becomes_one(call: Call) -> Any:
    """a card made with the value 13 stores 1 instead"""
    return call.real(1) if call.first == 13 else call.real()


@bug(
    "Card.get_suit",
    witness=card_keeps_its_suit,
    hint="Make a card, and assert that get_suit() is exactly the suit you gave it.",
)
def suit_is_another(call: Call) -> Any:
    """`get_suit` returns another suit than the card's"""
    suit = call.real()
    other = SUITS[SUITS.index(plural(suit)) - 1] if plural(suit) in SUITS else SUITS[0]
    return other if suit == plural(suit) else other.removesuffix("s")


@bug(
    "Card.__str__",
    witness=text_tells_cards_apart,
    hint='Assert the whole text, as in str(Card(4, "Spades")) == "4 of Spades".',
)
def text_lacks_the_suit(call: Call) -> Any:
    """`str(card)` leaves out the suit"""
    return str(call.self.get_value())


@bug(
    "Card.__str__",
    witness=text_tells_cards_apart,
    hint='Assert the whole text, as in str(Card(4, "Spades")) == "4 of Spades".',
)
def text_lacks_the_value(call: Call) -> Any:
    """`str(card)` leaves out the value"""
    return call.self.get_suit()

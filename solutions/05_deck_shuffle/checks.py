"""A Deck's `shuffle`."""

from typing import Any

from kata.author import Failed, War, check, expect
from war_probes import difference, drain, empty_deck, face, faces, full_deck, refill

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

"""Step 10: high aces, and names for picture cards."""

from typing import Any

from kata.author import Call, War, bug, check, expect, show
from kata.war.check_helpers import VALUES, expect_round, suits


@check("Card.compare")
def high_aces_beat_everything(war: War) -> None:
    """With `aces_high=True` an ace beats every other card, and nothing else changes."""
    suit = suits(war)[0]
    order = [*range(2, 14), 1]
    for value in VALUES:
        for other in VALUES:
            card = war.Card(value, suit)
            found = card.compare(war.Card(other, suit), aces_high=True)
            gap = order.index(value) - order.index(other)
            sign = "positive" if gap > 0 else "negative"
            wanted = sign if gap else "0"
            expect(
                isinstance(found, int) and (found > 0, found < 0) == (gap > 0, gap < 0),
                f"With `aces_high=True`, a {value} compared with a {other} gave "
                f"{show(found)}, but it should be {wanted}.",
            )
    ace, other_ace = war.Card(1, suit), war.Card(1, suit)
    ace.compare(other_ace, aces_high=True)
    expect(
        ace.get_value() == other_ace.get_value() == 1,
        "After a `compare` with `aces_high=True`, an ace's value is no longer 1.",
        "Comparing must not change a card.",
    )


@check("Game.__init__", needs=["high_aces_beat_everything"])
def game_has_high_aces_on_request(war: War) -> None:
    """`Game(aces_high=True)` plays with high aces, in wars too; `Game()` does not."""
    expect_round(war, ([1], [13]), 0, aces_high=True)
    expect_round(war, ([5, 2, 2, 2, 13], [5, 3, 3, 3, 1]), 1, aces_high=True)
    expect_round(war, ([1], [13]), 1)


@check("Card.full_name")
def picture_cards_have_names(war: War) -> None:
    """`full_name()` says Ace, Jack, Queen and King, and the number for the rest."""
    names = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}
    suit = suits(war)[2]
    for value in VALUES:
        card = war.Card(value, suit)
        found, wanted = card.full_name(), f"{names.get(value, value)} of Hearts"
        expect(
            found in (wanted, wanted.removesuffix("s")),
            f"`Card({value}, {suit!r}).full_name()` returned {show(found)}, "
            f"but it should be {wanted!r}.",
        )


@bug(
    "Card.compare",
    witness=high_aces_beat_everything,
    hint="Compare a king with an ace, in that order, with aces_high=True.",
)
def only_own_ace_is_high(call: Call) -> Any:
    """`compare` counts an ace as high only if it is `self`, not `other_card`"""
    return call.real() if call.self.get_value() == 1 else call.real(aces_high=False)


@bug(
    "Game.__init__",
    witness=game_has_high_aces_on_request,
    hint="Play an ace against a king in a Game(aces_high=True).",
)
def game_ignores_high_aces(call: Call) -> Any:
    """`Game` ignores `aces_high`"""
    return call.real(aces_high=False)


@bug(
    "Game.__init__",
    witness=game_has_high_aces_on_request,
    hint="Pin the old behaviour: play an ace against a 2 in a plain Game().",
)
def aces_are_always_high(call: Call) -> Any:
    """a plain `Game()` plays with high aces too"""
    return call.real(aces_high=True)


@bug(
    "Card.full_name",
    witness=picture_cards_have_names,
    hint="Assert the full name of an 11, a 12 and a 13.",
)
def jack_and_king_are_swapped(call: Call) -> Any:
    """`full_name` mixes up the Jack and the King"""
    name, rest = call.real().split(" ", 1)
    return {"Jack": "King", "King": "Jack"}.get(name, name) + f" {rest}"

"""Step 6: what a Player must do."""

from typing import Any

from kata.author import Call, War, bug, check, expect, show
from kata.war.check_helpers import (
    cards,
    equals,
    face,
    give,
    hand_of,
    is_card,
    lists_of_cards,
)


@check("Player.__str__")
def player_is_called_by_name(war: War) -> None:
    """`str(player)` is the player's name."""
    players = {name: war.Player(name) for name in ("Jane", "Dick")}
    for name, player in players.items():
        text = str(player)
        shown = "Python's default text" if " at 0x" in text else show(text)
        expect(
            text == name,
            f"`str(Player({name!r}))` is {shown}, but it should be {name!r}.",
        )


@check("Player.count")
def new_player_has_no_cards(war: War) -> None:
    """A new player has no cards."""
    player = war.Player("Jane")
    count = player.count()
    expect(
        equals(count, 0),
        f"`Player('Jane').count()` returned {show(count)}, but it should be 0.",
    )


@check("Player.take", needs=["new_player_has_no_cards"], weight=2)
def take_adds_every_card(war: War) -> None:
    """`take` adds every card of the list, and `count` counts them."""
    player = war.Player("Jane")
    for card_list in lists_of_cards(war):
        before = player.count()
        player.take([*card_list])
        count = player.count()
        expect(
            equals(count, before + len(card_list)),
            f"After a `take` of {len(card_list)} cards by a player with {before}, `count()` "
            f"returned {show(count)}, but it should be {before + len(card_list)}.",
        )


@check("Player.play", needs=["take_adds_every_card"], weight=2)
def play_returns_a_card(war: War) -> None:
    """`play` returns the player's top card."""
    player = war.Player("Jane")
    give(player, cards(war, [9]))
    found = player.play()
    expect(
        is_card(found) and face(found) == (9, "Clubs"),
        f"With only the 9 of Clubs in hand, `play()` returned {show(found)}.",
        "It should return the Card itself.",
    )


@check("Player.play", needs=["take_adds_every_card", "play_returns_a_card"], weight=2)
def play_gives_up_the_card(war: War) -> None:
    """A card that is played leaves the player's hand."""
    player = war.Player("Jane")
    give(player, cards(war, [2, 3, 4]))
    player.play()
    count = player.count()
    expect(
        count == 2,
        f"After one `play()` from 3 cards, `count()` returned {show(count)}, not 2.",
    )


@check(
    "Player.take",
    needs=["take_adds_every_card", "play_returns_a_card", "play_gives_up_the_card"],
    weight=2,
)
def taken_cards_are_played_last(war: War) -> None:
    """Cards that are taken go below those already held."""
    player = war.Player("Jane")
    give(player, cards(war, [7, 2, 9]))
    played = [player.play()]
    player.take(cards(war, [4, 5]))
    give(player, cards(war, [3]))
    values = [card.get_value() for card in played + hand_of(player)]
    expect(
        values in ([7, 2, 9, 4, 5, 3], [7, 2, 9, 5, 4, 3]),
        f"A player took the values [7], [2], [9], [4, 5] and [3] in turn, and played "
        f"{values}. The first taken should be the first played.",
        "`take` adds at the bottom and `play` takes from the top.",
    )


@check("Player.__init__", needs=["take_adds_every_card"])
def players_are_separate(war: War) -> None:
    """Each player has a deck of their own."""
    dick, jane = war.Player("Dick"), war.Player("Jane")
    before = jane.count()
    give(dick, cards(war, [2]))
    expect(
        dick.count() > jane.count() == before,
        f"After Dick took one card, he has {dick.count()} and Jane has {jane.count()}.",
        "Each player needs a deck of their own, made inside `__init__`.",
    )


@bug(
    "Player.__str__",
    witness=player_is_called_by_name,
    hint="Assert that str(player) is the name you gave.",
)
def name_is_forgotten(call: Call) -> Any:
    """`str(player)` is "Player", whatever the name"""
    return "Player"


@bug(
    "Player.__init__",
    witness=new_player_has_no_cards,
    hint="Assert the count of a player who has taken nothing yet.",
)
def new_player_holds_a_card(call: Call) -> Any:
    """a new player already holds a card"""
    call.real()
    give(call.self, cards(call.war, [1]))


@bug(
    "Player.count",
    witness=new_player_has_no_cards,
    hint="Assert the exact count of a player's cards.",
)
def count_is_one_too_high(call: Call) -> Any:
    """`count` counts one card too many"""
    return call.real() + 1


@bug(
    "Player.take",
    witness=take_adds_every_card,
    hint="Call take twice, then assert the count.",
)
def take_replaces_the_hand(call: Call) -> Any:
    """`take` throws away the cards that the player already holds"""
    hand_of(call.self)
    return call.real()


@bug(
    "Player.take",
    witness=taken_cards_are_played_last,
    hint="Call take twice, and assert which card is played first.",
)
def take_adds_on_top(call: Call) -> Any:
    """`take` adds its cards on top"""
    before = hand_of(call.self)
    result = call.real()
    give(call.self, before)
    return result


@bug(
    "Player.play",
    witness=play_gives_up_the_card,
    hint="Assert the count after a play().",
)
def play_keeps_the_card(call: Call) -> Any:
    """`play` returns a card but the player keeps it"""
    card = call.real()
    call.self.take([card])
    return card


@bug(
    "Player.play",
    witness=taken_cards_are_played_last,
    hint="Take one card, then another, and assert which one play() returns first.",
)
def play_takes_the_bottom_card(call: Call) -> Any:
    """`play` plays the bottom card"""
    for _ in range(call.self.count() - 1):
        call.self.take([call.real()])
    return call.real()

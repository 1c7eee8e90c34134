"""Quiet mistakes in Player."""

from typing import Any

import checks

from kata.author import Call, bug
from war_probes import cards, give, hand_of


@bug(
    "Player.__str__",
    witness=checks.player_is_called_by_name,
    hint="Assert that str(player) is the name you gave.",
)
def name_is_forgotten(call: Call) -> Any:
    """`str(player)` is "Player", whatever the name"""
    return "Player"


@bug(
    "Player.__init__",
    witness=checks.new_player_has_no_cards,
    hint="Assert the count of a player who has taken nothing yet.",
)
def new_player_holds_a_card(call: Call) -> Any:
    """a new player already holds a card"""
    call.real()
    give(call.self, cards(call.war, [1]))


@bug(
    "Player.count",
    witness=checks.new_player_has_no_cards,
    hint="Assert the exact count of a player's cards.",
)
def count_is_one_too_high(call: Call) -> Any:
    """`count` counts one card too many"""
    return call.real() + 1


@bug(
    "Player.take",
    witness=checks.take_adds_every_card,
    hint="Call take twice, then assert the count.",
)
def take_replaces_the_hand(call: Call) -> Any:
    """`take` throws away the cards that the player already holds"""
    hand_of(call.self)
    return call.real()


@bug(
    "Player.take",
    witness=checks.taken_cards_are_played_last,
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
    witness=checks.play_gives_up_the_card,
    hint="Assert the count after a play().",
)
def play_keeps_the_card(call: Call) -> Any:
    """`play` returns a card but the player keeps it"""
    card = call.real()
    call.self.take([card])
    return card


@bug(
    "Player.play",
    witness=checks.taken_cards_are_played_last,
    hint="Take one card, then another, and assert which one play() returns first.",
)
def play_takes_the_bottom_card(call: Call) -> Any:
    """`play` plays the bottom card"""
    for _ in range(call.self.count() - 1):
        call.self.take([call.real()])
    return call.real()

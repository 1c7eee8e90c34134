"""Quiet mistakes in a war."""

from typing import Any

import checks

from kata.author import Call, bug
from war_mischief import drop_bottom_card, players_of
from war_probes import give, hand_of, peek


def _ties(call: Call) -> int:
    """Return how many wars the coming round can fight to their end."""
    first, second = (peek(player)[::4] for player in players_of(call))
    deciding = list(zip(first, second, strict=False))
    return next((index for index, (a, b) in enumerate(deciding) if a != b), 0)


@bug(
    "Game.play_round",
    witness=checks.fourth_war_card_decides,
    hint="Stack a war in which the first and the fourth war cards favour different players.",
)
def first_war_card_decides(call: Call) -> Any:
    """a war is decided by its first card, not its fourth"""
    if _ties(call):
        for player in players_of(call):
            hand = hand_of(player)
            hand[1], hand[4] = hand[4], hand[1]
            give(player, hand)
    return call.real()


@bug(
    "Game.play_round",
    witness=checks.war_winner_takes_ten_cards,
    hint="Assert the winner's count after a war.",
)
def tied_cards_are_lost(call: Call) -> Any:
    """the winner of a war takes two cards too few"""
    is_war = _ties(call)
    winner = call.real()
    if is_war:
        drop_bottom_card(winner)
        drop_bottom_card(winner)
    return winner


@bug(
    "Game.play_round",
    witness=checks.second_tie_is_fought,
    hint="Stack a war whose fourth cards tie too, and assert the counts afterwards.",
)
def second_tie_is_not_fought(call: Call) -> Any:
    """a second tie in a row goes to the first player without a fight"""
    if _ties(call) < 2:
        return call.real()
    table = [player.play() for player in players_of(call) for _ in range(5)]
    call.first.take(table)
    return call.first

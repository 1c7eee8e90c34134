"""Quiet mistakes in a round."""

from typing import Any

import checks

from kata.author import Call, bug
from war_mischief import drop_bottom_card, players_of


@bug(
    "Game.play_round",
    witness=checks.round_goes_to_the_higher_card,
    hint="Play a round in which the second player has the higher card.",
)
def first_player_always_wins(call: Call) -> Any:
    """`play_round` always says that the first player won"""
    call.real()
    return call.first


@bug(
    "Game.play_round",
    witness=checks.round_winner_takes_both_cards,
    hint="Assert the winner's count after a round.",
)
def winner_takes_one_card(call: Call) -> Any:
    """the winner of a round takes only one of the two cards"""
    winner = call.real()
    if winner is not None:
        drop_bottom_card(winner)
    return winner


@bug(
    "Game.leader",
    witness=checks.leader_holds_more_cards,
    hint="Give one player more cards, and assert who the leader is.",
)
def leader_has_fewer_cards(call: Call) -> Any:
    """`leader` returns the player with fewer cards"""
    first, second = players_of(call)
    leader = call.real()
    if leader is None:
        return None
    return second if leader is first else first


@bug(
    "Game.leader",
    witness=checks.leader_holds_more_cards,
    hint="Give both players the same number of cards, and assert that the leader is None.",
)
def level_players_have_a_leader(call: Call) -> Any:
    """`leader` returns the first player when the two are level"""
    leader = call.real()
    return call.first if leader is None else leader

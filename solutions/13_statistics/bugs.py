"""Quiet mistakes in statistics, and one that small examples never meet."""

from typing import Any

import checks

from kata.author import Call, bug
from war_mischief import drop_bottom_card


@bug(
    "Tally.share",
    witness=checks.share_is_a_fraction_of_all_games,
    hint="Add a few results, and assert the exact share of one outcome.",
)
def share_is_a_percentage(call: Call) -> Any:
    """`share` returns a percentage, not a fraction"""
    return 100 * call.real()


@bug(
    "Tally.add",
    witness=checks.mean_is_over_finished_games,
    hint="Add one win and one unfinished game, and assert the mean.",
)
def unfinished_games_count(call: Call) -> Any:
    """unfinished games are counted as draws, and so enter the mean"""
    if call.first.outcome == "unfinished":
        return call.real(call.war.Result("draw", call.first.rounds))
    return call.real()


@bug(
    "Game.play_round",
    witness=checks.no_card_is_ever_lost,
    hint="State the property: after any seeded game from a full deck, 52 cards are left.",
    everywhere=True,
)
def big_hand_loses_a_card(call: Call) -> Any:
    """a player who wins a round while holding more than 27 cards loses one"""
    winner = call.real()
    if winner is not None and winner.count() > 27:
        drop_bottom_card(winner)
    return winner

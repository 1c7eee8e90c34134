"""Step 7: the helpers of a round. They guide a student, and earn no code marks."""

from typing import Any

from kata.author import Call, War, bug, check, expect, show
from kata.war.check_helpers import (
    drop_bottom_card,
    expect_round,
    peek,
    players_of,
    seat,
    situation,
)


@check("Game.play_round")
def round_goes_to_the_higher_card(war: War) -> None:
    """`play_round` returns the player whose card is the higher, in either seat."""
    expect_round(war, ([9, 2], [4, 13]), 0)
    expect_round(war, ([4, 13], [9, 2]), 1)


@check("Game.play_round", needs=["round_goes_to_the_higher_card"])
def round_winner_takes_both_cards(war: War) -> None:
    """The winner of a round takes both cards."""
    for winner, hands in enumerate([([9, 2], [4, 13]), ([4, 13], [9, 2])]):
        players = expect_round(war, hands, winner)
        won, lost = peek(players[winner]), peek(players[1 - winner])
        expect(
            won in ([2, 9, 4], [2, 4, 9]) and lost == [13],
            f"{situation(*hands)} the winner ends the round with {won} and the loser "
            f"with {lost}. They should hold [2, 9, 4] and [13].",
            "The winner takes the two cards that were played.",
        )


@check("Game.play_round", needs=["round_winner_takes_both_cards"])
def each_round_starts_afresh(war: War) -> None:
    """A second round of the same game starts with an empty table."""
    hands = [9, 2, 7], [4, 13, 8]
    dick, jane = seat(war, *hands)
    game = war.Game()
    game.play_round(dick, jane)
    game.play_round(dick, jane)
    expect(
        (dick.count(), jane.count()) == (3, 3),
        f"{situation(*hands)} each wins one round, and they end with {dick.count()} and "
        f"{jane.count()} cards, not 3 and 3.",
        "Each round starts with an empty table.",
    )


@check("Game.leader")
def leader_holds_more_cards(war: War) -> None:
    """`leader` returns the player with more cards, or None if they are level."""
    for hands, leader in [
        (([2, 3], [13]), 0),
        (([13], [2, 3]), 1),
        (([2], [13]), None),
    ]:
        players = seat(war, *hands)
        game = war.Game()
        found = game.leader(*players)
        expected = None if leader is None else players[leader]
        expect(
            found is expected,
            f"{situation(*hands)} `leader(dick, jane)` returned {show(found)}, "
            f"but it should be {show(expected)}.",
            "There are three cases: more, fewer, and the same number of cards.",
        )


@bug(
    "Game.play_round",
    witness=round_goes_to_the_higher_card,
    hint="Play a round in which the second player has the higher card.",
)
def first_player_always_wins(call: Call) -> Any:
    """`play_round` always says that the first player won"""
    call.real()
    return call.first


@bug(
    "Game.play_round",
    witness=round_winner_takes_both_cards,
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
    witness=leader_holds_more_cards,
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
    witness=leader_holds_more_cards,
    hint="Give both players the same number of cards, and assert that the leader is None.",
)
def level_players_have_a_leader(call: Call) -> Any:
    """`leader` returns the first player when the two are level"""
    leader = call.real()
    return call.first if leader is None else leader

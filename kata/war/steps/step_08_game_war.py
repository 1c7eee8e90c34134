"""Step 8: wars, through the helper of step 7. These earn no code marks either."""

from typing import Any

from kata.author import Call, War, bug, check, expect
from kata.war.check_helpers import (
    drop_bottom_card,
    expect_round,
    give,
    hand_of,
    peek,
    players_of,
    seat,
    situation,
    telling,
)

# Only the fourth war card favours the winner.
_WINNER, _LOSER = [5, 1, 2, 3, 9, 4], [5, 10, 11, 12, 8, 13]


@check("Game.play_round")
def fourth_war_card_decides(war: War) -> None:
    """After a tie both play four more cards, and only the fourth ones are compared."""
    expect_round(war, (_WINNER, _LOSER), 0)
    expect_round(war, (_LOSER, _WINNER), 1)
    expect_round(war, (_WINNER[:5], _LOSER), 0)
    expect_round(war, (_LOSER, _WINNER[:5]), 1)


@check("Game.play_round", needs=["fourth_war_card_decides"])
def war_winner_takes_ten_cards(war: War) -> None:
    """The winner of a war takes all ten cards."""
    _expect_counts(war, _WINNER, _LOSER)


@check("Game.play_round", needs=["war_winner_takes_ten_cards"])
def second_tie_is_fought(war: War) -> None:
    """If the fourth cards tie too, both play four more."""
    _expect_counts(war, [7, 1, 2, 3, *_WINNER], [7, 10, 11, 12, *_LOSER])


@check("Game.play_round", needs=["fourth_war_card_decides"])
def short_war_does_not_crash(war: War) -> None:
    """A war in which a player has too few cards ends without a crash."""
    plenty = [5, 9, 10, 11, 12, 13]
    shorts = [[5], [5, 2], [5, 2, 3, 4]]
    cases = [(short, plenty) for short in shorts] + [
        (plenty, short) for short in shorts
    ]
    for hands in [*cases, ([5], [5]), ([5, 2], [5, 2])]:
        dick, jane = seat(war, *hands)
        game = war.Game()
        with telling(f"{situation(*hands)} someone is short of cards for the war."):
            game.play_round(dick, jane)


def _expect_counts(war: War, winner: list[int], loser: list[int]) -> None:
    for place, hands in enumerate([(winner, loser), (loser, winner)]):
        players = expect_round(war, hands, place)
        counts = players[place].count(), players[1 - place].count()
        expect(
            counts == (2 * len(winner) - 1, 1),
            f"{situation(*hands)} the winner ends the round with {counts[0]} cards and "
            f"the loser with {counts[1]}. They should have {2 * len(winner) - 1} and 1.",
            "The winner takes every card that was played, the tied ones too.",
        )


def _ties(call: Call) -> int:
    """Return how many wars the coming round can fight to their end."""
    first, second = (peek(player)[::4] for player in players_of(call))
    deciding = list(zip(first, second, strict=False))
    return next((index for index, (a, b) in enumerate(deciding) if a != b), 0)


@bug(
    "Game.play_round",
    witness=fourth_war_card_decides,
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
    witness=war_winner_takes_ten_cards,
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
    witness=second_tie_is_fought,
    hint="Stack a war whose fourth cards tie too, and assert the counts afterwards.",
)
def second_tie_is_not_fought(call: Call) -> Any:
    """a second tie in a row goes to the first player without a fight"""
    if _ties(call) < 2:
        return call.real()
    table = [player.play() for player in players_of(call) for _ in range(5)]
    call.first.take(table)
    return call.first

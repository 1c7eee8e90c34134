"""Step 11: pickup orders, short wars, and randomness that is passed in."""

import random
from typing import Any

from kata.author import Call, War, bug, check, expect, show
from kata.war.check_helpers import cards, expect_round, peek, seat, situation

_LOSER, _WINNER = [5, 1, 2, 3, 4], [5, 6, 7, 8, 9]


@check("Deck.put")
def put_keeps_the_order_of_its_list(war: War) -> None:
    """From now on, the first card of a list that is put or taken is the first out."""
    jane = war.Player("Jane")
    jane.take(cards(war, [2, 3, 4]))
    found = peek(jane)
    expect(
        found == [2, 3, 4],
        f"A player who takes the values [2, 3, 4] in one list plays them as {found}.",
    )


@check("Game.play_round", needs=["put_keeps_the_order_of_its_list"])
def declared_pickups_keep_their_order(war: War) -> None:
    """`winner-first` and `seat-order` put the won cards back in the declared order."""
    for pickup, winner, expected in [
        ("winner-first", 0, _WINNER + _LOSER),
        ("winner-first", 1, _WINNER + _LOSER),
        ("seat-order", 0, _WINNER + _LOSER),
        ("seat-order", 1, _LOSER + _WINNER),
    ]:
        found = _picked_up(war, winner, pickup=pickup)
        expect(
            found == expected,
            f"{situation(*_hands(winner), f'pickup={pickup!r}')} the winner ends with "
            f"{found}, but it should be {expected}.",
        )


@check("Game.play_round")
def rng_decides_a_random_pickup(war: War) -> None:
    """A `random` pickup keeps every card, in an order that only the `rng` decides."""
    first, again, other = (
        _picked_up(war, 1, pickup="random", rng=random.Random(seed))
        for seed in (1, 1, 2)
    )
    expect(sorted(first) == sorted(_LOSER + _WINNER), f"A war's pot became {first}.")
    expect(
        first == again,
        f"Two games with `rng=random.Random(1)` picked up {first} and {again}.",
        "The same seed must give the same order.",
    )
    expect(first != other, f"Two games with different seeds both picked up {first}.")
    _picked_up(war, 1, pickup="random")  # The `rng` is optional.


@check("Game.play_round")
def short_player_loses(war: War) -> None:
    """Under `lose`, a player who cannot finish a war ends with no cards."""
    for winner, hands in enumerate([([5, 2, 2], [5, 13]), ([5, 13], [5, 2, 2, 2, 2])]):
        players = expect_round(war, hands, winner, short_war="lose")
        counts = [player.count() for player in players]
        expect(
            counts[winner] == len(hands[0] + hands[1]) and not counts[1 - winner],
            f"{situation(*hands)} they end with {counts[0]} and {counts[1]} cards.",
            "The winner takes the table and whatever the loser still holds.",
        )


@check("Game.play_round")
def drawn_war_loses_no_card(war: War) -> None:
    """When both run out together it is a draw, and each takes their own cards back."""
    dick, jane = seat(war, [5, 2], [5, 13])
    game = war.Game(short_war="lose")
    winner = game.play_round(dick, jane)
    expect(
        winner is None and (dick.count(), jane.count()) == (2, 2),
        f"{situation([5, 2], [5, 13])} `play_round` returned {show(winner)} and left them "
        f"{dick.count()} and {jane.count()} cards. It should be None, with 2 cards each.",
    )


@check("Game.play_round")
def last_card_decides(war: War) -> None:
    """Under `last-card`, a short player's last card decides; with none, they lose."""
    rule = "A short player lays what they have, and the other still lays four."
    short, long = [5, 1, 9], [5, 13, 13, 13, 2, 13]
    for winner, hands in enumerate([(short, long), (long, short)]):
        players = expect_round(war, hands, winner, short_war="last-card")
        count = players[winner].count()
        expect(count == 8, f"{situation(*hands)} the winner has {count}, not 8.", rule)
    expect_round(war, ([5], [5, 2]), 1, short_war="last-card")


def _hands(winner: int) -> tuple[list[int], list[int]]:
    return (_LOSER, _WINNER) if winner else (_WINNER, _LOSER)


def _picked_up(war: War, winner: int, **rules: Any) -> list[int]:
    return peek(expect_round(war, _hands(winner), winner, **rules)[winner])


@bug(
    "Game.__init__",
    witness=declared_pickups_keep_their_order,
    hint="The two orders differ only when the second player wins.",
)
def seat_order_is_ignored(call: Call) -> Any:
    """`seat-order` picks up as `winner-first` does"""
    if call.arguments.get("pickup") == "seat-order":
        return call.real(pickup="winner-first")
    return call.real()


@bug(
    "Game.__init__",
    witness=rng_decides_a_random_pickup,
    hint="Play one war twice with random.Random(1), and assert that the hands match.",
)
def rng_is_ignored(call: Call) -> Any:
    """`Game` ignores the `rng` that it is given"""
    return call.real(rng=random.Random())


@bug(
    "Game.__init__",
    witness=last_card_decides,
    hint='Let a short player\'s last card win a war under short_war="last-card".',
)
def last_card_is_ignored(call: Call) -> Any:
    """under `last-card` the short player simply loses"""
    return call.real(short_war="lose")

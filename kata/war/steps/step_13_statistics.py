"""Step 13: many games, and what holds in all of them."""

import random
from typing import Any

from kata.author import Call, War, bug, check, expect, show
from kata.common.text import counted
from kata.war.check_helpers import drop_bottom_card, peek, seat

_RESULTS = [
    ("Jane", 10),
    ("Jane", 20),
    ("draw", 31),
    ("endless", 500),
    ("unfinished", 9),
]


@check("Tally.share")
def share_is_a_fraction_of_all_games(war: War) -> None:
    """`share(outcome)` is the fraction of all games with that outcome."""
    tally = _tally(war)
    for outcome, wanted in [("Jane", 0.4), ("endless", 0.2), ("Dick", 0)]:
        found = tally.share(outcome)
        expect(
            _is_near(found, wanted),
            f"For the results {_RESULTS}, `share({outcome!r})` returned {show(found)}, "
            f"but it should be {wanted}.",
        )


@check("Tally.mean_rounds")
def mean_is_over_finished_games(war: War) -> None:
    """`mean_rounds()` leaves out the endless and the unfinished games."""
    found = _tally(war).mean_rounds()
    expect(
        _is_near(found, 61 / 3),
        f"For the results {_RESULTS}, `mean_rounds()` returned {show(found)}, "
        "but it should be 61 / 3.",
        "A win and a draw are finished games; the other two have no length.",
    )


@check("Game.play_many", needs=["share_is_a_fraction_of_all_games"])
def play_many_plays_that_many(war: War) -> None:
    """`play_many` counts as many games as it is asked for."""
    added, add = [], war.Tally.add

    def counting(tally: Any, result: Any) -> Any:
        added.append(tally)
        return add(tally, result)

    war.Tally.add = counting
    given = war.Game(pickup="random", rng=random.Random(1)).play_many(4, 5)
    # With none, they may fill the tally in a way of their own.
    expect(
        len(added) in (0, 4),
        f"`play_many(4, 5)` added {counted(len(added), 'result')} to its tally, not 4.",
    )
    # A tally that was given no result may be a sum of the others.
    own = sum(tally is given for tally in added)
    expect(
        own in (0, 4),
        f"The tally that `play_many(4, 5)` returned was given {counted(own, 'result')}, not 4.",
        "Make one tally, before the loop.",
    )


@check(
    "Game.play_many", needs=["mean_is_over_finished_games", "play_many_plays_that_many"]
)
def rng_decides_many_games(war: War) -> None:
    """`play_many` gives the same tally for the same seed, and another for another."""

    def mean(seed: int) -> Any:
        war.restart(seed=random.randrange(10**6), patience=10)
        game = war.Game(pickup="random", rng=random.Random(seed))
        return game.play_many(3, 3000).mean_rounds()

    first, again = mean(1), mean(1)
    expect(
        first == again,
        f"Two runs with `rng=random.Random(1)` gave the means {first} and {again}.",
        "All the luck, the deals too, must come from the game's `rng`.",
    )
    expect(first != mean(2), f"Two different seeds both gave the mean {first}.")


@check("Game.play_round")
def no_card_is_ever_lost(war: War) -> None:
    """Whatever the rules, the players hold all 52 cards after every round."""
    pack = sorted([*range(1, 14)] * 4)
    for seed, short_war in enumerate(["lose", "last-card"]):
        rng = random.Random(seed)
        shuffled = rng.sample(pack, 52)
        dick, jane = seat(war, shuffled[:26], shuffled[26:])
        game = war.Game(pickup="random", short_war=short_war, rng=rng)
        game.play_to_end(dick, jane, 100)
        held = sorted(peek(dick) + peek(jane))
        expect(
            held == pack,
            f"After a game of up to 100 rounds {len(held)} cards are left.",
        )


def _tally(war: War) -> Any:
    tally = war.Tally()
    for outcome, rounds in _RESULTS:
        tally.add(war.Result(outcome, rounds))
    return tally


def _is_near(found: object, wanted: float) -> bool:
    return isinstance(found, int | float) and abs(found - wanted) < 0.01


@bug(
    "Tally.share",
    witness=share_is_a_fraction_of_all_games,
    hint="Add a few results, and assert the exact share of one outcome.",
)
def share_is_a_percentage(call: Call) -> Any:
    """`share` returns a percentage, not a fraction"""
    return 100 * call.real()


@bug(
    "Tally.add",
    witness=mean_is_over_finished_games,
    hint="Add one win and one unfinished game, and assert the mean.",
)
def unfinished_games_count(call: Call) -> Any:
    """unfinished games are counted as draws, and so enter the mean"""
    if call.first.outcome == "unfinished":
        return call.real(call.war.Result("draw", call.first.rounds))
    return call.real()


@bug(
    "Game.play_round",
    witness=no_card_is_ever_lost,
    hint="State the property: after any seeded game from a full deck, 52 cards are left.",
    everywhere=True,
)
def big_hand_loses_a_card(call: Call) -> Any:
    """a player who wins a round while holding more than 27 cards loses one"""
    winner = call.real()
    if winner is not None and winner.count() > 27:
        drop_bottom_card(winner)
    return winner

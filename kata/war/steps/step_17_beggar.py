"""Step 17: Beggar-my-neighbour, judged through `beggar(first, second)` alone."""

import random
from collections import deque
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from kata.author import Bug, BugFunction, Call, Check, War, bug, check, expect, show
from kata.war.check_helpers import VALUES, equals, suits, telling

_DEBTS = {11: 1, 12: 2, 13: 3, 1: 4}
_COURT = {"J": 11, "Q": 12, "K": 13, "A": 1}
# From Richard P. Mann's list of records; the last is by Casella and others, 2024.
_RECORDS = [
    ("------------KAQ----J------", "-JQQK---K----JK--QA-A-JA--", 670),
    ("---AJ--Q---------QAKQJJ-QK", "-----A----KJ-K--------A---", 1164),
]
_ENDLESS = "---K---Q-KQAJ-----AAJ--J--", "----------Q----KQ-J-----KA"
# A longer game notices every wrong rule, and locates none.
_MOST_CARDS = 20
_Hand = Sequence[int]


def tricks_in(first: _Hand, second: _Hand, slip: str = "") -> int | None:
    """Play by the rules, or with one slip in them."""
    debts = _DEBTS | {1: 0} if slip == "ace" else _DEBTS
    hands = [deque(debts.get(value, 0) for value in hand) for hand in (first, second)]
    turn, tricks, seen = 0, 0, set()
    while all(hands):
        if (position := (turn, *map(bytes, hands))) in seen:
            return tricks if slip == "endless" else None
        seen.add(position)
        pile, debt = [], 0
        while True:
            if not hands[turn]:
                return tricks if slip == "last pile" else tricks + 1
            pile.append(hands[turn].popleft())
            if pile[-1] and not (debt and slip == "payment"):
                debt, turn = pile[-1], 1 - turn
            elif not debt:
                turn = 1 - turn
            elif not (debt := debt - 1):
                break
        hands[1 - turn].extend(pile[::-1] if slip == "order" else pile)
        turn, tricks = turn if slip == "lead" else 1 - turn, tricks + 1
    return tricks


def _expect(war: War, *deals: tuple[_Hand, _Hand], shown: str = "") -> None:
    for first, second in deals:
        beggar, names = war.beggar, suits(war)
        hands = [
            [war.Card(value, names[place % 4]) for place, value in enumerate(hand)]
            for hand in (first, second)
        ]
        story = shown or f"With the values {list(first)} against {list(second)},"
        with telling(story):
            found, wanted = beggar(*hands), tricks_in(first, second)
        expect(
            wanted is not None and equals(found, wanted),
            f"{story} `beggar` returned {show(found)}, but it should be {wanted}.",
        )


@check("beggar")
def player_who_cannot_lay_loses(war: War) -> None:
    """When a player must lay a card and cannot, the pile counts as a last trick."""
    _expect(war, ([2], [3]), ([10, 2], [3]), ([2], [3, 10]), ([13, 2], [3]))


@check("beggar", needs=["player_who_cannot_lay_loses"])
def each_penalty_card_has_its_debt(war: War) -> None:
    """A game with one penalty card is right: its debt, the pile and the next lead."""
    for value, size in product(_DEBTS, range(1, 8)):
        _expect(war, ([value, 9], [*range(2, 2 + size)]))


@check("beggar", needs=["each_penalty_card_has_its_debt"], graded=False)
def payment_can_start_a_debt(war: War) -> None:
    """A game in which a penalty card is laid in payment is right: see rule 3."""
    _expect(war, ([11], [11, 2]), ([12, 2], [2, 11, 2]), ([13, 2, 2, 2], [12, 2]))


@check("beggar", needs=["each_penalty_card_has_its_debt"], weight=2)
def short_games_have_their_tricks(war: War) -> None:
    """Short games of any cards have the right number of tricks."""
    luck = random.Random(17)
    for size in [*range(2, 9)] * 6:
        deal = [luck.choices(VALUES, k=size) for _ in range(2)]
        if (tricks_in(deal[0], deal[1]) or 99) < 30:
            _expect(war, (deal[0], deal[1]))


@check("beggar", needs=["short_games_have_their_tricks"])
def record_games_have_their_tricks(war: War) -> None:
    """The longest games known have their published numbers of tricks."""
    for first, second, tricks in _RECORDS:
        war.restart(patience=15)
        deal = [
            [_COURT.get(mark, 2 + place % 9) for place, mark in enumerate(hand)]
            for hand in (first, second)
        ]
        _expect(
            war,
            (deal[0], deal[1]),
            shown=f"With the published deal of {tricks} tricks,",
        )


@check("beggar", needs=["short_games_have_their_tricks"])
def endless_game_gives_none(war: War) -> None:
    """The deal that never ends gives None, and one that only seems to repeat does not."""
    # The same hands come round with the other player to lead. No game affects the next.
    _expect(war, *[([11], [2, 2, 2, 2, 11, 2])] * 2)
    war.restart(patience=15)
    # With one card of each kind, a position repeats soon however they compare two.
    cards = {m: war.Card(_COURT.get(m, 2), suits(war)[0]) for m in [*_COURT, "-"]}
    with telling("With the endless deal,"):
        found = war.beggar(*([cards[mark] for mark in hand] for hand in _ENDLESS))
    expect(found is None, f"With the endless deal, `beggar` returned {show(found)}.")


def _slipping(call: Call, slip: str) -> Any:
    first, second, *_ = call.arguments.values()
    deal = [[card.get_value() for card in hand] for hand in (first, second)]
    if len(deal[0] + deal[1]) > _MOST_CARDS and slip != "endless":
        return call.real()
    wrong = tricks_in(deal[0], deal[1], slip)
    return call.real() if wrong == tricks_in(deal[0], deal[1]) else wrong


def _wrong(
    hint: str, witness: Check = short_games_have_their_tricks
) -> Callable[[BugFunction], Bug]:
    return bug("beggar", witness=witness, hint=hint)


@_wrong(
    "Call `beggar` with two hands that have no penalty card.",
    player_who_cannot_lay_loses,
)
def last_pile_is_no_trick(call: Call) -> Any:
    """in a short game, the pile that is left when a player cannot lay is no trick"""
    return _slipping(call, "last pile")


@_wrong("Call `beggar` with an ace that is paid in full, and with cards to spare.")
def ace_is_a_plain_card(call: Call) -> Any:
    """in a short game, `beggar` asks no payment for an ace"""
    return _slipping(call, "ace")


@_wrong("Call `beggar` with a penalty card among those that pay for another.")
def penalty_card_only_pays(call: Call) -> Any:
    """in a short game, a penalty card that is laid in payment starts no debt"""
    return _slipping(call, "payment")


@_wrong(
    "It takes won cards that are played again. Play a jack against three plain cards."
)
def pile_is_picked_up_backwards(call: Call) -> Any:
    """in a short game, the pile goes under the hand with the last-laid card first"""
    return _slipping(call, "order")


@_wrong("It takes a game of several tricks. Play a jack against three plain cards.")
def loser_of_a_trick_leads(call: Call) -> Any:
    """in a short game, the loser of a trick leads the next"""
    return _slipping(call, "lead")


@_wrong(
    "Call `beggar` with the endless deal, and assert None.", endless_game_gives_none
)
def endless_game_gives_a_number(call: Call) -> Any:
    """`beggar` gives a number for a game that never ends"""
    return _slipping(call, "endless")

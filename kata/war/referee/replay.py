"""Replaying a watched game by the rules, and telling the story of any foul."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from kata.war.check_helpers import difference, named
from kata.war.referee.record import Line, Record, Round
from kata.war.referee.starting import unobservable

WAR_CARDS = 4
_MISPLACED = (
    "Then a hand was out of order. Winnings go to the bottom, and the rest stay put."
)
# "order" is a foul in how many cards were played; after it, the game cannot be followed.
Kind = Literal["order", "winner", "cards"]


@dataclass(frozen=True)
class Foul:
    kind: Kind
    round: int
    story: str
    at: Line | None


@dataclass
class Replay:
    rounds: int = 0
    fouls: list[Foul] = field(default_factory=list)
    # Any way on from a short war is accepted, so the replay ends there.
    short_war: str = ""
    held: list[int] = field(default_factory=list)

    @property
    def is_disordered(self) -> bool:
        return any(foul.kind == "order" for foul in self.fouls)


@lru_cache(maxsize=64)  # Many checks ask about one game.
def replay(record: Record, war_cards: int = WAR_CARDS) -> Replay:
    result = Replay(held=list(record.held_at_start))
    for number, round_ in enumerate(record.rounds, start=1):
        is_last = number == len(record.rounds) and not record.cut_short
        is_show = number > 1 and _clears_a_hand(record, number, result.held)
        if 0 in result.held and not is_show:
            _after_the_end(record, result, record.rounds[number - 1 :])
            break
        due, story = _cards_due(record.names, round_, number, war_cards)
        if due > min(result.held) > 0:
            short = result.held.index(min(result.held))
            left = min(result.held) - (due - war_cards)
            result.short_war = (
                f"{story} {record.names[short]} had {left} left for the war."
            )
            break
        if is_show or (is_last and record.error):
            break
        fouls = list(_fouls(record.names, round_, due, war_cards))
        if round_.misplaced and not is_last:
            fouls.append(("cards", _MISPLACED))
        if round_.unseen and (fouls or not is_last):
            raise unobservable()
        for kind, what in fouls:
            at = round_.played_at if kind == "order" else round_.taken_at
            result.fouls.append(Foul(kind, number, f"{story} {what}", at))
        if result.is_disordered:
            break
        result.rounds = number
        result.held = round_.held_after(result.held)
    return result


def _clears_a_hand(record: Record, number: int, held: list[int]) -> bool:
    """Some games end by playing out a hand, to show it or to give it to the winner."""
    rest = record.rounds[number - 1 :]
    if record.cut_short or any(round_.is_contested for round_ in rest):
        return False
    played = [sum(len(round_.played[seat]) for round_ in rest) for seat in (0, 1)]
    return any(0 < cards == count for cards, count in zip(played, held, strict=True))


def _cards_due(
    names: list[str], round_: Round, number: int, war_cards: int
) -> tuple[int, str]:
    """Return how many cards each should have played, and the round's story so far."""
    first, second = round_.played
    due, story = 1, f"In round {number}"
    while due <= min(len(first), len(second)):
        one, other = named([first[due - 1]]), named([second[due - 1]])
        if due == 1:
            story += f" {names[0]} played {one} and {names[1]} {other}"
        else:
            story += f" The {_deciding(war_cards)} war cards were {one} and {other}"
        if first[due - 1][0] != second[due - 1][0]:
            return due, f"{story}."
        due += war_cards
        story += ": a tie."
    return due, story if due > 1 else f"{story}:"


def _fouls(
    names: list[str], round_: Round, due: int, war_cards: int
) -> Iterator[tuple[Kind, str]]:
    first, second = round_.played
    table = Counter(first[:due] + second[:due])
    taken = Counter(round_.taken[0] + round_.taken[1])
    if min(len(first), len(second)) >= due and not taken & table:
        yield "order", "Nobody took these cards. The winner should `take` them all."
        return
    if not len(first) == len(second) == due:
        yield "order", _wrong_number(names, round_, due, war_cards)
        return
    winner, loser = (0, 1) if first[-1][0] > second[-1][0] else (1, 0)
    if round_.taken[loser] and Counter(round_.taken[winner]) != table:
        advice = "The higher value wins"
        if due > 1:
            advice = f"Only the {_deciding(war_cards)} war cards count"
        took = f"{names[loser]} took {len(round_.taken[loser])} of the cards"
        yield "winner", f"{names[winner]} should have won, but {took}. {advice}."
    if taken != table:
        said = (
            f"{2 * due} cards were on the table, and {taken.total()} were taken. "
            f"{difference(table, taken)} The winner takes every card of that round, once."
        )
        yield "cards", said


def _deciding(war_cards: int) -> str:
    return "fourth" if war_cards == WAR_CARDS else "last"


def _wrong_number(names: list[str], round_: Round, due: int, war_cards: int) -> str:
    before = max(due - war_cards, 0)
    more = [len(pile) - before for pile in round_.played]
    told = f"{names[0]} played {more[0]} and {names[1]} played {more[1]}"
    if due == 1:
        return f"{told}, but each plays one card unless the values are equal."
    if more == [0, 0]:
        return "No war followed, though both players had the cards that it takes."
    if more[0] == more[1] > war_cards and more[0] % war_cards == 0:
        return "That should have ended the war, but it went on."
    return f"After the tie {told}, but a war is exactly four more cards each."


def _after_the_end(record: Record, result: Replay, rounds: list[Round]) -> None:
    # One card is fine: some games find out that a player is out by asking both to play.
    if sum(len(pile) for round_ in rounds for pile in round_.played) > 1:
        out = record.names[result.held.index(0)]
        story = f"After round {result.rounds} {out} had no cards, but the play went on."
        result.fouls.append(Foul("order", result.rounds, story, rounds[0].played_at))

"""Following a game that reaches into the players' decks, by looking at the hands.

After every line of the student's code both hands are read where they lie. The rounds are
then worked out from how they changed.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile
from types import FrameType
from typing import Any

from kata.author import War
from kata.runner import counter
from kata.war.check_helpers import Face, face
from kata.war.referee.record import Hands, Line, Record, Round
from kata.war.referee.watching_calls import (
    CallWatcher,
    SeenEnough,
    cards_lying_in,
    line_of,
)

# How often the hands change: in a round with one war, and at the very most.
_CHANGES_IN_A_ROUND, _MOST_CHANGES_IN_A_ROUND = 12, 60
# Looking is slow, so a loop in which no card moves must run out of operations sooner.
_MOST_IDLE_LINES, _OPERATIONS_OF_A_LOOK = 5_000, 30
Tracer = Callable[..., Any]


@dataclass(frozen=True)
class _Snapshot:
    hands: tuple[list[Face], list[Face]]  # From the top down.
    line: Line | None
    printed: int


class HandWatcher(CallWatcher):
    def __init__(self, war: War, hands: Hands | None, most_rounds: int) -> None:
        super().__init__(war, hands, most_rounds)
        self._snapshots: list[_Snapshot] = []
        self._lying: list[list[int]] = []
        self._top_is_last = [False, False]
        self._line: Line | None = None
        self._idle_lines = 0

    def watch(self, start: Callable[[], object]) -> Record:
        def traced() -> None:
            before = sys.gettrace()
            # `kata why` follows the same lines.
            sys.settrace(_both(self._on_line, before if self._war.is_traced else None))
            try:
                start()
            finally:
                sys.settrace(before)

        record = super().watch(traced)
        record.rounds, record.is_inferred = _rounds_in(self._snapshots), True
        if len(record.rounds) > self._most_rounds:
            del record.rounds[self._most_rounds :]
            record.cut_short, record.error = True, None
        return record

    def _on_play(self, real: Any, holder: Any, /, *given: Any, **named: Any) -> Any:
        return real(holder, *given, **named)

    _on_take = _on_play

    def _on_line(self, frame: FrameType, event: str, _: object) -> Any:
        is_ours = frame.f_globals.get("__name__", "").startswith("kata.")
        if self._busy or is_ours or frame.f_code.co_qualname.startswith("Card."):
            return None
        self._idle_lines += 1
        if self._idle_lines > _MOST_IDLE_LINES:
            counter.charge(_OPERATIONS_OF_A_LOOK)
        self._busy = True
        try:
            self._look()
        finally:
            self._busy = False
        self._line = line_of((event == "return" and frame.f_back) or frame)
        return self._on_line

    def _look(self) -> None:
        pair = self._seats or self._players[-2:]
        lying = [cards_lying_in(player) for player in pair]
        if not self._seats and [len(cards) for cards in lying] == [26, 26]:
            self.record.dealt_at = self._line
            self._begin()
            lying = [cards_lying_in(player) for player in pair]
            tops = [hand[0] for hand in self._stacked]
            self._top_is_last = [
                face(c[0]) != top for c, top in zip(lying, tops, strict=True)
            ]
        ids = [[*map(id, cards)] for cards in lying]
        if self._seats and ids != self._lying:
            self._lying, self._idle_lines = ids, 0
            first, second = (
                [*map(face, cards[::-1] if backwards else cards)]
                for cards, backwards in zip(lying, self._top_is_last, strict=True)
            )
            self._snapshots.append(
                _Snapshot((first, second), self._line, self._war.printed_length())
            )
            enough = _MOST_CHANGES_IN_A_ROUND + _CHANGES_IN_A_ROUND * self._most_rounds
            if len(self._snapshots) > enough:
                self.record.cut_short = True
                raise SeenEnough


def _both(one: Tracer | None, other: Tracer | None) -> Tracer | None:
    """Python keeps only one trace function."""
    if one and other:
        return lambda *event: _both(one(*event), other(*event))
    return one or other


def _rounds_in(snapshots: list[_Snapshot]) -> list[Round]:
    rounds: list[Round] = []
    while snapshots:
        before, ahead = snapshots[0], snapshots[1 : _MOST_CHANGES_IN_A_ROUND + 1]
        first, second = before.hands
        if (due := _cards_due(before)) > min(len(first), len(second)) > 0:
            # A short war may end in any way, even with no card moved.
            played = first[:due], second[:due]
            return [*rounds, Round(played, printed_before=before.printed)]
        ending = next(_endings(before, ahead, due), None)
        if ending is None:
            if len(ahead) > _CHANGES_IN_A_ROUND:  # The referee has lost track.
                rounds += [Round(unseen=True), Round(unseen=True)]
            return rounds
        length, found = ending
        changes = pairwise(snapshots[: length + 1])
        plays = [
            after.line for snapshot, after in changes if _size(after) < _size(snapshot)
        ]
        found.printed_before, found.taken_at = ahead[0].printed, snapshots[length].line
        found.played_at = plays[-1] if plays else found.taken_at
        rounds.append(found)
        snapshots = snapshots[length:]
    return rounds


def _endings(
    before: _Snapshot, ahead: list[_Snapshot], due: int
) -> Iterator[tuple[int, Round]]:
    """Yield each way to read the next round, and how many snapshots it takes. Best first."""
    # Cards may move one by one, so the round as it should be is looked for first.
    for index, snapshot in enumerate(ahead):
        found = _round_between(before, snapshot, [due, due])
        if found and _is_whole(found) and not found.misplaced:
            yield index + 1, found
    others = []
    for index, snapshot in enumerate(ahead):
        if _is_at_rest(ahead, index):
            for counts in [due, due], _cards_gone(before, snapshot):
                if found := _round_between(before, snapshot, counts):
                    others.append((index + 1, found))
    yield from sorted(others, key=lambda end: (end[1].misplaced, not _is_whole(end[1])))


def _cards_due(snapshot: _Snapshot) -> int:
    deciding = list(zip(*snapshot.hands, strict=False))[::4]
    ties = list(takewhile(lambda pair: pair[0][0] == pair[1][0], deciding))
    return 1 + 4 * len(ties)


def _cards_gone(before: _Snapshot, after: _Snapshot) -> list[int]:
    """Return how many have left the top of each hand, or 1 if that cannot be told."""
    return [
        next((n for n in range(1, 14) if new[: len(old[n:])] == old[n:]), 1)
        for old, new in zip(before.hands, after.hands, strict=True)
    ]


def _round_between(
    before: _Snapshot, after: _Snapshot, counts: list[int]
) -> Round | None:
    """Return the round, if each has played so many from the top and some were taken."""
    found = Round()
    for seat, count in enumerate(counts):
        old, new = before.hands[seat], after.hands[seat]
        kept = old[count:]
        if len(old) < count or not Counter(kept) <= Counter(new):
            return None
        found.misplaced |= new[: len(kept)] != kept
        found.played[seat].extend(old[:count])
        found.taken[seat].extend((Counter(new) - Counter(kept)).elements())
    return found if any(found.taken) else None


def _is_whole(found: Round) -> bool:
    """Whether one seat took just the cards that were played."""
    played = Counter(found.played[0] + found.played[1])
    return not all(found.taken) and Counter(found.taken[0] + found.taken[1]) == played


def _is_at_rest(snapshots: list[_Snapshot], index: int) -> bool:
    """Whether no more cards are taken before the next is played."""
    now, *later = snapshots[index:]
    return not later or _size(later[0]) < _size(now)


def _size(snapshot: _Snapshot) -> int:
    return sum(map(len, snapshot.hands))

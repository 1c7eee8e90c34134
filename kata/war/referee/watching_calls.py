"""Watching one game through `start()` alone: which cards each player gives and gets.

The hands are stacked after the game has dealt them, through `play` and `take`, so it
does not matter how a Game shuffles or deals.
"""

import functools
import gc
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterator
from itertools import chain
from types import FrameType
from typing import Any

from kata.author import War
from kata.war.card_layout import attributes_of
from kata.war.check_helpers import (
    ALL_FACES,
    Face,
    drain,
    face,
    full_deck,
    give,
    hand_of,
    is_card,
)
from kata.war.referee.record import Hands, Line, Record, Round

_NOT_IN_THE_GAME = ("dealer", "table", "pot", "pile", "middle", "bank", "house")


class SeenEnough(BaseException):
    """Stops a game that the referee has seen enough of."""


def line_of(frame: FrameType) -> Line:
    code = frame.f_code
    if code.co_name.startswith("<") and frame.f_back:  # A comprehension.
        return line_of(frame.f_back)
    return code.co_filename, frame.f_lineno, code.co_qualname


class CallWatcher:
    def __init__(self, war: War, hands: Hands | None, most_rounds: int) -> None:
        self.record = Record()
        self._war, self._player_class = war, war.Player
        self._slots = _slots_of(war.Player)
        self._hands = hands
        self._most_rounds = most_rounds
        self._players: list[Any] = []
        self._names: dict[int, str] = {}
        self._seats: list[Any] = []
        self._held: list[int] = []
        self._shuffled_decks: list[Any] = []
        self._stacked: list[list[Face]] = []
        # The student's frame that made the latest call.
        self._caller = sys._getframe()
        self._busy = False
        # The cards as they lay once they had been stacked.
        self._as_stacked: list[list[int]] = []
        # Some games go to a player's deck themselves, so decks are watched too.
        for owner, name, watch in [
            (war.Player, "__init__", self._on_new_player),
            (war.Player, "play", self._on_play),
            (war.Player, "take", self._on_take),
            (war.Deck, "get", self._on_play),
            (war.Deck, "deal", self._on_play),
            (war.Deck, "put", self._on_take),
            (war.Deck, "shuffle", self._on_shuffle),
        ]:
            if callable(getattr(owner, name, None)):
                setattr(owner, name, self._wrapped(getattr(owner, name), watch))

    def watch(self, start: Callable[[], object]) -> Record:
        record = self.record
        try:
            with self._war.hearing_prints(self._on_print):
                start()
        except (SeenEnough, SystemExit):
            pass
        except BaseException as error:
            record.error = None if record.cut_short else error
        record.printed = self._war.printed()
        if not record.error and not record.cut_short:
            self._busy = True
            self._audit()
            record.held_at_end = [player.count() for player in self._players[-2:]]
        return record

    def _wrapped(self, real: Any, watch: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(real)
        def wrapper(instance: Any, *arguments: Any, **named: Any) -> Any:
            if self._busy:
                return real(instance, *arguments, **named)
            if self.record.cut_short:
                raise SeenEnough
            self._busy, self._caller = True, sys._getframe(1)
            try:
                return watch(real, instance, *arguments, **named)
            finally:
                self._busy = False

        return wrapper

    def _on_print(self, offset: int, frame: FrameType) -> None:
        self.record.prints.append((offset, line_of(frame)))

    def _on_new_player(
        self, real: Any, player: Any, /, *given: Any, **named: Any
    ) -> None:
        real(player, *given, **named)
        names = [name for name in [*given, *named.values()] if isinstance(name, str)]
        name = self._names[id(player)] = names[0] if names else str(player)
        if name.casefold().removeprefix("the ") not in _NOT_IN_THE_GAME:
            self._players.append(player)
            self.record.players_made += 1

    def _on_shuffle(self, real: Any, deck: Any, /, *given: Any, **named: Any) -> Any:
        if not self._seats and deck.size() >= 52:
            self._shuffled_decks.append(deck)
        player, rounds = self._player_behind(deck), self.record.rounds
        if rounds and player is not None and player.count() == deck.size() > 1:
            rounds[-1].misplaced, rounds[-1].taken_at = True, line_of(self._caller)
        return real(deck, *given, **named)

    def _on_play(self, real: Any, holder: Any, /, *given: Any, **named: Any) -> Any:
        player = self._player_behind(holder)
        if player is not None and not self._seats:
            counts = {other.count() for other in self._pair()}
            # A deck that gives up cards while the hands are uneven is still dealing.
            if player is holder or len(counts) == 1:
                self._begin()
        self._audit()
        result = real(holder, *given, **named)
        is_several = isinstance(result, list | tuple) and not is_card(result)
        self._moved(player, result if is_several else [result], played=True)
        return result

    def _on_take(self, real: Any, holder: Any, /, *given: Any, **named: Any) -> Any:
        given = tuple(list(g) if isinstance(g, Iterator) else g for g in given)
        offered: Any = next(iter([*given, *named.values()]), [])
        cards = [offered]
        if hasattr(offered, "__iter__") and not is_card(offered):
            cards = list(offered)
        self._audit()
        result = real(holder, *given, **named)
        player = self._player_behind(holder)
        self._moved(player, cards, played=False)
        if player is not None and not self._seats:
            self.record.dealt_at = line_of(self._caller)
        dealing = player is not None and not self._seats and not self._as_stacked
        if dealing and [other.count() for other in self._pair()] == [26, 26]:
            # Stack at once too, in case the game looks at a card before playing it.
            self._stack(self._pair())
        return result

    def _player_behind(self, holder: Any) -> Any:
        kind = self._player_class
        if isinstance(holder, kind) and id(holder) not in self._names:
            # The players were made as the program was imported, before we watched.
            for thing in gc.get_objects():
                if issubclass(type(thing), kind) and id(thing) not in self._names:
                    self._players.append(thing)
                    self._names[id(thing)] = str(thing)
        for player in reversed(self._players):
            if holder is player:
                return player
        for player in reversed(self._players):
            slots = [getattr(player, name, None) for name in self._slots]
            for part in [*getattr(player, "__dict__", {}).values(), *slots]:
                if holder is getattr(part, "__self__", part):
                    return player
        return None

    def _pair(self) -> list[Any]:
        holders = [player for player in self._players if player.count()]
        return holders[-2:] if len(holders) >= 2 else self._players[-2:]

    def _begin(self) -> None:
        pair = self._pair()
        if len(pair) == 2:
            self.record.shuffled = any(
                deck.size() < 52 for deck in self._shuffled_decks
            )
            lying = _lying(pair)
            if lying != self._as_stacked or [*map(len, lying)] != [26, 26]:
                self._stack(pair)
            self._seats = pair
            self._held = [player.count() for player in pair]
            self.record.held_at_start = list(self._held)
            self.record.names = [self._names[id(player)] for player in pair]

    def _stack(self, pair: list[Any]) -> None:
        hands = [hand_of(player) for player in pair]
        self.record.dealt = self._stacked = [[*map(face, hand)] for hand in hands]
        if self._hands:
            cards = dict(zip(chain(*self._stacked), chain(*hands), strict=True))
            # A misdeal is another check's business.
            if cards.keys() != ALL_FACES.keys():
                cards = {face(card): card for card in drain(full_deck(self._war))}
            by_value: dict[int, list[Face]] = {}
            for each in sorted(cards):
                by_value.setdefault(each[0], []).append(each)
            self._stacked = [[by_value[v].pop() for v in hand] for hand in self._hands]
            hands = [[cards[each] for each in hand] for hand in self._stacked]
        for player, hand in zip(pair, hands, strict=True):
            give(player, hand)
        self._as_stacked = _lying(pair)

    def _audit(self) -> None:
        held = [player.count() for player in self._seats]
        if held != self._held:
            self._held = held
            self.record.rounds = self.record.rounds or [Round()]
            self.record.rounds[-1].unseen = True

    def _moved(self, player: Any, cards: Any, *, played: bool) -> None:
        seats = [seat for seat, other in enumerate(self._seats) if other is player]
        if not seats or player.count() == self._held[seats[0]]:
            return
        seat, rounds = seats[0], self.record.rounds
        if not rounds or (played and any(rounds[-1].taken)):
            rounds.append(Round(printed_before=self._war.printed_length()))
        moved = [face(card) for card in cards if is_card(card)]
        if played:
            rounds[-1].played[seat].extend(moved)
            rounds[-1].played_at = line_of(self._caller)
            self._held[seat] -= len(moved)
        else:
            rounds[-1].taken[seat].extend(moved)
            rounds[-1].taken_at = line_of(self._caller)
            self._held[seat] += len(moved)
        if not played and self._was_only_a_look(rounds[-1]):
            rounds.pop()
        elif rounds[-1].is_contested and len(rounds) > self._most_rounds:
            self.record.cut_short = True
            rounds.pop()
            raise SeenEnough

    def _was_only_a_look(self, latest: Round) -> bool:
        """To show a hand, a game has to play its cards and take them back."""
        lengths = [len(pile) for pile in latest.played]
        piles = zip(latest.played, latest.taken, strict=True)
        if any(Counter(played) != Counter(taken) for played, taken in piles):
            return False
        opening_differs = len({pile[0][0] for pile in latest.played if pile}) == 2
        return 0 in lengths or (lengths == self._held and opening_differs)


def cards_lying_in(thing: object, depth: int = 0) -> list[Any]:
    """Return a player's largest pile as it lies, without running any code of theirs."""
    if isinstance(thing, list | deque):
        return [*thing] if thing and is_card(thing[0]) and is_card(thing[-1]) else []
    if depth == 2 or type(thing) in (str, int) or is_card(thing):
        return []
    piles = [cards_lying_in(part, depth + 1) for part in attributes_of(thing).values()]
    return max(piles, key=len, default=[])


def _lying(pair: list[Any]) -> list[list[int]]:
    return [[*map(id, cards_lying_in(player))] for player in pair]


def _slots_of(cls: type) -> list[str]:
    return [name for base in cls.__mro__ for name in getattr(base, "__slots__", ())]

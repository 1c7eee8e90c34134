"""Cards, decks and hands as short text. Once a program is learnt, none of its code is run."""

import contextlib
from collections import deque
from collections.abc import Iterator
from itertools import islice, product
from typing import Any, NamedTuple

from kata.author import War
from kata.common.text import shorten
from kata.war.check_helpers import VALUES, Face, cards, suits

_MOST_CARDS = 12
_MOST_ITEMS = 6
# A trace describes a deck at every line, and an endless loop may fill one for ever.
_MOST_READ = 208
_HOLDERS = {"Deck": ([], "put", "get"), "Player": (["Jane"], "take", "play")}


class CardList(NamedTuple):
    # The list in which they lie, which several variables may lead to.
    home: object
    names: list[str]
    is_top_first: bool = False
    is_known: bool = True


class Layout:
    """How one program keeps its cards, learnt by trying it."""

    def __init__(self, war: War) -> None:
        # For the value and the suit: an attribute, and what each of its contents means.
        self._readers: list[tuple[str, dict[str, Any]]] = []
        # For a Deck and a Player: the way to its list, and the end that is the top.
        self._tops: dict[str, tuple[str, int]] = {}
        self._name = ""
        with contextlib.suppress(BaseException):
            made = {f: _parts(war.Card(*f)) for f in product(VALUES, suits(war))}
            self._readers = [self._reader(made, side) for side in (0, 1)]
        for kind in _HOLDERS:
            with contextlib.suppress(BaseException):
                self._learn(war, kind)

    def _reader(self, made: dict[Face, Any], side: int) -> tuple[str, dict[str, Any]]:
        found = []
        for name in next(iter(made.values())):
            pairs = {(self._key(p.get(name)), f[side]) for f, p in made.items()}
            if len(dict(pairs)) == len(pairs):
                found.append((name, dict(pairs)))
        return min(found, key=lambda reader: len(reader[1]))

    def _learn(self, war: War, kind: str) -> None:
        arguments, add, remove = _HOLDERS[kind]
        holder = getattr(war, kind)(*arguments)
        if arguments:
            named = [n for n, part in _parts(holder).items() if [part] == arguments]
            self._name = "".join(named[:1])
        for card in cards(war, [2, 3, 4]):
            getattr(holder, add)([card])
        before = {way: [*lying] for way, lying in self._lists_in(holder)}
        top = getattr(holder, remove)()
        for (way, lying), step in product(self._lists_in(holder), (1, -1)):
            was, left = before[way][::step], [*lying][::step]
            if len(was) == 3 and was[0] is top and left in (was, was[1:]):
                self._tops[kind] = way, step

    def describe(self, value: object, depth: int = 0) -> str:
        kind = type(value)
        if value is None or kind in (bool, int, float, str, range):
            return shorten(repr(value), 40)
        if face := self._face_of(value):
            return f"{face[0]} of {face[1]}"
        if cards_in := self.pile_of(value):
            names = cards_in.names
            if len(names) > _MOST_CARDS:
                names = [*names[:4], "...", *names[-2:], f"({len(names)} cards)"]
            if cards_in.home is value:
                return f"[{' '.join(names)}]"
            name = _parts(value).get(self._name)
            name = shorten(name, 12) if type(name) is str else kind.__name__
            ends = "[]" if cards_in.is_top_first else "{}"
            return name + ends[0] + " ".join(names) + ends[1]
        if depth > 1:
            return "..."
        if isinstance(value, list | tuple | set | deque | dict):
            items = [self.describe(v, depth + 1) for v in islice(value, _MOST_ITEMS)]
            if isinstance(value, dict):
                pairs = zip(items, value.values(), strict=False)
                items = [f"{key}: {self.describe(v, depth + 1)}" for key, v in pairs]
            if len(value) > _MOST_ITEMS:
                items.append(f"... {len(value)} in all")
            inside = ", ".join(items)
            if kind is tuple:
                return f"({inside},)" if len(value) == 1 else f"({inside})"
            return f"{{{inside}}}" if isinstance(value, set | dict) else f"[{inside}]"
        simple = [v for v in _parts(value).values() if type(v) in (int, float, str)]
        return f"{kind.__name__}({', '.join(map(self.describe, simple[:3]))})"

    def piles_in(
        self, name: str, value: object, depth: int = 0
    ) -> Iterator[tuple[str, CardList]]:
        """Yield what can be drawn of a variable, with the players and decks inside it."""
        if face := self._face_of(value):
            if depth == 0:
                yield name, CardList(value, short_names([face]))
        elif cards_in := self.pile_of(value):
            if depth == 0 or cards_in.home is not value:
                yield name, cards_in
        elif type(value).__name__ in _HOLDERS:
            if attributes_of(value):  # It is past its constructor's first line.
                yield name, CardList(value, [], is_known=False)
        elif depth < 2 and isinstance(value, list | tuple):
            for index, item in enumerate(value[:_MOST_ITEMS]):
                yield from self.piles_in(f"{name}[{index}]", item, depth + 1)
        elif depth == 0 and type(value).__name__ == "Game":
            for part, item in _parts(value).items():
                yield from self.piles_in(f"{name}.{part}", item, depth + 1)

    def pile_of(self, thing: object) -> CardList | None:
        if isinstance(thing, list | deque):
            if len(thing) > _MOST_READ:
                return None
            faces: list[Any] = [*map(self._face_of, thing)]
            return CardList(thing, short_names(faces)) if all(faces) else None
        if type(thing).__name__ not in _HOLDERS:
            return None
        lists = dict(self._lists_in(thing))
        way, step = self._tops.get(type(thing).__name__, ("", 0))
        if len(lists) > 1 and any(lists[other] for other in lists if other != way):
            return None  # Drawing one of them would pass for the whole hand.
        if way in lists and (cards_in := self.pile_of(lists[way])):
            return CardList(cards_in.home, cards_in.names[::step], is_top_first=True)
        return self.pile_of(*lists.values()) if len(lists) == 1 else None

    def _lists_in(self, holder: object, way: str = "") -> Iterator[tuple[str, Any]]:
        for name, part in _parts(holder).items():
            if isinstance(part, list | deque):
                is_of_cards = all(map(self._face_of, islice(part, 1)))
                if is_of_cards:
                    yield way + name, part
            elif type(part).__name__ in _HOLDERS and not way:
                yield from self._lists_in(part, f"{name}.")

    def _key(self, part: Any) -> Any:
        return part if type(part) in (int, str) else self.describe(part, depth=1)

    def _face_of(self, thing: object) -> Face | None:
        if type(thing).__name__ != "Card" or not self._readers:
            return None
        parts = _parts(thing)
        value, suit = (
            meanings.get(self._key(parts.get(name))) for name, meanings in self._readers
        )
        return (value, suit) if value and suit else None


def short_names(faces: list[Face]) -> list[str]:
    return [f"{value}{suit[:1]}" for value, suit in faces]


def attributes_of(thing: object) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name in ("__dict__", *getattr(type(thing), "__slots__", ())):
        try:
            value = object.__getattribute__(thing, name)
        except (AttributeError, TypeError):
            continue
        found |= dict(value) if name == "__dict__" else {name: value}
    return found


def _parts(thing: object) -> dict[str, Any]:
    if isinstance(thing, tuple):
        return {str(index): part for index, part in enumerate(thing)}
    return attributes_of(thing)

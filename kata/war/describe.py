"""Cards, decks and hands as short text, without running any of the student's code."""

from collections import deque
from itertools import islice
from typing import Any

from kata.text import shorten

_MOST_CARDS = 12
_MOST_ITEMS = 6
# A trace describes a deck at every line, and an endless loop may fill one for ever.
_MOST_READ = 208


def describe(value: object, depth: int = 0) -> str:
    kind = type(value)
    if value is None or kind in (bool, int, float, str, range):
        return shorten(repr(value), 40)
    if face := _face_of(value):
        return f"{face[0]} of {face[1]}"
    if (cards := _cards_in(value)) is not None:
        return f"{_holder(value)}[{_listed(cards)}]"
    if depth > 1:
        return "..."
    if isinstance(value, list | tuple | set | deque | dict):
        items = [describe(item, depth + 1) for item in islice(value, _MOST_ITEMS)]
        if isinstance(value, dict):
            pairs = zip(items, value.values(), strict=False)
            items = [f"{key}: {describe(item, depth + 1)}" for key, item in pairs]
        items += [f"... {len(value)} in all"] * (len(value) > _MOST_ITEMS)
        ends = (
            "{}" if isinstance(value, set | dict) else "()" if kind is tuple else "[]"
        )
        return ends[0] + ", ".join(items) + ends[1]
    simple = [v for v in attributes_of(value).values() if type(v) in (int, float, str)]
    return f"{kind.__name__}({', '.join(describe(v) for v in simple[:3])})"


def faces_in(value: object) -> list[str] | None:
    """Return "9C" for each card of a card, a list of them, a Deck or a Player."""
    faces = [face] if (face := _face_of(value)) else _cards_in(value)
    return None if faces is None else short_names(faces)


def short_names(faces: list[tuple[int, str]]) -> list[str]:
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


def _face_of(thing: object) -> tuple[int, str] | None:
    if type(thing).__name__ != "Card":
        return None
    parts = [
        *(tuple(thing) if isinstance(thing, tuple) else attributes_of(thing).values())
    ]
    values = [part for part in parts if type(part) is int]
    suits = [part for part in parts if type(part) is str]
    return (values[0], suits[0]) if len(values) == 1 and suits else None


def _cards_in(thing: object) -> list[Any] | None:
    """Return the faces in a list of cards, a Deck or a Player, in the order of its list."""
    if isinstance(thing, list | deque):
        if len(thing) > _MOST_READ:
            return None
        faces = [_face_of(item) for item in thing]
        return faces if all(faces) else None
    if type(thing).__name__ not in ("Deck", "Player"):
        return None
    inside = [
        c
        for part in attributes_of(thing).values()
        if type(part) is not type(thing) and (c := _cards_in(part)) is not None
    ]
    return inside[0] if len(inside) == 1 else None


def _holder(thing: object) -> str:
    if type(thing) in (list, deque):
        return ""
    names = [part for part in attributes_of(thing).values() if type(part) is str]
    return shorten(names[0], 12) if names else type(thing).__name__


def _listed(faces: list[Any]) -> str:
    names = short_names(faces)
    if len(names) > _MOST_CARDS:
        names = [*names[:4], "...", *names[-2:], f"({len(names)} cards)"]
    return " ".join(names)

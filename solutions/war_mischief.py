"""Mistakes that the bugs of more than one step are made of."""

from typing import Any

from kata.author import Call
from war_probes import give, hand_of


def share_containers(call: Call) -> None:
    """Make a new object share the first one's containers, like a class-level list."""
    call.real()
    first = call.memory.setdefault("first", call.self)
    slots = getattr(type(first), "__slots__", ())
    for name in [*getattr(first, "__dict__", ()), *slots]:
        value = getattr(first, name, None)
        if not isinstance(value, str | int | None):
            setattr(call.self, name, value)


def drop_bottom_card(player: Any) -> None:
    give(player, hand_of(player)[:-1])


def players_of(call: Call) -> tuple[Any, Any]:
    first, second, *_ = call.arguments.values()
    return first, second

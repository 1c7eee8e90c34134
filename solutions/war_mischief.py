"""Mistakes that the bugs of more than one step are made of."""

from typing import Any

from kata.author import Call
from war_probes import give, hand_of


def drop_bottom_card(player: Any) -> None:
    give(player, hand_of(player)[:-1])


def players_of(call: Call) -> tuple[Any, Any]:
    first, second, *_ = call.arguments.values()
    return first, second

"""One game, and its story."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from kata.common.formats import FORMAT, Json
from kata.common.text import counted
from kata.war.playing.rules import Players, Rules, dealt, play_out, seated


@dataclass(frozen=True)
class Match:
    rules: Rules
    seed: int
    hands: list[list[Any]] | None = None

    def result(self) -> Json:
        game, hands = self._set_up()
        result = play_out(game, hands, self.rules)
        cycle = {"cycle_length": result.cycle_length} if result.cycle_length else {}
        return {
            "format": FORMAT,
            "outcome": result.outcome.lower(),
            "rounds": result.rounds,
            "wars": game.wars,
            "seed": self.seed,
        } | cycle

    def story(self) -> Iterator[str]:
        """The same seed gives the same game, so it is played once more to be told."""
        result = self.result()
        game, hands = self._set_up()
        players = dick, jane = seated(hands)
        for number in range(1, result["rounds"] + 1):
            winner = game.play_round(dick, jane)
            for stage, (first, second) in enumerate(game.stages()):
                opening = "  War!" if stage else f"Round {number}:"
                yield f"{opening} Dick plays {self._name(first)}, Jane {self._name(second)}."
            if game.showdown(dick, jane) is None:
                yield "  War! But there are too few cards left to fight it."
            if winner is not None:
                yield f"  {winner} wins. Dick has {dick.count()}, Jane has {jane.count()}."
        yield _ending(result, game.leader(dick, jane), players)

    def _set_up(self) -> tuple[Any, list[list[Any]]]:
        game = self.rules.game(random.Random(self.seed))
        return game, self.hands or dealt(game)

    def _name(self, laid: list[Any]) -> str:
        card = laid[-1]
        return f"the {card.full_name() if self.rules.aces == 'high' else card}"


def _ending(result: Json, leader: Any, players: Players) -> str:
    after = f"after {counted(result['rounds'], 'round')} and {counted(result['wars'], 'war')}"
    if result["outcome"] == "endless":
        return f"Endless: the same hands come round every {result['cycle_length']:,} rounds."
    if result["outcome"] == "unfinished":
        high, low = sorted((player.count() for player in players), reverse=True)
        who = "The players are level" if leader is None else f"{leader} leads"
        return f"Unfinished {after}. {who}, {high} cards to {low}."
    if result["outcome"] == "draw":
        return f"The game is a draw {after}."
    return f"{leader} wins the game {after}."

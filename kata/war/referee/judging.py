"""Judging a game for one rule, working round the faults that other checks charge for."""

import traceback
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NoReturn

from kata.author import Failed, War
from kata.war.referee.deals import NO_TIES, scripted, wars
from kata.war.referee.record import Hands, Record
from kata.war.referee.replay import WAR_CARDS, Kind, Replay, replay
from kata.war.referee.starting import watched_game

# A war that is decided by the wrong cards also goes on too long, or ends too soon.
_WAR_FAULTS = ("war_is_won_by_fourth_card", "wars_repeat")


def fail(
    message: str, *waits_for: str, error: BaseException | None = None, **details: Any
) -> NoReturn:
    """Fail the check, unless one in `waits_for` has failed: then it is only blocked."""
    raise Failed(message, waits_for=waits_for, **details) from error


@dataclass(frozen=True)
class Referee:
    """It knows this program's own ways, from a plain game and a game with one war."""

    war: War
    plain: Record
    war_cards: int
    # The checks whose failure would explain cards played out of turn.
    order_faults: tuple[str, ...]

    @classmethod
    def of(cls, war: War) -> "Referee":
        try:
            plain = watched_game(war, NO_TIES, rounds=war.settings["max_rounds"])
            tied = watched_game(war, scripted("1="), rounds=4)
        except Failed as failed:
            failed.waits_for = ("game_runs",)
            raise
        laid = {len(pile) - 1 for round_ in tied.rounds[1:2] for pile in round_.played}
        is_misread = plain.is_inferred and replay(plain).fouls
        is_disordered = is_misread or replay(plain).is_disordered
        faults = ("cards_are_neither_lost_nor_doubled",) if is_disordered else ()
        is_a_length = len(laid) == 1 and 1 <= min(laid) <= 5
        if not is_a_length or replay(tied, min(laid)).is_disordered:
            return cls(war, plain, WAR_CARDS, (*faults, "war_is_four_more_cards"))
        return cls(war, plain, min(laid), faults)

    @property
    def two_wars(self) -> Hands:
        """In each war only the deciding cards favour its winner."""
        return scripted(
            "1" + wars(self.war_cards, "1") + "2" + wars(self.war_cards, "2") + "1"
        )

    def fouls_in(self, *, wars: bool) -> set[Kind]:
        """Return the kinds of foul that it makes in plain rounds, or in single wars too."""
        games = [self.plain]
        if wars:
            games.append(watched_game(self.war, self.two_wars, rounds=5))
        return {
            foul.kind for game in games for foul in replay(game, self.war_cards).fouls
        }

    def expect_fair(
        self,
        hands: Hands | None,
        kinds: Collection[Kind],
        rounds: int,
        *,
        at_least: int = 0,
        seed: int = 0,
        war_cards: int = 0,
        waits_for: tuple[str, ...] = (),
    ) -> tuple[Record, Replay]:
        """Insist on no foul of these kinds, no crash, and at least so many rounds."""
        record = watched_game(self.war, hands, rounds=rounds, seed=seed)
        war_cards = war_cards or self.war_cards
        result = replay(record, war_cards)
        # The hands are read by the real rules, so after one foul the rest is guesswork.
        if record.is_inferred and war_cards != WAR_CARDS:
            return record, result
        for foul in result.fouls:
            if foul.kind == "order" or foul.kind in kinds:
                if self.war.is_traced:  # Then the trace ends near the foul.
                    watched_game(self.war, hands, rounds=foul.round, seed=seed)
                earlier = self.order_faults if foul.kind == "order" else ()
                if foul.kind == "order" and record.rounds[foul.round - 1].is_a_war:
                    earlier += _WAR_FAULTS
                fail(
                    foul.story,
                    *earlier,
                    *waits_for,
                    at=foul.at,
                    foul=(record, foul.round),
                )
            if record.is_inferred:
                return record, result
        is_over = result.short_war or 0 in result.held
        due = min(at_least, self.war.settings["min_rounds"])
        stopped_early = result.rounds < due and not is_over
        crash_matters = is_over or stopped_early or not at_least
        if record.error and crash_matters and not self._always_ends_so(record):
            story = f"The game broke off in or just after round {len(record.rounds)}."
            fail(result.short_war or story, "game_runs", *waits_for, error=record.error)
        if stopped_early:
            held = [
                f"{name} {count}"
                for name, count in zip(record.names, result.held, strict=True)
            ]
            is_the_limit = len(self.plain.rounds) <= result.rounds + 1
            limit = ["game_stops_near_25"] if is_the_limit else []
            story = (
                f"The game stopped after round {result.rounds}, though both held "
                f"cards: {', '.join(held)}."
            )
            fail(story, "game_runs", *limit, *waits_for)
        return record, result

    def _always_ends_so(self, record: Record) -> bool:
        """Whether this is the crash with which even a whole plain game ends."""
        is_whole = len(self.plain.rounds) >= self.war.settings["min_rounds"]
        return is_whole and _where(record.error) == _where(self.plain.error)


def _where(error: BaseException | None) -> object:
    entries = list(traceback.walk_tb(error.__traceback__)) if error else []
    return type(error), [(frame.f_code.co_name, line) for frame, line in entries[-1:]]

"""A watched game as frames, which the page shows one by one."""

import re
from collections.abc import Iterator

from kata.author import Check, War
from kata.common.formats import Json
from kata.war.card_layout import short_names
from kata.war.check_helpers import Face
from kata.war.referee.record import Record
from kata.war.referee.replay import WAR_CARDS
from kata.war.referee.starting import watched_game

_MOST_PRINTED = 4000


def is_refereed(check: Check) -> bool:
    return check.about == "Game.start"


def shuffled_game(war: War, seed: int) -> Record:
    return watched_game(war, rounds=2 * war.settings["max_rounds"], seed=seed)


def frames_of(record: Record, foul_round: int = 0) -> Json:
    """With a foul, the page opens at the end of that round."""
    frames = list(_frames(record))
    at_fault = [n for n, frame in enumerate(frames) if frame["round"] == foul_round]
    opens_at = at_fault[-1] if foul_round and at_fault else 0
    return {"names": record.names, "frames": frames, "opens_at": opens_at}


def _frames(record: Record) -> Iterator[Json]:
    """Each frame has what was printed since the one before."""
    held, names = list(record.held_at_start), record.names
    starts = [0]
    for number, round_ in enumerate(record.rounds, start=1):
        # A heading may be printed before the round's first card is played.
        heading = re.compile(rf"(?im)^.*\bround\W*{number}\b")
        found = heading.search(record.printed, starts[-1], round_.printed_before)
        starts.append(found.start() if found else round_.printed_before)
    starts = [*starts[1:], len(record.printed)]

    def frame(
        number: int, caption: str, laid: list[list[Face]], printed: str = ""
    ) -> Json:
        return {
            "round": number,
            "caption": caption,
            "held": list(held),
            "laid": [short_names(pile) for pile in laid],
            "taken": [0, 0],
            "printed": printed[:_MOST_PRINTED],
        }

    yield frame(0, "The cards are dealt.", [[], []], record.printed[: starts[0]])
    for number, round_ in enumerate(record.rounds, start=1):
        before = list(held)
        laid: list[list[Face]] = [[], []]
        longest = max(map(len, round_.played))
        for count in range(1, longest + WAR_CARDS, WAR_CARDS):
            laid = [pile[:count] for pile in round_.played]
            held[:] = [
                cards - len(pile) for cards, pile in zip(before, laid, strict=True)
            ]
            is_war = count > 1 and len({pile[0][0] for pile in laid if pile}) == 1
            yield frame(number, f"Round {number}{': war!' if is_war else ''}", laid)
        taken = [len(pile) for pile in round_.taken]
        held[:] = round_.held_after(before)
        took = [f"{name} takes {n}" for name, n in zip(names, taken, strict=True) if n]
        caption = f"Round {number}: {' and '.join(took) or 'nobody takes the cards'}."
        printed = record.printed[starts[number - 1] : starts[number]]
        yield frame(number, caption, laid, printed) | {"taken": taken}

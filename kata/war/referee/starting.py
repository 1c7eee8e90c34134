"""Starting a Game whose constructor is the student's own choice."""

import contextlib
import inspect
import random
import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

from kata.author import Failed, NeedsReview, War
from kata.war.check_helpers import ALL_FACES, NAMES, full_deck
from kata.war.referee.record import Hands, Record
from kata.war.referee.watching_calls import CallWatcher
from kata.war.referee.watching_hands import HandWatcher
from kata.war.text_templates import round_limit

_LINES_OF_A_STORY = 10
_NAGGING = 500


def watched_game(
    war: War, hands: Hands | None = None, *, rounds: int, seed: int = 0
) -> Record:
    """Watch a game from these hands, or its own deal, for at most so many rounds."""
    watch = partial(_watched_either_way, war, hands, rounds, seed)
    record = war.remembered(repr((hands, rounds, seed)), watch)
    if hands:
        war.went_as_set_up.append(_came_as_stacked(record, hands))
    return record


def _came_as_stacked(record: Record, hands: Hands) -> bool:
    for seat, hand in enumerate(hands):
        played = [value for each in record.rounds for value, _ in each.played[seat]]
        if any(value != due for value, due in zip(played, hand, strict=False)):
            return False
    return True


def _watched_either_way(
    war: War, hands: Hands | None, rounds: int, seed: int
) -> Record:
    with contextlib.suppress(_Unseen):
        record = _watched(CallWatcher, war, hands, rounds, seed)
        if not any(round_.unseen for round_ in record.rounds[:-1] or record.rounds):
            return record
    record = _watched(HandWatcher, war, hands, rounds, seed)
    war.note(
        "Your Game reaches into the players' decks. That costs nothing, but `play` and "
        "`take` are there so that it need not."
    )
    return record


class _Unseen(Exception):
    """There were two players, but no call moved a card."""


def _watched(
    watcher: type[CallWatcher],
    war: War,
    hands: Hands | None,
    most_rounds: int,
    seed: int,
) -> Record:
    guessed: list[str] = []
    played = []
    for objects, filled in product((False, True), repeat=2):
        war.restart(seed)
        start = partial(_start, war, objects, filled, guessed)
        record = watcher(war, hands, most_rounds).watch(start)
        if record.rounds:
            played.append(record)
        dealt = Counter(card for hand in record.dealt for card in hand)
        if not guessed or (record.rounds and dealt == ALL_FACES and not record.error):
            break
    if record.players_made == 3:
        raise NeedsReview(
            "The referee cannot tell which two of three Players are playing."
        )
    if played:
        return record if record.rounds else played[0]
    if isinstance(record.error, Failed):
        raise record.error
    may_have_played = record.players_made >= 2 and war.questions() < _NAGGING
    if may_have_played and watcher is CallWatcher:
        raise _Unseen  # It may have played by reaching into their decks.
    if guessed and not isinstance(record.error, NotImplementedError):
        raise NeedsReview(
            f"The referee could not work out what to pass as `{guessed[0]}`. "
            "`Game().start()`, with no arguments, always works."
        )
    if war.questions():
        raise NeedsReview(
            "No card was played after the kata had answered the game's input() prompts. "
            "Let the computer play by itself, or a person will have to look."
        )
    if record.error:
        raise Failed("The game stopped before any card was played.") from record.error
    told_a_story = len(record.printed.splitlines()) >= _LINES_OF_A_STORY
    if told_a_story or len(set(record.held_at_end)) > 1:
        raise unobservable()
    raise Failed("`Game().start()` ended before any player had played a card.")


def unobservable() -> NeedsReview:
    return NeedsReview(
        "The referee cannot follow this game, because it cannot see how cards leave and "
        "reach two Players. Use their `play` and `take`, or a person will have to look."
    )


def _start(war: War, objects: bool, filled: bool, guessed: list[str]) -> None:
    names = iter(NAMES * 10)

    def guess(parameter: str) -> Any:
        guessed.append(parameter)
        guesses: dict[str, Callable[[], Any]] = {
            r"(num|count|n_).*players": lambda: 2,
            r"round|limit|max|turn|^n$|^num": lambda: round_limit(war.settings),
            r"seed": lambda: random.randrange(10**6),
            r"rng|random": random.Random,
            r"deck": lambda: _shuffled_deck(war) if filled else war.Deck(),
            r"print|out|say|log|narrat|verbose": lambda: print,
            r"names|players": lambda: [person(), person()],
        }
        known = (make for key, make in guesses.items() if re.search(key, parameter))
        return next(known, person)()

    def person() -> Any:
        return war.Player(next(names)) if objects else next(names)

    if not hasattr(war.Game, "start"):
        raise Failed("Game has no method `start`.")
    game = _called(war.Game, guess)
    _called(game.start, guess)


def _required(function: Any) -> list[inspect.Parameter]:
    makers = (getattr(function, name) for name in ("__init__", "__new__"))
    if list(makers) == [object.__init__, object.__new__]:
        return []  # `inspect` is slow to find that out.
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # A method with no `self`: calling it will say so.
        return []
    gathering = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    return [p for p in parameters if p.default is p.empty and p.kind not in gathering]


def _called(function: Any, guess: Callable[[str], Any]) -> Any:
    required = _required(function)
    positional = [guess(p.name) for p in required if p.kind != p.KEYWORD_ONLY]
    named = {p.name: guess(p.name) for p in required if p.kind == p.KEYWORD_ONLY}
    return function(*positional, **named)


def _shuffled_deck(war: War) -> Any:
    deck = full_deck(war)
    deck.shuffle()
    return deck

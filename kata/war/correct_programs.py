"""Other correct programs: a solution, with one open question answered otherwise.

They offer only what the lessons promise. A test that asks one for anything else, such
as an attribute or the wording of a message, meets an AttributeError.
"""

import re
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partialmethod
from types import FunctionType
from typing import Any, NoReturn

from kata import course
from kata.runner import counter
from kata.war.check_helpers import SUITS, VALUES
from kata.war.promised_names import PROMISED_NAMES
from kata.war.text_templates import round_limit

_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_SYMBOLS = dict(zip(SUITS, "\u2663\u2666\u2665\u2660", strict=True))


def texts(settings: Mapping[str, int]) -> dict[str, str]:
    """Return the text of each module."""
    limit = f"our_MAX_ROUNDS = {round_limit(settings)}"
    return {
        "war": f"{_with_private_names(course.CODE_FILE)}\n{limit}\n",
        "commentator": _with_private_names("commentator.py"),
        # All of its names came with the step.
        "league": _answer("league.py"),
    }


@cache
def _answer(file: str) -> str:
    return course.answers_after(len(course.all_steps()))[file].read_text("utf-8")


@cache
def _with_private_names(file: str) -> str:
    """Return our answer, with `our_` before each name that no lesson promises."""
    text = _answer(file)
    defined = re.findall(r"(?:self\.|def )([a-z]\w+)", text)
    names = "|".join(set(defined) - PROMISED_NAMES)
    constants = r"(?<!\w)(?=[A-Z_]{4,}\b)"
    attributes = rf"(?<=\.)(?<!outcomes\.)(?=({names})\b)"
    functions = rf"(?<![.\w])(?=({names})\()"
    errors = r"(?<=raise )"
    return re.sub(f"{constants}|{attributes}|{functions}|{errors}", "our_", text)


@dataclass(frozen=True)
class CorrectProgram:
    # It finishes the sentence "The rules leave open ...".
    choice: str
    # A test that reaches none of these in our solution cannot tell the two apart.
    affects: Collection[str]
    change: Callable[[Any], object]
    # A lesson shows the usual answer, so a test may well ask for it.
    is_shown: bool = False
    # There are too many answers to try them all.
    is_free: bool = False
    # The step whose lesson closes the question.
    settled_at: int = 99

    def load(self, load: Callable[[], Any], words: Sequence[str]) -> None:
        """`words` are the texts that the tests expect."""
        war = load()
        war.our_words = words
        _keep_to_the_promises(war)
        why = "that is not a legal card. It takes 1 to 13, then a suit"
        _refusing(war, war.our_ValueError, why)
        self.change(war)
        # Python names a function when it refuses a call, and no name of ours should show.
        for cls in (war.Card, war.Deck, war.Game):
            for name, member in vars(cls).items():
                if isinstance(member, FunctionType) and "<" in member.__qualname__:
                    member.__qualname__ = f"{cls.__name__}.{name}"

    @property
    def name(self) -> str:
        return f"correct program {CORRECT_PROGRAMS.index(self)}"


def open_at(step: int) -> list[CorrectProgram]:
    return [program for program in CORRECT_PROGRAMS if step < program.settled_at]


def _not_promised(*_: object) -> NoReturn:
    raise AttributeError("no lesson promises this")


def _unreadable(*kinds: type[Exception]) -> type[Exception]:
    """Return an error whose message a test cannot read."""

    def message(error: Exception) -> str:
        if not sys._getframe(1).f_globals["__name__"].startswith("kata."):
            _not_promised()
        return error.args[0]

    members = {"__str__": message, "__init__": lambda *_: counter.enter("war.error")}
    return type(kinds[0].__name__, kinds, members)


_AnyError = _unreadable(ValueError, IndexError, TypeError, RuntimeError, AssertionError)


def _keep_to_the_promises(war: Any) -> None:
    make_game = war.Game.__init__

    def store(thing: object, name: str, value: object) -> None:
        if not name.startswith("our_") and name not in PROMISED_NAMES:
            _not_promised()
        vars(thing)[name] = value

    def with_named_rules(game: object, *players: object, **rules: object) -> None:
        if players:
            _not_promised()
        make_game(game, **rules)

    def is_the_same(card: object, other: object) -> bool:
        counter.enter("war.Card.__eq__")
        return card is other

    war.Card.__eq__ = is_the_same
    for cls in (war.Card, war.Deck, war.Player, war.Game):
        cls.__setattr__ = store
    war.Game.__init__ = with_named_rules
    war.Game.start = _not_promised  # What it prints is the student's to choose.
    war.our_ValueError = _unreadable(ValueError)
    war.our_IndexError = _unreadable(IndexError)
    war.__class__ = type("module", (type(war),), {"__setattr__": store})


def _refusing(war: Any, error: type[Exception] | None, why: str = "") -> None:
    def make(card: Any, value: Any, suit: Any) -> None:
        if error and (value not in VALUES or suit not in SUITS):
            raise error(f"Card({value!r}, {suit!r}): {why}")
        vars(card).update(our_value=value, our_suit=suit)

    war.Card.__init__ = make


def _their_text(war: Any) -> None:
    """A card's text is whichever of the tests' texts names it."""

    def text_of(card: Any) -> str:
        word, suit = _WORDS.split()[card.our_value - 1], card.our_suit
        value = rf"(?<!\d){card.our_value}(?!\d)|(?i:\b{word}\b)"
        if not 1 < card.our_value < 11:
            value += rf"|\b{word[0].upper()}"
        names_suit = rf"(?i:{suit[:-1]})|{suit[0]}(?![a-z])|{_SYMBOLS[suit]}"
        named = [
            w for w in war.our_words if re.search(value, w) and re.search(names_suit, w)
        ]
        return next(iter(named), card.full_name())

    war.Card.__str__ = text_of


def _signs_only(war: Any) -> None:
    compare = war.Card.compare
    war.Card.compare = lambda *given, **named: max(-1, min(1, compare(*given, **named)))


def _equal_cards(war: Any) -> None:
    war.Card.__eq__ = lambda card, other: vars(card) == getattr(other, "__dict__", None)
    war.Card.__hash__ = lambda card: card.our_value


def _too_few(instead: Callable[[Any], Any]) -> Callable[[Any], None]:
    """`instead` is given what the deck has left."""

    def change(war: Any) -> None:
        get, deal = war.Deck.get, war.Deck.deal

        def deal_what_is_left(deck: Any, number: int) -> Any:
            dealt = deal(deck, min(number, deck.size()))
            return dealt if len(dealt) >= number else instead(dealt)

        war.Deck.get = lambda deck: get(deck) if deck.our_cards else instead(None)
        war.Deck.deal = deal_what_is_left

    return change


def _raise(_: object) -> None:
    raise _AnyError("there are too few cards")


def _other_fill(war: Any) -> None:
    faces = [(value, suit) for value in VALUES[::-1] for suit in SUITS[::-1]]
    war.Deck.fill = lambda deck: deck.put([war.Card(*face) for face in faces])


def _deals_from_the_bottom(war: Any) -> None:
    deal = war.Deck.deal

    def from_the_bottom(deck: Any, number: int) -> Any:
        deck.our_cards.reverse()
        dealt = deal(deck, number)
        deck.our_cards.reverse()
        return dealt

    war.Deck.deal = from_the_bottom


def _puts_backwards(war: Any) -> None:
    war.Deck.put = lambda deck, card_list: deck.our_cards.extend([*card_list][::-1])


def _no_whisker(war: Any) -> None:
    commentator: Any = sys.modules["commentator"]
    result = commentator.our_result
    commentator.our_result = lambda cards: result(cards).removesuffix(" by a whisker")


def _level_players_by_name(backwards: bool) -> Callable[[Any], None]:
    def change(_: Any) -> None:
        league: Any = sys.modules["league"].League
        table = league.table

        def by_name(self: Any) -> list[str]:
            lines = sorted(
                table(self), key=lambda line: line.split()[1:], reverse=backwards
            )
            return sorted(lines, key=lambda line: -int(line.split()[0]))

        league.table = by_name

    return change


def _newcomers_line(war: Any) -> None:
    """It is whichever of the tests' texts names them."""
    league: Any = sys.modules["league"].League
    guide = league.form_guide

    def in_their_words(self: Any) -> list[str]:
        lines = dict(zip(self.results, guide(self), strict=True))
        for name in (each for each in self.results if not self.played(each)):
            theirs = [text for text in war.our_words if name in text and text != name]
            lines[name] = next(iter(theirs), lines[name])
        return list(lines.values())

    league.form_guide = in_their_words


def _game(**rules: str) -> Callable[[Any], None]:
    def change(war: Any) -> None:
        war.Game.__init__ = partialmethod(war.Game.__init__, **rules)

    return change


_ILLEGAL = "whether an illegal card is refused, and with which error"
_EQUAL = "whether `==` finds two cards alike, which takes an `__eq__`"
_TOO_FEW = "what happens when a deck has too few cards"
_SHORT = "how a war ends when a player has too few cards for it"
_PUT = "the order among the cards of one `put` or `take`"
_WON = "the order of the cards that are won"
_LEVEL = "the order of players who are level on points"
_NEWCOMER = "the line of a player who has not played"
# A program is correct in this way only while its checks still ask for the rule.
BEFORE_THE_NEW_RULE = "whether the new rule is there yet"
_REFUSAL = ["error"]
_ROUND = ["Game.play_round"]
CORRECT_PROGRAMS = [
    CorrectProgram("", [], lambda war: None, is_shown=True),
    CorrectProgram(_ILLEGAL, _REFUSAL, lambda war: _refusing(war, None), is_shown=True),
    CorrectProgram(
        _ILLEGAL, _REFUSAL, lambda war: _refusing(war, _AnyError), is_shown=True
    ),
    CorrectProgram(
        "the wording of a card's text", ["Card.__str__"], _their_text, is_shown=True
    ),
    CorrectProgram(
        "the size of the number that `compare` returns", ["Card.compare"], _signs_only
    ),
    CorrectProgram(_EQUAL, ["Card.__eq__"], _equal_cards),
    CorrectProgram(_TOO_FEW, _REFUSAL, _too_few(lambda left: left), is_shown=True),
    CorrectProgram(_TOO_FEW, _REFUSAL, _too_few(lambda left: None), is_shown=True),
    CorrectProgram(_TOO_FEW, _REFUSAL, _too_few(_raise), is_shown=True),
    CorrectProgram(
        "the order of a filled deck", ["Deck.fill"], _other_fill, is_free=True
    ),
    CorrectProgram("which cards `deal` takes", ["Deck.deal"], _deals_from_the_bottom),
    CorrectProgram(_PUT, ["Deck.put"], _puts_backwards, is_shown=True, settled_at=11),
    CorrectProgram(
        _WON, _ROUND, _game(pickup="seat-order"), is_free=True, settled_at=11
    ),
    CorrectProgram(
        _WON, _ROUND, _game(pickup="latest-first"), is_free=True, settled_at=11
    ),
    CorrectProgram(
        _SHORT,
        _ROUND,
        _game(short_war="last-card"),
        is_shown=True,
        is_free=True,
        settled_at=11,
    ),
    CorrectProgram(
        _SHORT,
        _ROUND,
        _game(short_war="draw"),
        is_shown=True,
        is_free=True,
        settled_at=11,
    ),
    CorrectProgram(_LEVEL, ["League.table"], _level_players_by_name(backwards=False)),
    CorrectProgram(_LEVEL, ["League.table"], _level_players_by_name(backwards=True)),
    CorrectProgram(_NEWCOMER, ["League.form_guide"], _newcomers_line, is_shown=True),
    CorrectProgram(BEFORE_THE_NEW_RULE, ["commentary"], _no_whisker, is_shown=True),
]

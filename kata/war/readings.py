"""Other correct programs: a solution, with one open question answered otherwise."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partialmethod
from typing import Any

from kata import course
from kata.submission import Submission
from kata.war.probes import SUITS, VALUES
from kata.war.settings import round_limit

# What the lessons promise. Any other name is the student's own choice.
_GIVE_A_VALUE = {
    "Card": "get_value get_suit compare full_name __str__",
    "Deck": "size get deal",
    "Player": "play count __str__",
    "Game": "play_round leader is_over play_to_end play_many",
    "Tally": "share mean_rounds",
}
RETURN_A_VALUE = {
    f"{c}.{m}" for c, methods in _GIVE_A_VALUE.items() for m in methods.split()
}
RETURN_NOTHING = {"put", "fill", "shuffle", "take", "start", "add", "__init__"}
PROMISED_NAMES = {
    *(name for method in RETURN_A_VALUE for name in method.split(".")),
    *RETURN_NOTHING,
    *("Result", "outcome", "rounds", "beggar"),
}
_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_SYMBOLS = dict(zip(SUITS, "\u2663\u2666\u2665\u2660", strict=True))


def must_return(method: str, reached: Sequence[str]) -> bool:
    """A Game of one's own design may have a `play_round` that gives nothing."""
    return method in RETURN_A_VALUE and not (
        method[:4] == "Game" and "Game.start" in reached
    )


def text(settings: Mapping[str, int]) -> str:
    solution = course.finished_program().read_text("utf-8")
    return f"{solution}\nMAX_ROUNDS = {round_limit(settings)}\n"


def can_replace(submission: Submission) -> bool:
    """A reading takes the place of the main file, and of no other."""
    others = "\n".join(source.text for source in submission.code[1:])
    is_split = re.search(rf"class ({'|'.join(_GIVE_A_VALUE)})\b", others)
    return not (is_split or submission.has_inline_tests)


def is_their_own(test: str, program: str) -> bool:
    """Whether a test's text needs something that only some correct programs have."""
    defined = re.findall(r"(?m)(?:self\.|def |class |^)(\w+)", f"{program}\nself.cards")
    used = re.findall(
        r"(?<!self)(?<!random)\.(\w+)|\b([A-Za-z]\w+)\(|\b([A-Z_]{4,})\b", test
    )
    own = {name for names in used for name in names} & set(defined) - PROMISED_NAMES
    # Their messages, what they print, and a Game that is handed its players.
    return bool(
        own or re.search(r"match ?=|Regex|\.start\(|Game\((?!\)|\s*\w+ ?=)", test)
    )


@dataclass(frozen=True)
class Reading:
    # It finishes the sentence "The rules leave open ...".
    choice: str
    change: Callable[[Any], object]
    # A lesson shows the usual answer, so a test may well ask for it.
    is_shown: bool = False
    # There are too many answers to try them all.
    is_free: bool = False
    settled_at: int = 99

    def load(self, load: Callable[[], Any], words: Sequence[str]) -> None:
        """`words` are the texts that the tests expect."""
        war = load()
        war.words = words
        _refusing(
            war, ValueError, "that is not a legal card. It takes 1 to 13, then a suit"
        )
        self.change(war)

    @property
    def name(self) -> str:
        return f"reading {READINGS.index(self)}"


def open_at(step: int) -> list[Reading]:
    return [reading for reading in READINGS if step < reading.settled_at]


class _AnyError(ValueError, IndexError, TypeError, RuntimeError, AssertionError):
    pass


def _refusing(war: Any, error: type[Exception] | None, why: str = "") -> None:
    def make(card: Any, value: Any, suit: Any) -> None:
        if error and (value not in VALUES or suit not in SUITS):
            raise error(f"Card({value!r}, {suit!r}): {why}")
        card.value, card.suit = value, suit

    war.Card.__init__ = make


def _their_text(war: Any) -> None:
    """A card's text is whichever of the tests' texts names it."""

    def text_of(card: Any) -> str:
        word, suit = _WORDS.split()[card.value - 1], card.suit
        value = rf"(?<!\d){card.value}(?!\d)|(?i:\b{word}\b)"
        value += rf"|\b{word[0].upper()}" * (not 1 < card.value < 11)
        names_suit = rf"(?i:{suit[:-1]})|{suit[0]}(?![a-z])|{_SYMBOLS[suit]}"
        named = [
            w for w in war.words if re.search(value, w) and re.search(names_suit, w)
        ]
        return next(iter(named), card.full_name())

    war.Card.__str__ = text_of


def _signs_only(war: Any) -> None:
    compare = war.Card.compare
    war.Card.compare = lambda *given, **named: max(-1, min(1, compare(*given, **named)))


def _equal_cards(war: Any) -> None:
    war.Card.__eq__ = lambda card, other: vars(card) == getattr(other, "__dict__", None)
    war.Card.__hash__ = lambda card: card.value


def _too_few(war: Any, instead: Callable[[Any], Any]) -> None:
    """`instead` is given what the deck has left."""
    get, deal = war.Deck.get, war.Deck.deal
    war.Deck.get = lambda deck: get(deck) if deck.cards else instead(None)
    war.Deck.deal = lambda deck, number: (
        deal(deck, number)
        if number <= deck.size()
        else instead(deal(deck, deck.size()))
    )


def _raise(_: object) -> None:
    raise _AnyError("there are too few cards")


def _other_fill(war: Any) -> None:
    faces = [(value, suit) for value in VALUES[::-1] for suit in SUITS[::-1]]
    war.Deck.fill = lambda deck: deck.put([war.Card(*face) for face in faces])


def _deals_from_the_bottom(war: Any) -> None:
    deal = war.Deck.deal

    def from_the_bottom(deck: Any, number: int) -> Any:
        deck.cards.reverse()
        return (deal(deck, number), deck.cards.reverse())[0]

    war.Deck.deal = from_the_bottom


def _puts_backwards(war: Any) -> None:
    war.Deck.put = lambda deck, card_list: deck.cards.extend([*card_list][::-1])


def _game(**rules: str) -> Callable[[Any], None]:
    def change(war: Any) -> None:
        war.Game.__init__ = partialmethod(war.Game.__init__, **rules)

    return change


_ILLEGAL = "whether an illegal card is refused, and with which error"
_TOO_FEW = "what happens when a deck has too few cards"
_SHORT = "how a war ends when a player has too few cards for it"
_PUT = "the order among the cards of one `put` or `take`"
_WON = "the order of the cards that are won"
READINGS = [
    Reading("", lambda war: None, is_shown=True),
    Reading(_ILLEGAL, lambda war: _refusing(war, None), is_shown=True),
    Reading(_ILLEGAL, lambda war: _refusing(war, _AnyError), is_shown=True),
    Reading("the wording of a card's text", _their_text, is_shown=True),
    Reading("the size of the number that `compare` returns", _signs_only),
    Reading(
        "whether `==` finds two cards alike, which takes an `__eq__`", _equal_cards
    ),
    Reading(_TOO_FEW, lambda war: _too_few(war, lambda left: left), is_shown=True),
    Reading(_TOO_FEW, lambda war: _too_few(war, lambda left: None), is_shown=True),
    Reading(_TOO_FEW, lambda war: _too_few(war, _raise), is_shown=True),
    Reading("the order of a filled deck", _other_fill, is_free=True),
    Reading("which cards `deal` takes", _deals_from_the_bottom),
    Reading(_PUT, _puts_backwards, is_shown=True, settled_at=11),
    Reading(_WON, _game(pickup="seat-order"), is_free=True, settled_at=11),
    Reading(_WON, _game(pickup="latest-first"), is_free=True, settled_at=11),
    Reading(_SHORT, _game(short_war="last-card"), True, True, settled_at=11),
    Reading(_SHORT, _game(short_war="draw"), True, True, settled_at=11),
]

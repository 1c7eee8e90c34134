"""Other correct programs: the last solution, with one open question answered otherwise."""

from collections.abc import Callable
from typing import Any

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
    *("Result", "outcome", "rounds"),
}


def must_return(method: str, about: str) -> bool:
    """A Game of one's own design may have a `play_round` that gives nothing."""
    return method in RETURN_A_VALUE and not (
        about == "Game.start" and method.startswith("Game.")
    )


def _any_card(war: Any) -> None:
    war.Card.__init__ = lambda card, value, suit: card.__dict__.update(
        value=value, suit=suit
    )


def _other_text(war: Any) -> None:
    war.Card.__str__ = lambda card: f"{card.suit[:1]}{card.value}"


def _signs_only(war: Any) -> None:
    compare = war.Card.compare
    war.Card.compare = lambda *given, **named: max(-1, min(1, compare(*given, **named)))


def _equal_cards(war: Any) -> None:
    war.Card.__eq__ = lambda card, other: vars(card) == getattr(other, "__dict__", None)
    war.Card.__hash__ = lambda card: card.value


def _no_card_is_none(war: Any) -> None:
    get, deal = war.Deck.get, war.Deck.deal
    war.Deck.get = lambda deck: get(deck) if deck.size() else None
    war.Deck.deal = lambda deck, number: deal(deck, min(number, deck.size()))


def _other_fill(war: Any) -> None:
    cards = [(value, suit) for value in range(13, 0, -1) for suit in war.SUITS[::-1]]
    war.Deck.fill = lambda deck: deck.__dict__.update(
        cards=[war.Card(*c) for c in cards]
    )


def _deals_from_the_bottom(war: Any) -> None:
    war.Deck.deal = lambda deck, number: [deck.cards.pop() for _ in range(number)]


def _puts_backwards(war: Any) -> None:
    war.Deck.put = lambda deck, card_list: deck.cards.extend([*card_list][::-1])


def _other_winnings(war: Any) -> None:
    make, winnings = war.Game.__init__, war.Game.winnings

    def make_noting_the_pickup(game: Any, *given: Any, **named: Any) -> None:
        make(game, *given, **named)
        game.direction = 1 if "pickup" in named else -1

    war.Game.__init__ = make_noting_the_pickup
    war.Game.winnings = lambda game, won: winnings(game, won)[:: game.direction]


def _short_war(ending: str) -> Callable[[Any], None]:
    def choose(war: Any) -> None:
        defaults = war.Game.__init__.__defaults__
        war.Game.__init__.__defaults__ = (*defaults[:2], ending, *defaults[3:])

    return choose


def _other_story(war: Any) -> None:
    war.print = lambda text: print(text.swapcase())


# Each key finishes the sentence "The rules leave open ...".
CHOICES: dict[str, Callable[[Any], None]] = {
    "": lambda war: None,
    "whether an illegal card is refused": _any_card,
    "the wording of a card's text": _other_text,
    "the size of the number that `compare` returns": _signs_only,
    "whether `==` finds two cards alike": _equal_cards,
    "what happens when a deck has too few cards": _no_card_is_none,
    "the order of a filled deck": _other_fill,
    "which cards `deal` takes": _deals_from_the_bottom,
    "the order among the cards of one `put` or `take`": _puts_backwards,
    "the order of the cards won": _other_winnings,
    "how a war ends when a player has too few cards": _short_war("last-card"),
    "whether a war with too few cards is a draw": _short_war("draw"),
    "the wording of what is printed": _other_story,
}

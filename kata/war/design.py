"""What the advice on refactoring knows about this game."""

from typing import NamedTuple


class Work(NamedTuple):
    # As said of a method, and of some lines.
    it_does: str
    they_do: str
    # Code does this work if it calls all of these.
    calls: set[str]


WORK = [
    Work("deals", "deal the cards", {"shuffle", "take"}),
    Work("plays cards", "play cards", {"play"}),
    Work("compares cards", "compare cards", {"compare"}),
    Work("prints", "print", {"print"}),
]
# These work silently.
PARTS = ("Card", "Deck", "Player")
# The numbers of these classes, and these numbers, are facts about a pack and not rules.
PACK, PACK_NUMBERS = ("Card", "Deck"), (13, 14, 52)
# The first should own one of the second.
OWNER, OWNED = "Player", "Deck"
COMPARE, GET_VALUE = "Card.compare", "Card.get_value"
SHUFFLE = "Deck.shuffle"
COUNTS = ("Deck.size", "Player.count")
COMPARES_CARDS = "decides whose card is higher"
COMPARES_COUNTS = "decides who has more cards"
NAMES_OF_NUMBERS = {4: "WAR_CARDS", 25: "MAX_ROUNDS"}

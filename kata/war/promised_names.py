"""The names that the lessons promise. Any other name is the student's own choice.

A step that adds a class or a method lists it here.
"""

from collections.abc import Sequence

RETURN_A_VALUE = {
    "Card.get_value",
    "Card.get_suit",
    "Card.compare",
    "Card.full_name",
    "Card.__str__",
    "Deck.size",
    "Deck.get",
    "Deck.deal",
    "Player.play",
    "Player.count",
    "Player.__str__",
    "Game.play_round",
    "Game.leader",
    "Game.is_over",
    "Game.play_to_end",
    "Game.play_many",
    "Tally.share",
    "Tally.mean_rounds",
}
RETURN_NOTHING = {
    "Deck.put",
    "Deck.fill",
    "Deck.shuffle",
    "Player.take",
    "Game.start",
    "Tally.add",
}
# Each class and method above, and the promised names that are neither.
PROMISED_NAMES = {
    *(name for method in RETURN_A_VALUE | RETURN_NOTHING for name in method.split(".")),
    *("__init__", "Result", "outcome", "rounds", "beggar", "commentary"),
}
SUPPLIED_CLASSES = {"League"}
# It has no check of its own, as only filling a deck can show that it counts.
CHECKED_WITH = {"Deck.size": "Deck.put"}
# It shuffles for itself, and step 16 is about taking that chance out.
WHOLE_GAME = "Game.start"
# Each call of these moves the game on.
ONE_ROUND, ONE_PLAY = "Game.play_round", "Player.play"


def must_return(method: str, reached: Sequence[str]) -> bool:
    """A Game of one's own design may have a `play_round` that gives nothing."""
    may_be_their_own = method.startswith("Game") and WHOLE_GAME in reached
    return method in RETURN_A_VALUE and not may_be_their_own


def returns_nothing(name: str) -> bool:
    """Take a method's name without its class."""
    return name == "__init__" or any(
        each.endswith(f".{name}") for each in RETURN_NOTHING
    )

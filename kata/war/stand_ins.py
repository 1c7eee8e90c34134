"""Classes that stand in for a student's broken ones while the others are judged.

Unlike the solutions, they must suit every correct program: they refuse no suit,
`compare` gives exactly -1, 0 or 1, and with no card left they do as the student's class
does. The judge sets `own` to an object of that class. Methods with nothing to return
return `self`, for programs that chain their calls.
"""

import random
from typing import Any, Self

# In the order in which they build on each other.
CLASSES = ("Card", "Deck", "Player")


class Card:
    def __init__(self, value: int, suit: str) -> None:
        self.value = value
        self.suit = suit

    def get_value(self) -> int:
        return self.value

    def get_suit(self) -> str:
        return self.suit

    def __str__(self) -> str:
        return f"{self.value} of {self.suit}"

    def compare(self, other_card: "Card") -> int:
        if self.value < other_card.value:
            return -1
        return 1 if self.value > other_card.value else 0


class Deck:
    own: Any

    def __init__(self) -> None:
        self.cards: list[Card] = []

    def size(self) -> int:
        return len(self.cards)

    def put(self, card_list: list[Card]) -> Self:
        self.cards.extend(card_list)
        return self

    def get(self) -> Card:
        return self.cards.pop(0) if self.cards else _emptied(self.own).get()

    def fill(self) -> Self:
        suits = ["Clubs", "Diamonds", "Hearts", "Spades"]
        try:
            Card(1, suits[0])
        except Exception:
            suits = [suit.removesuffix("s") for suit in suits]
        return self.put([Card(value, suit) for suit in suits for value in range(1, 14)])

    def deal(self, number: int) -> list[Card]:
        if number > len(self.cards):
            _emptied(self.own).deal(number)  # Raises, if that is the student's way.
        dealt = self.cards[:number]
        del self.cards[:number]
        return dealt

    def shuffle(self) -> Self:
        random.shuffle(self.cards)
        return self


class Player:
    own: Any

    def __init__(self, name: str) -> None:
        self.name = name
        self.deck = Deck()

    def __str__(self) -> str:
        return self.name

    def count(self) -> int:
        return self.deck.size()

    def take(self, card_list: list[Card]) -> Self:
        self.deck.put(card_list)
        return self

    def play(self) -> Card:
        return self.deck.get() if self.deck.size() else self.own.play()


def _emptied(deck: Any) -> Any:
    for _ in range(deck.size()):
        deck.get()
    return deck

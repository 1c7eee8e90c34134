"""War with dataclasses. The story is written down first and printed afterwards."""
from __future__ import annotations

import random
from dataclasses import dataclass, field

SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")


@dataclass(frozen=True)
class Card:
    value: int
    suit: str

    def __post_init__(self) -> None:
        if self.value not in range(1, 14) or self.suit not in SUITS:
            raise ValueError(f"illegal card: {self.value!r}, {self.suit!r}")

    def get_suit(self) -> str:
        return self.suit

    def get_value(self) -> int:
        return self.value

    def __str__(self) -> str:
        return f"{self.value} of {self.suit}"

    def compare(self, other_card: Card) -> int:
        return self.value - other_card.value


@dataclass
class Deck:
    contents: list[Card] = field(default_factory=list)

    def fill(self) -> None:
        self.put([Card(value, suit) for suit in SUITS for value in range(1, 14)])

    def shuffle(self) -> None:
        self.contents.sort(key=lambda _: random.random())

    def deal(self, number: int) -> list[Card]:
        dealt, self.contents = self.contents[:number], self.contents[number:]
        return dealt

    def get(self) -> Card:
        (card,) = self.deal(1)
        return card

    def put(self, card_list: list[Card]) -> None:
        self.contents = [*self.contents, *card_list]

    def size(self) -> int:
        return len(self.contents)


@dataclass
class Player:
    name: str
    deck: Deck = field(default_factory=Deck)

    def __str__(self) -> str:
        return self.name

    def take(self, card_list: list[Card]) -> None:
        self.deck.put(card_list)

    def play(self) -> Card:
        return self.deck.get()

    def count(self) -> int:
        return self.deck.size()


@dataclass
class Game:
    names: tuple[str, str] = ("Dick", "Jane")
    limit: int = 25
    log: list[str] = field(default_factory=list)

    def play_round(self, players: list[Player]) -> bool:
        """Play one round, wars included. False means that the game cannot go on."""
        table: list[Card] = []
        needed = 1
        while not (short := [p for p in players if p.count() < needed]):
            for _ in range(needed):
                table.extend(p.play() for p in players)
            first, second = table[-2:]
            self.log.append(f"{players[0]} shows {first}; {players[1]} shows {second}.")
            if difference := first.compare(second):
                winner = players[difference < 0]
                winner.take(table)
                self.log.append(f"{winner} collects {len(table)} cards.")
                return True
            self.log.append("This means war.")
            needed = 4
        self.log.append("Out of cards: " + " and ".join(map(str, short)))
        return False

    def start(self) -> None:
        deck = Deck()
        deck.fill()
        deck.shuffle()
        players = [Player(name) for name in self.names]
        for player in players:
            player.take(deck.deal(26))
        for _ in range(self.limit):
            if not self.play_round(players):
                break
        self.log.extend(f"{p} ends with {p.count()} cards." for p in players)
        print("\n".join(self.log))


if __name__ == "__main__":
    Game().start()

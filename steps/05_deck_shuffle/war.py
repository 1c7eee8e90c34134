"""The card game War."""

SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]


class Card:
    """One playing card, such as the 4 of Spades."""

    def __init__(self, value: int, suit: str) -> None:
        """Remember a value from 1 to 13 and one of the four suits."""
        if value < 1 or value > 13:
            raise ValueError(f"a value is from 1 to 13, not {value}")
        if suit not in SUITS:
            raise ValueError(f"there is no suit called {suit}")
        self.value = value
        self.suit = suit

    def get_value(self) -> int:
        """Return this card's value."""
        return self.value

    def get_suit(self) -> str:
        """Return this card's suit."""
        return self.suit

    def __str__(self) -> str:
        """Return text that names this card, such as "4 of Spades"."""
        return f"{self.value} of {self.suit}"

    def compare(self, other_card: "Card") -> int:
        """Return a negative number if this card is lower, 0 if equal, else positive."""
        return self.value - other_card.value


class Deck:
    """A pile of cards: they leave from the top and come in at the bottom."""

    def __init__(self) -> None:
        """Start with no cards."""
        self.cards: list[Card] = []  # The top card is at index 0.

    def size(self) -> int:
        """Return how many cards the deck holds."""
        return len(self.cards)

    def put(self, card_list: list[Card]) -> None:
        """Add the cards of a list at the bottom."""
        self.cards.extend(card_list)

    def get(self) -> Card:
        """Remove the top card and return it."""
        if not self.cards:
            raise IndexError("the deck is empty")
        return self.cards.pop(0)

    def fill(self) -> None:
        """Add all 52 cards."""
        for suit in SUITS:
            for value in range(1, 14):
                self.put([Card(value, suit)])

    def deal(self, number: int) -> list[Card]:
        """Remove that many cards and return them as a list."""
        # Asking first means that a refused deal leaves the deck as it was.
        if number > self.size():
            raise ValueError(f"cannot deal {number} cards from {self.size()}")
        dealt = []
        for _ in range(number):
            dealt.append(self.get())
        return dealt

    def shuffle(self) -> None:
        """Put the cards in a random order."""
        raise NotImplementedError  # Step 5


class Player:
    """Someone with a name and a deck of their own."""

    def __init__(self, name: str) -> None:
        """Remember the name, and start with no cards."""
        raise NotImplementedError  # Step 6

    def __str__(self) -> str:
        """Return the player's name."""
        raise NotImplementedError  # Step 6

    def count(self) -> int:
        """Return how many cards the player holds."""
        raise NotImplementedError  # Step 6

    def take(self, card_list: list[Card]) -> None:
        """Add the cards of a list below those that the player holds."""
        raise NotImplementedError  # Step 6

    def play(self) -> Card:
        """Remove the player's top card and return it."""
        raise NotImplementedError  # Step 6


class Game:
    """A game of War between two players."""

    def play_round(self, first: Player, second: Player) -> Player | None:
        """Play one round, give the cards to its winner, and return that player."""
        raise NotImplementedError  # Step 7

    def leader(self, first: Player, second: Player) -> Player | None:
        """Return the player who holds more cards, or None if they are level."""
        raise NotImplementedError  # Step 7

    def is_over(self, first: Player, second: Player, rounds: int) -> bool:
        """Return True if a player has no cards, or the last round has been played."""
        raise NotImplementedError  # Step 9

    def start(self) -> None:
        """Play a whole game between Dick and Jane, and print what happens."""
        raise NotImplementedError  # Step 9


if __name__ == "__main__":
    Game().start()

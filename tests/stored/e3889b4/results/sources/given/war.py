"""The card game War."""


class Card:
    """One playing card, such as the 4 of Spades."""

    def __init__(self, value: int, suit: str) -> None:
        """Remember a value from 1 to 13 and one of the four suits."""
        raise NotImplementedError  # Step 1

    def get_value(self) -> int:
        """Return this card's value."""
        raise NotImplementedError  # Step 1

    def get_suit(self) -> str:
        """Return this card's suit."""
        raise NotImplementedError  # Step 1

    def __str__(self) -> str:
        """Return text that names this card, such as "4 of Spades"."""
        raise NotImplementedError  # Step 1

    def compare(self, other_card: "Card") -> int:
        """Return a negative number if this card is lower, 0 if equal, else positive."""
        raise NotImplementedError  # Step 2


class Deck:
    """A pile of cards: they leave from the top and come in at the bottom."""

    def __init__(self) -> None:
        """Start with no cards."""
        raise NotImplementedError  # Step 3

    def size(self) -> int:
        """Return how many cards the deck holds."""
        raise NotImplementedError  # Step 3

    def put(self, card_list: list[Card]) -> None:
        """Add the cards of a list at the bottom."""
        raise NotImplementedError  # Step 3

    def get(self) -> Card:
        """Remove the top card and return it."""
        raise NotImplementedError  # Step 3

    def fill(self) -> None:
        """Add all 52 cards."""
        raise NotImplementedError  # Step 4

    def deal(self, number: int) -> list[Card]:
        """Remove that many cards and return them as a list."""
        raise NotImplementedError  # Step 4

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

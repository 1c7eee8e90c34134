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

"""The card game War."""

import random
from dataclasses import dataclass

SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
WAR_CARDS = 4
MAX_ROUNDS = 25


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

    def full_name(self) -> str:
        """Return what people call this card, such as "Queen of Hearts"."""
        raise NotImplementedError  # Step 10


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
        random.shuffle(self.cards)  # This changes the list itself and returns None.


class Player:
    """Someone with a name and a deck of their own."""

    def __init__(self, name: str) -> None:
        """Remember the name, and start with no cards."""
        self.name = name
        self.deck = Deck()

    def __str__(self) -> str:
        """Return the player's name."""
        return self.name

    def count(self) -> int:
        """Return how many cards the player holds."""
        return self.deck.size()

    def take(self, card_list: list[Card]) -> None:
        """Add the cards of a list below those that the player holds."""
        self.deck.put(card_list)

    def play(self) -> Card:
        """Remove the player's top card and return it."""
        return self.deck.get()


@dataclass
class Result:
    """How a game ended."""

    outcome: str  # The winner's name, "draw", "endless" or "unfinished".
    rounds: int


class Tally:
    """Running totals over many games."""

    def __init__(self) -> None:
        """Start with no games."""
        raise NotImplementedError  # Step 13

    def add(self, result: Result) -> None:
        """Count one more game."""
        raise NotImplementedError  # Step 13

    def share(self, outcome: str) -> float:
        """Return the fraction of all games that had this outcome."""
        raise NotImplementedError  # Step 13

    def mean_rounds(self) -> float:
        """Return the mean length of the games that came to an end."""
        raise NotImplementedError  # Step 13


class Game:
    """A game of War between two players."""

    def __init__(self) -> None:
        """Start with an empty table."""
        # The cards that each player laid down in the latest round.
        self.first_pile: list[Card] = []
        self.second_pile: list[Card] = []

    def play_round(self, first: Player, second: Player) -> Player | None:
        """Play one round, give the cards to its winner, and return that player."""
        self.first_pile = [first.play()]
        self.second_pile = [second.play()]
        winner = self.showdown(first, second)
        while winner is None:
            if not self.can_fight(first) or not self.can_fight(second):
                return self.end_short_war(first, second)
            self.first_pile += self.lay_war_cards(first)
            self.second_pile += self.lay_war_cards(second)
            winner = self.showdown(first, second)
        winner.take(self.winnings(winner is first))
        return winner

    def showdown(self, first: Player, second: Player) -> Player | None:
        """Return the player whose latest card is the higher, or None for a tie."""
        difference = self.first_pile[-1].compare(self.second_pile[-1])
        if difference > 0:
            return first
        if difference < 0:
            return second
        return None

    def winnings(self, first_won: bool) -> list[Card]:
        """Return the cards on the table, the winner's ahead of the loser's."""
        if first_won:
            return self.first_pile + self.second_pile
        return self.second_pile + self.first_pile

    def can_fight(self, player: Player) -> bool:
        """Return True if the player has enough cards for a war."""
        return player.count() >= WAR_CARDS

    def lay_war_cards(self, player: Player) -> list[Card]:
        """Return the cards that the player lays down in one war."""
        cards = []
        for _ in range(WAR_CARDS):
            cards.append(player.play())
        return cards

    def end_short_war(self, first: Player, second: Player) -> Player | None:
        """Give every card to the player who would run out last. None is a draw."""
        winner = self.leader(first, second)
        first.take(self.first_pile)
        second.take(self.second_pile)
        if winner is not None:
            loser = second if winner is first else first
            while loser.count() > 0:
                winner.take([loser.play()])
        return winner

    def leader(self, first: Player, second: Player) -> Player | None:
        """Return the player who holds more cards, or None if they are level."""
        if first.count() > second.count():
            return first
        if second.count() > first.count():
            return second
        return None

    def is_over(self, first: Player, second: Player, rounds: int) -> bool:
        """Return True if a player has no cards, or the last round has been played."""
        return first.count() == 0 or second.count() == 0 or rounds >= MAX_ROUNDS

    def deal(self, first: Player, second: Player) -> None:
        """Give each player half of a shuffled deck."""
        deck = Deck()
        deck.fill()
        deck.shuffle()
        first.take(deck.deal(26))
        second.take(deck.deal(26))

    def describe_round(self, first: Player, second: Player) -> list[str]:
        """Return a sentence for each pair of cards compared in the latest round."""
        sentences = []
        for index in range(0, len(self.first_pile), WAR_CARDS):
            sentences.append(
                f"{first} plays the {self.first_pile[index]}, "
                f"{second} plays the {self.second_pile[index]}."
            )
        return sentences

    def start(self) -> None:
        """Play a whole game between Dick and Jane, and print what happens."""
        dick = Player("Dick")
        jane = Player("Jane")
        self.deal(dick, jane)
        rounds = 0
        while not self.is_over(dick, jane, rounds):
            rounds += 1
            winner = self.play_round(dick, jane)
            print(f"Round {rounds}")
            print("  " + "\n  War! ".join(self.describe_round(dick, jane)))
            if winner is None:
                print("Too few cards are left for this war. The game is a draw.")
                return
            print(f"  {winner} wins. Dick has {dick.count()}, Jane has {jane.count()}.")
        leader = self.leader(dick, jane)
        if leader is None:
            print("The game is a draw.")
        else:
            print(f"{leader} wins the game.")

    def play_to_end(self, first: Player, second: Player, max_rounds: int) -> Result:
        """Play until someone wins, a position comes round again, or the limit."""
        raise NotImplementedError  # Step 12

    def play_many(self, games: int, max_rounds: int) -> Tally:
        """Deal and play that many games between Dick and Jane, in silence."""
        raise NotImplementedError  # Step 13


if __name__ == "__main__":
    Game().start()

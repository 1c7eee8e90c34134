"""The card game War."""

import random
from dataclasses import dataclass
from itertools import zip_longest

SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
MAX_ROUNDS = 25
NAMES = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}
PICKUPS = ["winner-first", "seat-order", "table-order", "latest-first", "random"]
SHORT_WARS = ["lose", "draw", "last-card"]
DEBTS = {11: 1, 12: 2, 13: 3, 1: 4}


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

    def compare(self, other_card: "Card", aces_high: bool = False) -> int:
        """Return a negative number if this card is lower, 0 if equal, else positive."""
        return self.rank(aces_high) - other_card.rank(aces_high)

    def rank(self, aces_high: bool) -> int:
        """Return how strong this card is."""
        if aces_high and self.value == 1:
            return 14  # equivalent (4): any number above 13 will do
        return self.value

    def full_name(self) -> str:
        """Return what people call this card, such as "Queen of Hearts"."""
        return f"{NAMES.get(self.value, self.value)} of {self.suit}"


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

    def shuffle(self, rng: random.Random | None = None) -> None:
        """Put the cards in a random order."""
        (rng or random).shuffle(self.cards)

    def values(self) -> tuple[int, ...]:
        """Return the cards' values from the top down, leaving the deck as it is."""
        return tuple([card.get_value() for card in self.cards])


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

    def values(self) -> tuple[int, ...]:
        """Return the values of the player's cards from the top down."""
        return self.deck.values()


@dataclass
class Result:
    """How a game ended."""

    outcome: str  # The winner's name, "draw", "endless" or "unfinished".
    rounds: int
    cycle_length: int | None = None  # The rounds in one lap of an endless game.


class Tally:
    """Running totals over many games."""

    def __init__(self) -> None:
        """Start with no games."""
        self.outcomes: dict[str, int] = {}
        self.finished_games = 0
        self.finished_rounds = 0

    def add(self, result: Result) -> None:
        """Count one more game."""
        self.outcomes[result.outcome] = self.outcomes.get(result.outcome, 0) + 1
        if result.outcome not in ["endless", "unfinished"]:
            self.finished_games += 1
            self.finished_rounds += result.rounds

    def share(self, outcome: str) -> float:
        """Return the fraction of all games that had this outcome."""
        return self.outcomes.get(outcome, 0) / sum(self.outcomes.values())

    def mean_rounds(self) -> float:
        """Return the mean length of the games that came to an end."""
        return self.finished_rounds / self.finished_games


class Game:
    """A game of War between two players."""

    def __init__(
        self,
        aces_high: bool = False,
        pickup: str = "winner-first",
        short_war: str = "lose",
        rng: random.Random | None = None,
        face_down: int = 3,
    ) -> None:
        """Remember the rules, and start with an empty table."""
        if pickup not in PICKUPS:
            raise ValueError(f"pickup is one of {PICKUPS}, not {pickup}")
        if short_war not in SHORT_WARS:
            raise ValueError(f"short_war is one of {SHORT_WARS}, not {short_war}")
        self.aces_high = aces_high
        self.pickup = pickup
        self.short_war = short_war
        self.rng = rng or random.Random()
        self.war_cards = face_down + 1
        self.wars = 0  # Fought at this table so far.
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
            self.wars += 1
            self.first_pile += self.lay_war_cards(first)
            self.second_pile += self.lay_war_cards(second)
            winner = self.showdown(first, second)
        winner.take(self.winnings(winner is first))
        return winner

    def showdown(self, first: Player, second: Player) -> Player | None:
        """Return the player whose latest card is the higher, or None for a tie."""
        difference = self.first_pile[-1].compare(self.second_pile[-1], self.aces_high)
        if difference > 0:
            return first
        if difference < 0:
            return second
        return None

    def winnings(self, first_won: bool) -> list[Card]:
        """Return the cards on the table, in the order in which they are picked up."""
        if self.pickup == "random":
            cards = self.first_pile + self.second_pile
            self.rng.shuffle(cards)
            return cards
        if self.pickup == "table-order":
            return self.table_order()
        if self.pickup == "latest-first":
            return self.latest_first(first_won)
        if first_won or self.pickup == "seat-order":
            return self.first_pile + self.second_pile
        return self.second_pile + self.first_pile

    def table_order(self) -> list[Card]:
        """Return the cards on the table in the order in which they were laid."""
        cards = []
        for first_laid, second_laid in self.stages():
            cards += first_laid[:-1] + second_laid[:-1]
            cards += [first_laid[-1], second_laid[-1]]
        return cards

    def latest_first(self, first_won: bool) -> list[Card]:
        """Return the cards pair by pair from the last, the winner's ahead in each."""
        piles = [self.first_pile[::-1], self.second_pile[::-1]]
        if not first_won:
            piles.reverse()
        cards = []
        for pair in zip_longest(*piles):  # The shorter pile is padded with None.
            cards += [card for card in pair if card is not None]
        return cards

    def can_fight(self, player: Player) -> bool:
        """Return True if the player has enough cards for a war."""
        if self.short_war == "last-card":
            return player.count() > 0
        return player.count() >= self.war_cards

    def lay_war_cards(self, player: Player) -> list[Card]:
        """Return the cards that the player lays down in one war."""
        cards = []
        for _ in range(min(self.war_cards, player.count())):
            cards.append(player.play())
        return cards

    def end_short_war(self, first: Player, second: Player) -> Player | None:
        """Give every card to the player who would run out last. None is a draw."""
        winner = None if self.short_war == "draw" else self.leader(first, second)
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
        deck.shuffle(self.rng)
        first.take(deck.deal(26))
        second.take(deck.deal(26))

    def stages(self) -> list[tuple[list[Card], list[Card]]]:
        """Return what each player laid in the latest round: to open, then each war."""
        stages = [(self.first_pile[:1], self.second_pile[:1])]
        for start in range(1, len(self.first_pile), self.war_cards):
            end = start + self.war_cards
            stages.append((self.first_pile[start:end], self.second_pile[start:end]))
        return stages

    def describe_round(self, first: Player, second: Player) -> list[str]:
        """Return a sentence for each pair of cards compared in the latest round."""
        sentences = []
        for first_laid, second_laid in self.stages():
            sentences.append(
                f"{first} plays the {first_laid[-1]}, "
                f"{second} plays the {second_laid[-1]}."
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
        # Keeping every position would fill the memory in a long game. Keep one, and
        # swap it after 1, 2, 4, 8... rounds: sooner or later a whole lap fits between
        # two swaps. This is Brent's method.
        kept = None  # equivalent (1): anything that is not a position will do
        kept_at = 0  # equivalent (3): starting at 1 only skips the first swap
        for rounds in range(1, max_rounds + 1):
            winner = self.play_round(first, second)
            if winner is None:
                return Result("draw", rounds)
            if first.count() == 0 or second.count() == 0:
                return Result(str(winner), rounds)
            # With luck in the game, a repeat proves nothing about what comes next.
            if self.pickup != "random":
                position = (first.values(), second.values())
                if position == kept:
                    return Result("endless", rounds, rounds - kept_at)
                if rounds >= 2 * kept_at:
                    kept, kept_at = position, rounds
        return Result("unfinished", max_rounds)

    def play_many(self, games: int, max_rounds: int) -> Tally:
        """Deal and play that many games between Dick and Jane, in silence."""
        tally = Tally()
        for _ in range(games):
            dick = Player("Dick")
            jane = Player("Jane")
            self.deal(dick, jane)
            tally.add(self.play_to_end(dick, jane, max_rounds))
        return tally


def beggar(first: list[Card], second: list[Card]) -> int | None:
    """Return the tricks in a game of Beggar-my-neighbour, or None if it never ends."""
    # All that matters about a card is its debt, which is 0 for most.
    leader = [DEBTS.get(card.get_value(), 0) for card in first]
    other = [DEBTS.get(card.get_value(), 0) for card in second]
    seen = set()
    while leader and other:
        position = (tuple(leader), tuple(other))
        if position in seen:
            return None
        seen.add(position)
        leader, other = play_trick(leader, other)
    return len(seen)  # There was one position before each trick.


def play_trick(layer: list[int], waiter: list[int]) -> tuple[list[int], list[int]]:
    """Play one trick. Return the winner's hand, with the pile under it, and the loser's."""
    pile = []
    owed = 0
    while layer:
        debt = layer.pop(0)
        pile.append(debt)
        if debt > 0 or owed == 0:
            owed = debt
            layer, waiter = waiter, layer
        else:
            owed -= 1
            if owed == 0:
                break
    return waiter + pile, layer


if __name__ == "__main__":
    Game().start()

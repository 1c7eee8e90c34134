"""War, with some statistics at the end."""
import itertools
import random
from collections import Counter, deque
from dataclasses import dataclass

SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")


@dataclass(frozen=True)
class Card:
    value: int
    suit: str

    def get_suit(self) -> str:
        return self.suit

    def get_value(self) -> int:
        return self.value

    def __str__(self) -> str:
        return f"{self.suit}-{self.value}"

    def compare(self, other_card) -> int:
        return self.value - other_card.value


class Deck:
    def __init__(self):
        self.queue = deque()

    def fill(self):
        self.put([Card(v, s) for s, v in itertools.product(SUITS, range(1, 14))])

    def shuffle(self):
        mixed = list(self.queue)
        random.shuffle(mixed)
        self.queue = deque(mixed)

    def deal(self, number):
        return [self.queue.popleft() for _ in range(number)]

    def get(self):
        return self.queue.popleft()

    def put(self, card_list):
        self.queue.extend(card_list)

    def size(self):
        return len(self.queue)


class Player:
    def __init__(self, name):
        self.name = name
        self.deck = Deck()

    def __str__(self):
        return self.name

    def take(self, card_list):
        self.deck.put(card_list)

    def play(self):
        return self.deck.get()

    def count(self):
        return self.deck.size()


@dataclass
class Outcome:
    shown: list
    winner: object
    pot: int


class Game:
    LIMIT = 20

    def __init__(self):
        self.history = []

    def prepare(self):
        self.dick, self.jane = Player("Dick"), Player("Jane")
        stock = Deck()
        stock.fill()
        stock.shuffle()
        for _ in range(13):
            self.dick.take(stock.deal(2))
            self.jane.take(stock.deal(2))

    def resolve(self):
        pot, shown, needed = [], [], 1
        while min(self.dick.count(), self.jane.count()) >= needed:
            for _ in range(needed):
                d, j = self.dick.play(), self.jane.play()
                pot += [d, j]
            shown.append((d, j))
            if d.compare(j):
                winner = self.dick if d.compare(j) > 0 else self.jane
                random.shuffle(pot)  # so the game can't go round in circles
                winner.take(pot)
                return Outcome(shown, winner, len(pot))
            needed = 4
        return Outcome(shown, None, len(pot))

    def describe(self, outcome):
        steps = [f"{d} (Dick) vs {j} (Jane)" for d, j in outcome.shown]
        text = ", war! ".join(steps)
        if outcome.winner is None:
            return text + "; too few cards for a war"
        return text + f"; {outcome.pot} cards go to {outcome.winner}"

    def summary(self):
        wins = Counter(str(o.winner) for o in self.history)
        total = len(self.history)
        lines = [
            f"Rounds played ...... {total}",
            f"Rounds with a war .. {sum(o.shown[0][0].compare(o.shown[0][1]) == 0 for o in self.history)}",
            f"Biggest pot ........ {max(o.pot for o in self.history)} cards",
        ]
        for p in (self.dick, self.jane):
            lines.append(f"{p} won {wins[p.name]} rounds ({wins[p.name] / total:.0%}) and ends with {p.count()} cards")
        margin = self.dick.count() - self.jane.count()
        best = "none, a draw" if margin == 0 else self.dick if margin > 0 else self.jane
        lines.append(f"Winner ............. {best}")
        return lines

    def start(self):
        self.prepare()
        while len(self.history) < self.LIMIT and self.dick.count() and self.jane.count():
            outcome = self.resolve()
            self.history.append(outcome)
            print(f"{len(self.history):2}. {self.describe(outcome)}")
            if outcome.winner is None:
                break
        print("\nStatistics")
        print(*self.summary(), sep="\n")


if __name__ == "__main__":
    Game().start()

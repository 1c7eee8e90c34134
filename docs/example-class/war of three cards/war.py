import random
from collections import deque
from itertools import product


class Card:
    SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")

    def __init__(self, value, suit):
        assert 1 <= value <= 13, "bad value"
        assert suit in Card.SUITS, "bad suit"
        self._value, self._suit = value, suit

    def get_suit(self):
        return self._suit

    def get_value(self):
        return self._value

    def __str__(self):
        return f"the {self._value} of {self._suit}"

    def compare(self, other_card):
        mine, theirs = self.get_value(), other_card.get_value()
        return (mine > theirs) - (mine < theirs)


class Deck:
    def __init__(self):
        self._queue = deque()

    def fill(self):
        self._queue.extend(Card(v, s) for v, s in product(range(1, 14), Card.SUITS))

    def shuffle(self):
        self._queue = deque(random.sample(list(self._queue), len(self._queue)))

    def deal(self, number):
        return [self._queue.popleft() for _ in range(number)]

    def get(self):
        return self._queue.popleft()

    def put(self, card_list):
        self._queue.extend(card_list)

    def size(self):
        return len(self._queue)


class Player:
    def __init__(self, name):
        self._name = name
        self._deck = Deck()

    def __str__(self):
        return self._name

    def take(self, card_list):
        self._deck.put(card_list)

    def play(self):
        return self._deck.get()

    def count(self):
        return self._deck.size()


class Game:
    def __init__(self, max_rounds=30):
        self.max_rounds = max_rounds

    def battle(self, left, right, pot, depth=1):
        """Lay down depth cards each. Return who wins the pot, or None if someone is short."""
        if min(left.count(), right.count()) < depth:
            return None
        left_cards = [left.play() for _ in range(depth)]
        right_cards = [right.play() for _ in range(depth)]
        pot.extend(left_cards + right_cards)
        outcome = left_cards[-1].compare(right_cards[-1])
        if outcome == 0:
            return self.battle(left, right, pot, 3)
        return left if outcome > 0 else right

    def start(self):
        deck = Deck()
        deck.fill()
        deck.shuffle()
        left, right = Player("Dick"), Player("Jane")
        for player in (left, right):
            player.take(deck.deal(26))
        for number in range(1, self.max_rounds + 1):
            pot = []
            winner = self.battle(left, right, pot)
            if winner is None:
                print("Someone is out of cards.")
                break
            print(f"Round {number}: {winner} wins {', '.join(map(str, pot))}")
            winner.take(pot)
        print(f"{left} holds {left.count()} cards and {right} holds {right.count()}.")


if __name__ == "__main__":
    Game().start()

#!/usr/bin/env python3
"""War. Each round is an object that can be played and then described."""
import itertools
import random


class Named:
    def __str__(self):
        return self.describe()


class Card(Named):
    def __init__(self, value, suit):
        self.worth, self.house = int(value), str(suit)

    def get_suit(self):
        return self.house

    def get_value(self):
        return self.worth

    def describe(self):
        return f"{self.house}/{self.worth}"

    def compare(self, other_card):
        return self.worth - other_card.worth


class Deck:
    """Cards are never deleted from the list; a marker moves past the used ones."""
    suits = ("Clubs", "Diamonds", "Hearts", "Spades")

    def __init__(self):
        self.history = []
        self.marker = 0

    def __bool__(self):
        return self.size() > 0

    def fill(self):
        self.put(list(itertools.starmap(Card, itertools.product(range(1, 14), self.suits))))

    def shuffle(self):
        self.history = random.sample(self.history[self.marker:], k=self.size())
        self.marker = 0

    def deal(self, number):
        run = self.history[self.marker:self.marker + number]
        self.marker += len(run)
        return run

    def get(self):
        return self.deal(1)[0]

    def put(self, card_list):
        self.history.extend(card_list)

    def size(self)
        return len(self.history) - self.marker


class Player(Named):
    def __init__(self, name):
        self.title = name
        self.holding = Deck()

    def describe(self):
        return self.title

    def take(self, card_list):
        self.holding.put(card_list)

    def play(self):
        return self.holding.deal(1)[0]

    def count(self):
        return self.holding.size()


class Round(Named):
    def __init__(self, north, south):
        self.north, self.south = north, south
        self.spoils = Deck()
        self.showdowns = []
        self.winner = None

    def run(self):
        for stake in itertools.chain([1], itertools.repeat(4)):
            if self.north.count() < stake or self.south.count() < stake:
                return
            for player in (self.north, self.south):
                self.spoils.put([player.play() for _ in range(stake - 1)])
            up = self.north.play(), self.south.play()
            self.spoils.put(list(up))
            self.showdowns.append(up)
            if up[0].compare(up[1]):
                self.winner = self.north if up[0].compare(up[1]) > 0 else self.south
                while self.spoils:
                    self.winner.take([self.spoils.get()])
                return

    def describe(self):
        story = ", then ".join(f"{a} v {b}" for a, b in self.showdowns)
        return f"{story} => {self.winner or 'too few cards to go on'}"


class Game:
    def __init__(self, *, limit=28, say=print):
        self.limit, self.say = limit, say

    def start(self):
        deck = Deck()
        deck.fill()
        deck.shuffle()
        cards = deck.deal(52)
        dick, jane = Player("Dick"), Player("Jane")
        dick.take(cards[0::2])
        jane.take(cards[1::2])
        for number in itertools.count(1):
            current = Round(dick, jane)
            current.run()
            self.say(f"{number}. {current}")
            if current.winner is None or current.winner.count() == 52 or number >= self.limit:
                break
        self.say(f"{dick} has {dick.count()}; {jane} has {jane.count()}")


if __name__ == "__main__":
    Game().start()

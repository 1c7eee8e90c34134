"""The card game War, shown as a table with one row per comparison."""
from random import shuffle

ROW = "{:>5} | {:<15} | {:<15} | {:<6} | {:>10} | {:>10}"


class Card(object):
    """One playing card."""

    def __init__(self, value, suit):
        if value not in range(1, 14):
            raise ValueError("bad value")
        if suit not in ("Clubs", "Diamonds", "Hearts", "Spades"):
            raise ValueError("bad suit")
        self._value = value
        self._suit = suit

    def get_suit(self):
        return self._suit

    def get_value(self):
        return self._value

    def __str__(self):
        return "{} of {}".format(self._value, self._suit)

    def compare(self, other_card):
        if self.get_value() < other_card.get_value():
            return -1
        if self.get_value() > other_card.get_value():
            return 1
        return 0


class Deck(object):
    """A pile of cards. Index 0 is the top."""

    def __init__(self):
        self._cards = []

    def fill(self):
        self._cards = [Card(v, s) for v in range(1, 14)
                       for s in ("Clubs", "Diamonds", "Hearts", "Spades")]

    def shuffle(self):
        shuffle(self._cards)

    def deal(self, number):
        if number > self.size():
            raise ValueError("not enough cards")
        hand = self._cards[:number]
        self._cards = self._cards[number:]
        return hand

    def get(self):
        return self.deal(1)[0]

    def put(self, card_list):
        self._cards = self._cards + list(card_list)

    def size(self):
        return len(self._cards)


class Player(object):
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


class Game(object):
    def __init__(self, max_rounds=25):
        self.max_rounds = max_rounds

    def setup(self):
        self.p1 = Player("Dick")
        self.p2 = Player("Jane")
        deck = Deck()
        deck.fill()
        deck.shuffle()
        while deck.size() > 0:
            self.p1.take([deck.get()])
            self.p2.take([deck.get()])

    def do_round(self):
        """Plays a round. Returns the compared pairs and who took them.
        A player who is short of cards in a war uses their last card."""
        pot = []
        pairs = []
        how_many = 1
        while True:
            a = [self.p1.play() for _ in range(min(how_many, self.p1.count()))]
            b = [self.p2.play() for _ in range(min(how_many, self.p2.count()))]
            pot += a + b
            if not a or not b:
                winner = self.p1 if a else self.p2
                break
            pairs.append((a[-1], b[-1]))
            result = a[-1].compare(b[-1])
            if result != 0:
                winner = self.p1 if result > 0 else self.p2
                break
            how_many = 4
        winner.take(pot)
        return pairs, winner

    def show(self, number, pairs, winner):
        for left, right in pairs[:-1]:
            print(ROW.format(number, str(left), str(right), "WAR", "", ""))
        left, right = pairs[-1]
        print(ROW.format(number, str(left), str(right), str(winner),
                         self.p1.count(), self.p2.count()))

    def leader(self):
        if self.p1.count() == self.p2.count():
            return None
        return max(self.p1, self.p2, key=Player.count)

    def start(self):
        self.setup()
        print(ROW.format("Round", "Dick plays", "Jane plays", "Winner", "Dick cards", "Jane cards"))
        print("-" * 76)
        for number in range(1, self.max_rounds + 1):
            pairs, winner = self.do_round()
            self.show(number, pairs, winner)
            if self.p1.count() == 0 or self.p2.count() == 0:
                break
        print("-" * 76)
        print("Overall winner:", self.leader() or "nobody (tie)")


if __name__ == "__main__":
    Game().start()

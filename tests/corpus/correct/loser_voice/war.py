"""The card game War. The computer plays both sides."""
from random import shuffle


class Card(object):
    def __init__(self, value, suit):
        if value < 1 or value > 13:
            raise ValueError("bad value")
        self.v = value
        self.s = suit

    def get_suit(self):
        return self.s

    def get_value(self):
        return self.v

    def __str__(self):
        return "%d of %s" % (self.v, self.s)

    def compare(self, other_card):
        if self.v < other_card.v:
            return -1
        if self.v > other_card.v:
            return 1
        return 0


class Deck(object):
    def __init__(self):
        self.stack = []  # the top card is the last one

    def fill(self):
        for v in range(1, 14):
            for s in ("Clubs", "Diamonds", "Hearts", "Spades"):
                self.stack.append(Card(v, s))

    def shuffle(self):
        shuffle(self.stack)

    def deal(self, number):
        return [self.get() for _ in range(number)]

    def get(self):
        return self.stack.pop()

    def put(self, card_list):
        for c in card_list:
            self.stack.insert(0, c)

    def size(self):
        return len(self.stack)


class Player(object):
    def __init__(self, name):
        self.name = name
        self.hand = Deck()

    def __str__(self):
        return self.name

    def take(self, card_list):
        self.hand.put(card_list)

    def play(self):
        return self.hand.get()

    def count(self):
        return self.hand.size()


class Game(object):
    def one_round(self):
        """Returns False if a war could not be finished."""
        a = self.p1.play()
        b = self.p2.play()
        table = [a, b]
        what = "round"
        print("%s (%s) against %s (%s)" % (a, self.p1, b, self.p2))
        while a.compare(b) == 0:
            if min(self.p1.count(), self.p2.count()) < 4:
                print("A tie, and too few cards to fight it out.")
                return False
            what = "war"
            first = [self.p1.play() for _ in range(4)]
            second = [self.p2.play() for _ in range(4)]
            table += first + second
            a, b = first[3], second[3]
            print("  WAR: %s (%s) against %s (%s)" % (a, self.p1, b, self.p2))
        if a.compare(b) > 0:
            winner, loser = self.p1, self.p2
        else:
            winner, loser = self.p2, self.p1
        winner.take(table)
        print("%s loses the %s and is down to %d cards." % (loser, what, loser.count()))
        return True

    def start(self):
        pack = Deck()
        pack.fill()
        pack.shuffle()
        self.p1 = Player("Dick")
        self.p2 = Player("Jane")
        self.p1.take(pack.deal(26))
        self.p2.take(pack.deal(26))
        n = 0
        while n < 25 and self.p1.count() > 0 and self.p2.count() > 0:
            n += 1
            print("-- %d --" % n)
            if not self.one_round():
                break
        c1, c2 = self.p1.count(), self.p2.count()
        if c1 == c2:
            print("Nobody loses the game, %d cards each." % c1)
        elif c1 < c2:
            print("%s loses the game, %d cards to %d." % (self.p1, c1, c2))
        else:
            print("%s loses the game, %d cards to %d." % (self.p2, c2, c1))


if __name__ == '__main__':
    Game().start()

"""A card is a pair such as (3, 'Heart')."""
from collections import namedtuple
from random import randrange

SUITS = ('Club', 'Diamond', 'Heart', 'Spade')


class Card(namedtuple('Pair', 'value suit')):
    def __new__(cls, value, suit):
        if suit not in SUITS:
            raise ValueError('suit must be one of ' + ', '.join(SUITS))
        return super().__new__(cls, value, suit)

    def get_suit(self):
        return self[1]

    def get_value(self):
        return self[0]

    def __str__(self):
        return '%s of %ss' % self

    def compare(self, other_card):
        return self[0] - other_card[0]


class Deck:
    def __init__(self):
        self.pairs = ()

    def fill(self):
        self.pairs = tuple(Card(v, s) for s in SUITS for v in range(1, 14))

    def shuffle(self):
        old = list(self.pairs)
        new = []
        while old:
            new.append(old.pop(randrange(len(old))))
        self.pairs = tuple(new)

    def deal(self, number):
        some = list(self.pairs[:number])
        self.pairs = self.pairs[number:]
        return some

    def get(self):
        top = self.pairs[0]
        self.pairs = self.pairs[1:]
        return top

    def put(self, card_list):
        self.pairs = self.pairs + tuple(card_list)

    def size(self):
        return len(self.pairs)


class Player:
    def __init__(self, name):
        self.name, self.own = name, Deck()

    def __str__(self):
        return self.name

    def take(self, card_list):
        self.own.put(card_list)

    def play(self):
        return self.own.get()

    def count(self):
        return self.own.size()


def fight(one, two, number):
    """Return (winner, cards played). The winner is None when nobody can go on."""
    if one.count() < number or two.count() < number:
        if one.count() == two.count():
            return None, []
        strong, weak = (one, two) if one.count() > two.count() else (two, one)
        return strong, [weak.play() for _ in range(weak.count())]
    played = [p.play() for _ in range(number) for p in (one, two)]
    sign = played[-2].compare(played[-1])
    if sign != 0:
        return (one if sign > 0 else two), played
    winner, more = fight(one, two, 4)
    return winner, played + more


class Game:
    def start(self):
        deck = Deck()
        deck.fill()
        deck.shuffle()
        self.players = Player('Dick'), Player('Jane')
        for p in self.players:
            p.take(deck.deal(26))
        print('%s and %s sit down to play.' % self.players)
        self.go(1)

    def go(self, round_number):
        winner, cards = fight(self.players[0], self.players[1], 1)
        if winner is None:
            print('Both are out of cards: a draw.')
            return
        winner.take(cards)
        print(round_number, winner, 'takes', [str(c) for c in cards])
        if winner.count() == 52:
            print(winner, 'has every card!')
        elif round_number == 25:
            print('Time is up.', {str(p): p.count() for p in self.players})
        else:
            self.go(round_number + 1)


if __name__ == '__main__':
    Game().start()

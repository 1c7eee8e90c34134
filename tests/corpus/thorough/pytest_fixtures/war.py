import random
SUITS = ['Clubs', 'Diamonds', 'Hearts', 'Spades']

import enum
Suit = enum.Enum("Suit", SUITS)
class Card:
    def __init__(self, value, suit): self._v, self._s = value, Suit[suit]
    def get_suit(self): return self._s.name
    def get_value(self): return self._v
    def __repr__(self): return str(self._v) + dict(zip(SUITS, "♣♦♥♠"))[self._s.name]
    def compare(self, other_card): return (self._v > other_card._v) - (self._v < other_card._v)

class Pile:
    def __init__(self): self.slots, self.top, self.bottom = {}, 0, 0
    def get(self):
        c = self.slots.pop(self.top); self.top += 1
        return c
    def put(self, card_list):
        for c in card_list: self.slots[self.bottom] = c; self.bottom += 1
    def size(self): return self.bottom - self.top
    def deal(self, number): return [self.get() for _ in range(number)]
class Deck(Pile):
    def fill(self): self.put([Card(n % 13 + 1, SUITS[n // 13]) for n in range(52)])
    def shuffle(self):
        cs = self.deal(self.size())
        while cs: self.put([cs.pop(random.randrange(len(cs)))])

from dataclasses import dataclass, field
@dataclass
class Player:
    name: str
    deck: Deck = field(default_factory=Deck)
    def __str__(self): return self.name
    def take(self, card_list): self.deck.put(card_list)
    def play(self): return self.deck.get() if self.count() else None
    def count(self): return self.deck.size()

import itertools
class Game:
    def __init__(self, rounds=25): self.rounds = rounds
    @classmethod
    def events(cls, ps):
        while all(p.count() for p in ps):
            r = cls.fight(ps, 1, [])
            if r is None: return
            yield r
    @staticmethod
    def fight(ps, n, pot):
        if min(p.count() for p in ps) < n: return None
        xs, ys = ([p.play() for _ in range(n)] for p in ps)
        c = xs[-1].compare(ys[-1]); pot = ys + pot + xs
        if not c: return Game.fight(ps, 4, pot)
        ps[c < 0].take(pot)
        return f"{ps[0]} {xs[-1]} / {ps[1]} {ys[-1]}: {ps[c < 0]}"
    def start(self):
        deck = Deck(); deck.fill(); deck.shuffle()
        ps = [Player("Dick"), Player("Jane")]
        for p in ps: p.take(deck.deal(26))
        for e in itertools.islice(self.events(ps), self.rounds): print(e)
        return max(ps, key=lambda p: p.count())

if __name__ == "__main__":
    Game().start()

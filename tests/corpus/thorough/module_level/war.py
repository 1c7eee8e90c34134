import random
SUITS = ['Clubs', 'Diamonds', 'Hearts', 'Spades']

from collections import namedtuple
class Card(namedtuple("Card", "value suit")):
    def get_suit(self): return self.suit
    def get_value(self): return self.value
    def __str__(self): return f"{self.value} of {self.suit}"
    def compare(self, other_card): return self.value - other_card.value

class Deck:
    def __init__(self): self._c, self._owed = [], 0
    @property
    def cards(self):
        while self._owed:
            self._owed -= 1
            self._c += [Card(v, s) for s in SUITS for v in range(1, 14)]
        return self._c
    def fill(self): self._owed += 1
    def shuffle(self): self.cards.sort(key=lambda c: random.random())
    def deal(self, number):
        out = self.cards[:number]; del self.cards[:number]
        return out
    def get(self): return self.deal(1)[0]
    def put(self, card_list): self.cards.extend(card_list)
    def size(self): return len(self._c) + 52 * self._owed

class Player:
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

class Game:
    def start(self):
        deck = Deck(); deck.fill(); deck.shuffle()
        ps = [Player("Dick"), Player("Jane")]
        for p in ps: p.take(deck.deal(26))
        self.ps, self.n, self.pot = ps, 0, []
        state = self.begin
        while state: state = state()
        print(*[f"{p}: {p.count()}" for p in ps])
    def begin(self):
        self.n += 1; self.need = 1
        return self.lay if self.n <= 25 else None
    def lay(self):
        for _ in range(self.need):
            if not all(p.count() for p in self.ps): return None
            self.pot += [p.play() for p in self.ps]
        return self.judge
    def judge(self):
        a, b = self.pot[-2:]; print(a, "against", b)
        if a.get_value() == b.get_value():
            self.need = 4; return self.lay
        w = self.ps[a.get_value() < b.get_value()]
        w.take(self.pot); self.pot.clear(); print(w, "wins")
        return self.begin

if __name__ == "__main__":
    Game().start()

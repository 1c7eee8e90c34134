import random
SUITS = ['Clubs', 'Diamonds', 'Hearts', 'Spades']

class Card:
    _made = {}
    def __new__(cls, value, suit):
        if (value, suit) not in cls._made: cls._made[value, suit] = super().__new__(cls)
        return cls._made[value, suit]
    def __init__(self, value, suit): self.value, self.suit = value, suit
    def get_suit(self): return self.suit
    def get_value(self): return self.value
    def __str__(self): return f"{self.value} of {self.suit}"
    def compare(self, other_card): return self.value - other_card.value

class Deck:
    def __init__(self): self._p = ()
    def fill(self):
        self._p += tuple((v, s) for s in SUITS for v in range(1, 14))
        return self
    def shuffle(self):
        p = list(self._p); random.Random().shuffle(p); self._p = tuple(p)
        return self
    def deal(self, number): return [self.get() for _ in range(number)]
    def get(self):
        top, self._p = self._p[0], self._p[1:]
        return Card(*top)
    def put(self, card_list): self._p += tuple((c.get_value(), c.get_suit()) for c in card_list)
    def size(self): return len(self._p)

class Player:
    def __init__(self, name): self.name, self.draw, self.won = name, Deck(), []
    def __str__(self): return self.name
    def __len__(self): return self.count()
    def take(self, card_list): self.won += random.sample(card_list, len(card_list))
    def play(self):
        if not self.draw.size(): self.draw.put(self.won); self.won = []
        return self.draw.get()
    def count(self): return self.draw.size() + len(self.won)

class Game:
    def start(self):
        deck = Deck()
        deck.fill()
        deck.shuffle()
        dick, jane = Player("Dick"), Player("Jane")
        dick.take(deck.deal(26))
        jane.take(deck.deal(26))
        rounds = 0
        while rounds < 25 and dick.count() > 0 and jane.count() > 0:
            rounds += 1
            a, b = dick.play(), jane.play()
            pot = [a, b]; da, jb = [a], [b]
            print(f"Round {rounds}: {dick} plays {a}, {jane} plays {b}")
            wars = 0
            while a.compare(b) == 0:
                wars += 1
                print("War!")
                if dick.count() < 4 or jane.count() < 4:
                    dick.take(da); jane.take(jb); pot = []; print("No war, cards go back"); break
                xs = [dick.play() for _ in range(4)]
                ys = [jane.play() for _ in range(4)]
                pot += xs + ys; da += xs; jb += ys
                a, b = xs[-1], ys[-1]
                print(f"{dick} turns {a}, {jane} turns {b}")
            if not pot: continue
            winner = dick if a.compare(b) > 0 else jane
            winner.take(pot)
            print(winner, "takes", len(pot), "cards")
        print(f"{dick} has {dick.count()}, {jane} has {jane.count()}")

if __name__ == "__main__":
    Game().start()

import random
SUITS = ['Clubs', 'Diamonds', 'Hearts', 'Spades']

from dataclasses import dataclass
@dataclass(frozen=True, slots=True)
class Card:
    value: int
    suit: str
    def get_suit(self): return self.suit
    def get_value(self): return self.value
    def __str__(self): return f"{self.value} of {self.suit}"
    def compare(self, other_card): return self.value - other_card.value

from collections import deque
class Deck(deque):
    def fill(self): self.extend(Card(v, s) for s in SUITS for v in range(13, 0, -1))
    def shuffle(self):
        for i in range(len(self) - 1, 0, -1):
            j = random.randint(0, i); self[i], self[j] = self[j], self[i]
    def deal(self, number): return [self.popleft() for _ in range(number)]
    def get(self): return self.popleft()
    def put(self, card_list): self.extend(card_list)
    def size(self): return len(self)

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
            pot = [a, b]
            print(f"Round {rounds}: {dick} plays {a}, {jane} plays {b}")
            wars = 0
            while a.compare(b) == 0:
                wars += 1
                print("War!")
                if dick.count() == 0 or jane.count() == 0:
                    print(dick if dick.count() < jane.count() else jane, "has too few cards"); return
                n = min(4, dick.count(), jane.count())
                xs = [dick.play() for _ in range(n)]
                ys = [jane.play() for _ in range(n)]
                pot += xs + ys
                a, b = xs[-1], ys[-1]
                print(f"{dick} turns {a}, {jane} turns {b}")
            winner = dick if a.compare(b) > 0 else jane
            winner.take(pot)
            print(winner, "takes", len(pot), "cards")
        print(f"{dick} has {dick.count()}, {jane} has {jane.count()}")

if __name__ == "__main__":
    Game().start()

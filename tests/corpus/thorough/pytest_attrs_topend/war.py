import random
SUITS = ['Clubs', 'Diamonds', 'Hearts', 'Spades']

class Card:
    def __init__(self, value, suit):
        self.value = value
        self.suit = suit
    def get_suit(self): return self.suit
    def get_value(self): return self.value
    def __str__(self): return f"{self.value} of {self.suit}"
    def compare(self, other_card): return self.value - other_card.value

class Deck:
    def __init__(self): self.cards = []
    def fill(self): self.cards = [Card(v, s) for v in range(1, 14) for s in SUITS]
    def shuffle(self): self.cards = random.sample(self.cards, len(self.cards))
    def deal(self, number): return [self.get() for _ in range(min(number, self.size()))]
    def get(self): return self.cards.pop() if self.cards else None
    def put(self, card_list):
        for c in card_list: self.cards.insert(0, c)
    def size(self): return len(self.cards)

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
        for _ in range(7): deck.shuffle()
        dick, jane = Player("Dick"), Player("Jane")
        while deck.size():
            jane.take([deck.get()]); dick.take([deck.get()])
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
                if dick.count() < 4 or jane.count() < 4:
                    print(dick if dick.count() < jane.count() else jane, "has too few cards"); return
                xs = [dick.play() for _ in range(4)]
                ys = [jane.play() for _ in range(4)]
                pot += xs + ys
                a, b = xs[-1], ys[-1]
                print(f"{dick} turns {a}, {jane} turns {b}")
            winner = dick if a.compare(b) > 0 else jane
            random.shuffle(pot)
            for c in pot: winner.take([c])
            print(winner, "takes", len(pot), "cards")
        print(f"{dick} has {dick.count()}, {jane} has {jane.count()}")

if __name__ == "__main__":
    Game().start()

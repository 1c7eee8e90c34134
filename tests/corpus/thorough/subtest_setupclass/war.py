import random
SUITS = ['Clubs', 'Diamonds', 'Hearts', 'Spades']

class Card:
    __slots__ = ("__n",)
    def __init__(self, value, suit): self.__n = SUITS.index(suit) * 13 + value - 1
    def get_suit(self): return SUITS[self.__n // 13]
    def get_value(self): return self.__n % 13 + 1
    def __str__(self): return "one two three four five six seven eight nine ten eleven twelve thirteen".split()[self.__n % 13] + " of " + self.get_suit().lower()
    def __eq__(self, o): return self.get_value() == o.get_value()
    def __lt__(self, o): return self.get_value() < o.get_value()
    def compare(self, other_card): return 0 if self == other_card else -1 if self < other_card else 1

class Deck:
    def __init__(self): self.cards = []
    def fill(self): self.cards = [Card(v, s) for v in range(1, 14) for s in SUITS]
    def shuffle(self): self.cards = random.sample(self.cards, len(self.cards))
    def deal(self, number): return [self.get() for _ in range(min(number, self.size()))]
    def get(self): return self.cards.pop() if self.cards else None
    def put(self, card_list):
        for c in card_list: self.cards.insert(0, c)
    def size(self): return len(self.cards)

class Player(Deck):
    def __init__(self, name):
        super().__init__(); self.name = name
    def __str__(self): return self.name
    def take(self, card_list): self.put(card_list)
    def play(self): return self.get()
    def count(self): return self.size()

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
                xs = [dick.play() for _ in range(min(4, dick.count()))]
                ys = [jane.play() for _ in range(min(4, jane.count()))]
                pot += xs + ys
                a, b = xs[-1], ys[-1]
                print(f"{dick} turns {a}, {jane} turns {b}")
            winner = dick if a.compare(b) > 0 else jane
            winner.take(pot)
            print(winner, "takes", len(pot), "cards")
        print(f"{dick} has {dick.count()}, {jane} has {jane.count()}")

if __name__ == "__main__":
    Game().start()

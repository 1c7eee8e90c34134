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
    def __init__(self):
        self.cards = []
    def fill(self):
        for suit in SUITS:
            for value in range(1, 14):
                self.cards.append(Card(value, suit))
    def shuffle(self):
        random.shuffle(self.cards)
    def deal(self, number):
        dealt = self.cards[:number]
        self.cards = self.cards[number:]
        return dealt
    def get(self):
        return self.cards.pop(0)
    def put(self, card_list):
        self.cards.extend(card_list)
    def size(self):
        return len(self.cards)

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
    def __init__(self):
        self.ps = [Player("Dick"), Player("Jane")]
        self.deck = Deck(); self.deck.fill(); self.deck.shuffle()
    def start(self):
        d, j = self.ps
        for _ in range(2):
            for p in self.ps: p.take(self.deck.deal(13))
        try:
            for r in range(25):
                xs, ys = [d.play()], [j.play()]
                while xs[-1].compare(ys[-1]) == 0:
                    for _ in range(4): xs.append(d.play()); ys.append(j.play())
                w = d if xs[-1].compare(ys[-1]) > 0 else j
                w.take(xs); w.take(ys); print(d, xs[-1], j, ys[-1], "->", w)
        except IndexError: print("Somebody ran out")

if __name__ == "__main__":
    Game().start()

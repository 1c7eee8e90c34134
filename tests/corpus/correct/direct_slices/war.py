import random

FACES = ["", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


class Card:
    def __init__(self, value, suit):
        self.value, self.suit = value, suit

    def get_suit(self):
        return self.suit

    def get_value(self):
        return self.value

    def __str__(self):
        return FACES[self.value] + "-" + self.suit

    def compare(self, other_card):
        return self.value - other_card.get_value()


class Deck:
    def __init__(self):
        self.cards = []

    def fill(self):
        for suit in ["Clubs", "Diamonds", "Hearts", "Spades"]:
            self.cards = self.cards + [Card(v, suit) for v in range(1, 14)]

    def shuffle(self):
        self.cards = random.sample(self.cards, len(self.cards))

    def deal(self, number):
        front = self.cards[:number]
        self.cards = self.cards[number:]
        return front

    def get(self):
        card = self.cards[0]
        self.cards = self.cards[1:]
        return card

    def put(self, card_list):
        self.cards = self.cards + list(card_list)

    def size(self):
        return len(self.cards)


class Player:
    def __init__(self, name):
        self.name = name
        self.pile = Deck()

    def __str__(self):
        return self.name

    def take(self, card_list):
        self.pile.put(card_list)

    def play(self):
        return self.pile.get()

    def count(self):
        return self.pile.size()


def show(cards):
    return " ".join(str(c) for c in cards)


class Game:
    def setup(self):
        deck = Deck()
        deck.fill()
        deck.shuffle()
        self.one = Player("Player 1")
        self.two = Player("Player 2")
        self.one.pile.cards = deck.cards[:26]
        self.two.pile.cards = deck.cards[26:]

    def turn(self):
        one, two = self.one, self.two
        table = []
        n = 1
        while one.count() >= n and two.count() >= n:
            up1 = one.pile.cards[:n]
            up2 = two.pile.cards[:n]
            one.pile.cards = one.pile.cards[n:]
            two.pile.cards = two.pile.cards[n:]
            table = table + up1 + up2
            print(f"{one}: {show(up1)}")
            print(f"{two}: {show(up2)}")
            diff = up1[-1].compare(up2[-1])
            if diff != 0:
                best = one if diff > 0 else two
                best.pile.cards = best.pile.cards + table
                print(f"{best} collects {show(table)}")
                return True
            print("War (aces are low, last card counts)")
            n = 4
        print("Too few cards to continue")
        return False

    def start(self):
        self.setup()
        for t in range(20):
            print(f"=== Turn {t + 1}, {19 - t} more at most ===")
            if not self.turn():
                break
        print("Final hands")
        for p in (self.one, self.two):
            print(f"{p} ({p.count()} cards): {show(p.pile.cards)}")
        if self.one.count() > self.two.count():
            print("1st place: Player 1, 2nd place: Player 2")
        elif self.one.count() < self.two.count():
            print("1st place: Player 2, 2nd place: Player 1")
        else:
            print("Shared 1st place")


if __name__ == "__main__":
    Game().start()

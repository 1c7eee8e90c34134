import random

MAX_ROUNDS = 30


class Card:
    """One playing card."""

    def __init__(self, value, suit):
        assert 1 <= value <= 13
        self.number = value
        self.suit = suit

    def get_suit(self):
        return self.suit

    def get_value(self):
        return self.number

    def __str__(self):
        return f"{self.number} of {self.suit}"

    def compare(self, other_card):
        return (self.number > other_card.number) - (self.number < other_card.number)


class Deck:
    """A pile of cards; index 0 is the top."""

    def __init__(self):
        self.pile = []

    def fill(self):
        for suit in ('Clubs', 'Diamonds', 'Hearts', 'Spades'):
            self.put([Card(n, suit) for n in range(1, 14)])

    def shuffle(self):
        random.shuffle(self.pile)

    def deal(self, number):
        given, self.pile = self.pile[:number], self.pile[number:]
        return given

    def get(self):
        return self.pile.pop(0) if self.pile else None

    def put(self, card_list):
        self.pile.extend(card_list)

    def size(self):
        return len(self.pile)


class Player:
    def __init__(self, name):
        self.name = name
        self.cards = Deck()

    def __str__(self):
        return self.name

    def take(self, card_list):
        self.cards.put(card_list)

    def play(self):
        return self.cards.get()

    def count(self):
        return self.cards.size()


class Game:
    def scoreboard(self):
        h, a = self.home.count(), self.away.count()
        board = f"[ {self.home} {h} : {a} {self.away} ]"
        if h == a:
            return board + " all square"
        if h > a:
            return board + f" {self.home} is winning"
        return board + f" {self.away} is winning"

    def skirmish(self):
        x, y = self.home.play(), self.away.play()
        stakes = [x, y]
        while x.compare(y) == 0:
            print(f"{self.home}'s {x} can't beat {self.away}'s {y}. Equal, so war!")
            if self.home.count() < 4 or self.away.count() < 4:
                print("But the cards have run short, and the referee ends the match.")
                return False
            for _ in range(4):
                x, y = self.home.play(), self.away.play()
                stakes += [x, y]
        if x.compare(y) > 0:
            victor, high, other, low = self.home, x, self.away, y
        else:
            victor, high, other, low = self.away, y, self.home, x
        if high.get_value() - low.get_value() > 4:
            print(f"{other}'s {low} is no match for {victor}'s {high}.")
        else:
            print(f"{other} almost wins with the {low}, but {victor} has the {high}.")
        random.shuffle(stakes)
        victor.take(stakes)
        print(self.scoreboard())
        return True

    def start(self):
        self.home, self.away = Player("Tom"), Player("Jerry")
        deck = Deck()
        deck.fill()
        deck.shuffle()
        self.home.take(deck.deal(26))
        self.away.take(deck.deal(26))
        played = 0
        going = True
        while going and played < MAX_ROUNDS:
            played += 1
            print(f"* Round {played} *")
            going = self.skirmish() and 0 < self.home.count() < 52
        print(f"Full time after {played} rounds: Tom {self.home.count()}, Jerry {self.away.count()}")
        if self.home.count() > self.away.count():
            print("Jerry is defeated. The champion is Tom!")
        elif self.home.count() < self.away.count():
            print("Tom is defeated. The champion is Jerry!")
        else:
            print("No champion today.")


if __name__ == "__main__":
    Game().start()

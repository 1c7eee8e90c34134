"""War with little pictures of the cards."""
import random

PIPS = {"Clubs": "\u2663", "Diamonds": "\u2666", "Hearts": "\u2665", "Spades": "\u2660"}


class EmptyDeckError(Exception):
    pass


class Card:
    def __init__(self, value, suit):
        self.value = value
        self.suit = suit

    def get_suit(self):
        return self.suit

    def get_value(self):
        return self.value

    def __str__(self):
        return f"{self.value} of {self.suit}"

    def compare(self, other_card):
        return self.value - other_card.value

    def face(self):
        return f"| {self.value:>2}{PIPS[self.suit]} |"


class Deck:
    def __init__(self):
        self.cards = []

    def fill(self):
        for suit in PIPS:
            self.put([Card(value, suit) for value in range(1, 14)])

    def shuffle(self):
        random.shuffle(self.cards)

    def deal(self, number):
        return [self.get() for _ in range(number)]

    def get(self):
        if not self.cards:
            raise EmptyDeckError("no cards left")
        return self.cards.pop(0)

    def put(self, card_list):
        self.cards.extend(card_list)

    def size(self):
        return len(self.cards)


class Player:
    def __init__(self, name):
        self.name = name
        self.deck = Deck()

    def __str__(self):
        return self.name

    def take(self, card_list):
        self.deck.put(card_list)

    def play(self):
        return self.deck.get()

    def count(self):
        return self.deck.size()


def draw(left, right):
    print("  Dick      Jane")
    print("+-----+   +-----+")
    print(left.face() + "   " + right.face())
    print("+-----+   +-----+")


def bar(player):
    return f"{player} {'#' * player.count()} {player.count()}"


class Game:
    def __init__(self):
        self.dick = Player("Dick")
        self.jane = Player("Jane")

    def judge(self, left, right):
        if left.compare(right) > 0:
            return self.dick
        if left.compare(right) < 0:
            return self.jane
        return None

    def turn_up(self, table):
        left = self.dick.play()
        right = self.jane.play()
        table.put([left, right])
        return left, right

    def run_round(self):
        table = Deck()
        left, right = self.turn_up(table)
        draw(left, right)
        while self.judge(left, right) is None:
            print("!!!!!! WAR !!!!!!")
            for _ in range(4):
                left, right = self.turn_up(table)
            draw(left, right)
        winner = self.judge(left, right)
        winner.take(table.deal(table.size()))
        print(f"{winner} wins!")

    def start(self):
        deck = Deck()
        deck.fill()
        deck.shuffle()
        self.dick.take(deck.deal(26))
        self.jane.take(deck.deal(26))
        try:
            for number in range(1, 26):
                print(f" {number} ".center(17, "~"))
                self.run_round()
                print(bar(self.dick))
                print(bar(self.jane))
                if 52 in (self.dick.count(), self.jane.count()):
                    break
        except EmptyDeckError:
            print("Somebody ran out of cards in the middle of the war.")
        print("=" * 17)
        if self.dick.count() == self.jane.count():
            print("The match is a draw")
        else:
            print("Match goes to", max([self.dick, self.jane], key=Player.count))


if __name__ == "__main__":
    Game().start()

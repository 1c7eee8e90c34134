import random

ROW = "{:>5} | {:>9} | {:>9} | {:>9} | {:>9} | {}"


class Card:
    def __init__(self, value, suit):
        self._value = value
        self._suit = suit

    def get_suit(self):
        return self._suit

    def get_value(self):
        return self._value

    def __str__(self):
        return f"{self._value}{self._suit[0]}"

    def compare(self, other_card):
        return self.get_value() - other_card.get_value()


class Deck:
    def __init__(self):
        self._cards = []

    def fill(self):
        self._cards = [Card(v, s) for s in ['Clubs', 'Diamonds', 'Hearts', 'Spades']
                       for v in range(1, 14)]

    def shuffle(self):
        random.shuffle(self._cards)

    def deal(self, number):
        top = self._cards[:number]
        del self._cards[:number]
        return top

    def get(self):
        return self._cards.pop(0)

    def put(self, card_list):
        self._cards.extend(card_list)

    def size(self):
        return len(self._cards)


class Player:
    def __init__(self, name):
        self._name = name
        self._deck = Deck()

    def __str__(self):
        return self._name

    def take(self, card_list):
        self._deck.put(card_list)

    def play(self):
        return self._deck.get()

    def count(self):
        return self._deck.size()


class Game:
    def __init__(self):
        self.dick = Player("Dick")
        self.jane = Player("Jane")

    def who_wins(self, left, right):
        if left.compare(right) > 0:
            return self.dick
        if left.compare(right) < 0:
            return self.jane
        return None

    def do_round(self, label):
        pot = []
        how_many = 1
        winner = None
        while winner is None:
            d_had, j_had = self.dick.count(), self.jane.count()
            if d_had < how_many or j_had < how_many:
                print("(not enough cards to go on)")
                return False
            for _ in range(how_many):
                left = self.dick.play()
                right = self.jane.play()
                pot += [left, right]
            winner = self.who_wins(left, right)
            result = "tie" if winner is None else str(winner)
            print(ROW.format(label, d_had, j_had, left.get_value(), right.get_value(), result))
            label = "war"
            how_many = 4
        winner.take(pot)
        return True

    def start(self):
        deck = Deck()
        deck.fill()
        deck.shuffle()
        for _ in range(26):
            self.dick.take(deck.deal(1))
            self.jane.take(deck.deal(1))
        print(ROW.format("Round", "Dick had", "Jane had", "Dick card", "Jane card", "Winner"))
        print("-" * 62)
        for number in range(1, 26):
            if not self.do_round(number):
                break
        print("-" * 62)
        print(f"Final cards (Dick-Jane): {self.dick.count()}-{self.jane.count()}")
        if self.dick.count() == self.jane.count():
            print("Overall winner: none")
        else:
            print("Overall winner:", max(self.dick, self.jane, key=Player.count))


if __name__ == "__main__":
    game = Game()
    game.start()

"""War. I look down both decks for the first place where they differ
(position 0, then 4, then 8 ...) and then move that many cards."""
import random


class Card:
    def __init__(self, value, suit):
        self.pair = (value, suit)

    def get_suit(self):
        return self.pair[1]

    def get_value(self):
        return self.pair[0]

    def __str__(self):
        return "(%d, %s)" % self.pair

    def compare(self, other_card):
        return self.pair[0] - other_card.pair[0]


class Deck:
    def __init__(self):
        self.contents = []

    def fill(self):
        suits = ["Hearts", "Clubs", "Spades", "Diamonds"]
        self.contents = [Card(n, suit) for suit in suits for n in range(1, 14)]

    def shuffle(self):
        random.shuffle(self.contents)

    def deal(self, number):
        top, self.contents = self.contents[:number], self.contents[number:]
        return top

    def get(self):
        return self.contents.pop(0)

    def put(self, card_list):
        self.contents = self.contents + card_list

    def size(self):
        return len(self.contents)


class Player:
    def __init__(self, name):
        self.name = name
        self.stack = Deck()

    def __str__(self):
        return self.name

    def take(self, card_list):
        self.stack.put(card_list)

    def play(self):
        return self.stack.get()

    def count(self):
        return self.stack.size()


class Game:
    def deciding_position(self, left, right):
        for position in range(0, min(len(left), len(right)), 4):
            if left[position].compare(right[position]) != 0:
                return position
        return None

    def next_round(self):
        """Returns the lines to print, or None if a war can't be finished."""
        left = self.dick.stack.contents
        right = self.jane.stack.contents
        at = self.deciding_position(left, right)
        if at is None:
            return None
        lines = []
        for i in range(0, at, 4):
            lines.append(f"Dick's {left[i]} ties Jane's {right[i]} - war")
        spoils = left[:at + 1] + right[:at + 1]
        self.dick.stack.contents = left[at + 1:]
        self.jane.stack.contents = right[at + 1:]
        if left[at].compare(right[at]) > 0:
            self.dick.stack.contents += spoils
            lines.append(f"Dick's {left[at]} beats Jane's {right[at]}")
        else:
            self.jane.stack.contents += spoils
            lines.append(f"Jane's {right[at]} beats Dick's {left[at]}")
        return lines

    def standing(self):
        return f"Dick={self.dick.count()} Jane={self.jane.count()}"

    def outcome(self):
        gap = self.dick.count() - self.jane.count()
        if gap == 0:
            return "The game is tied."
        return f"{self.dick if gap > 0 else self.jane} wins the game by {abs(gap)} cards."

    def start(self):
        self.dick = Player("Dick")
        self.jane = Player("Jane")
        pack = Deck()
        pack.fill()
        pack.shuffle()
        self.dick.take(pack.deal(26))
        self.jane.take(pack.deal(26))
        for n in range(1, 25 + 1):
            lines = self.next_round()
            if lines is None:
                print("Someone does not have enough cards to carry on.")
                break
            for line in lines:
                print(f"R{n}: {line}")
            if n % 5 == 0:
                print("      card check:", self.standing())
        print("Final:", self.standing())
        print(self.outcome())


if __name__ == "__main__":
    Game().start()

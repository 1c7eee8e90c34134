"""War written like a play: the players say what they are doing."""
import random


class Card:
    def __init__(self, value, suit):
        self.info = {"value": value, "suit": suit}

    def get_suit(self):
        return self.info["suit"]

    def get_value(self):
        return self.info["value"]

    def __str__(self):
        return "{value} of {suit}".format(**self.info)

    def __repr__(self):
        return str(self)

    def compare(self, other_card):
        return self.get_value() - other_card.get_value()


class Deck:
    def __init__(self):
        self.cards = []

    def __len__(self):
        return len(self.cards)

    def fill(self):
        for value in range(1, 14):
            for suit in ["Clubs", "Diamonds", "Hearts", "Spades"]:
                self.cards.append(Card(value, suit))

    def shuffle(self):
        random.shuffle(self.cards)

    def deal(self, number):
        given = self.cards[:number]
        self.cards[:number] = []
        return given

    def get(self):
        return self.cards.pop(0)

    def put(self, card_list):
        self.cards.extend(card_list)

    def size(self):
        return len(self)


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


def say(player, words):
    print(f'{str(player).upper()}: "{words}"')


class Game:
    def __init__(self, names=("Dick", "Jane"), scenes=26):
        self.names = names
        self.scenes = scenes

    def best(self, down):
        """The player whose last card is higher, or None."""
        a, b = self.cast
        order = down[a][-1].compare(down[b][-1])
        if order == 0:
            return None
        return a if order > 0 else b

    def too_poor(self, needed):
        return [p for p in self.cast if p.count() < needed]

    def scene(self):
        down = {p: [p.play()] for p in self.cast}
        for p in self.cast:
            say(p, f"I have the {down[p][0]}.")
        while self.best(down) is None:
            print('BOTH: "War!"')
            if self.too_poor(4):
                for p in self.too_poor(4):
                    say(p, "I don't have four cards. I give up.")
                return False
            for p in self.cast:
                four = [p.play() for i in range(4)]
                down[p] += four
                say(p, f"{four[0]}, {four[1]}, {four[2]}, and... {four[3]}!")
        winner = self.best(down)
        for p in self.cast:
            winner.take(down[p])
        say(winner, f"Mine! That makes {winner.count()} cards for me.")
        return True

    def start(self):
        self.cast = [Player(name) for name in self.names]
        deck = Deck()
        deck.fill()
        deck.shuffle()
        for i in range(52):
            self.cast[i % 2].take(deck.deal(1))
        for number in range(self.scenes):
            print(f"\n(Scene {number + 1})")
            if not self.scene() or self.too_poor(1):
                break
        print("\n(Curtain)")
        low, high = sorted(self.cast, key=lambda p: p.count())
        if low.count() == high.count():
            print('BOTH: "We tied!"')
        else:
            say(low, f"I only have {low.count()} cards, so I lose.")
            say(high, f"I have {high.count()} cards. I win the game!")


if __name__ == "__main__":
    Game().start()

import random


class Card:

    def __init__(self, value, suit):
        self.face = (value, suit)

    def get_suit(self):
        return self.face[1]

    def get_value(self):
        return self.face[0]

    def __str__(self):
        return "Value: " + str(self.face[0]) + ", Suit: " + self.face[1]

    def __eq__(self, other):
        return isinstance(other, Card) and self.face == other.face

    def __hash__(self):
        return hash(self.face)

    def compare(self, other_card):
        return 10 * (self.face[0] - other_card.face[0])


class Deck:

    def __init__(self):
        self.stack = []

    def fill(self):
        for suit in ["Spades", "Clubs", "Hearts", "Diamonds"]:
            for value in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]:
                self.stack.insert(0, Card(value, suit))

    def shuffle(self):
        mixed = []
        for card in self.stack:
            mixed.insert(random.randint(0, len(mixed)), card)
        self.stack = mixed

    def deal(self, number):
        # deals from the bottom, which is fair once the deck is shuffled
        cut = max(len(self.stack) - number, 0)
        bottom = self.stack[cut:]
        self.stack = self.stack[:cut]
        return bottom

    def get(self):
        return self.stack.pop(0)

    def put(self, card_list):
        for card in card_list[::-1]:
            self.stack.append(card)

    def size(self):
        return len(self.stack)


class Player:

    def __init__(self, name):
        self.name = name
        self.my_cards = Deck()

    def __str__(self):
        return self.name

    def take(self, card_list):
        self.my_cards.put(card_list)

    def play(self):
        return self.my_cards.get()

    def count(self):
        return self.my_cards.size()


class Game:

    def __init__(self, name1, name2):
        self.players = [Player(name1), Player(name2)]

    def smallest_hand(self):
        return min(player.count() for player in self.players)

    def turn_over(self):
        return [player.play() for player in self.players]

    def start(self):
        deck = Deck()
        deck.fill()
        deck.shuffle()
        for i in range(52):
            self.players[i % 2].take(deck.deal(1))
        print(self.players[0], "plays against", self.players[1])
        done = 0
        while done != 20 and self.smallest_hand() != 0:
            pairs = [self.turn_over()]
            while pairs[-1][0].compare(pairs[-1][1]) == 0:
                if self.smallest_hand() == 0:
                    print("A tie, and somebody has nothing left to play. The end.")
                    return
                # when one player is short, both lay down fewer cards
                for i in range(min(4, self.smallest_hand())):
                    pairs.append(self.turn_over())
            seat = 0 if pairs[-1][0].compare(pairs[-1][1]) > 0 else 1
            for pair in reversed(pairs):
                print("   ", pair[0], " | ", pair[1])
                self.players[seat].take([pair[seat]])
                self.players[seat].take([pair[1 - seat]])
            done += 1
            print(self.players[seat], "beats", self.players[1 - seat], "in round", done)
        for player in self.players:
            print(player, "finishes with", player.count())


if __name__ == "__main__":
    Game("Dick", "Jane").start()

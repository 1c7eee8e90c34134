"""War, with a draw pile and a pile of winnings like at a real table."""
from enum import Enum
from random import randrange, shuffle as mix


class Suit(Enum):
    CLUBS = 'Clubs'
    DIAMONDS = 'Diamonds'
    HEARTS = 'Hearts'
    SPADES = 'Spades'


class Card:
    def __init__(self, value, suit):
        self._pips = value
        self._suit = Suit(suit)

    @property
    def pips(self):
        return self._pips

    def get_suit(self):
        return self._suit.value

    def get_value(self):
        return self.pips

    def __repr__(self):
        return f'Card({self.pips}, {self.get_suit()!r})'

    __str__ = __repr__

    def compare(self, other_card):
        return self.pips - other_card.pips


class Deck:
    def __init__(self):
        self.draw = []   # the top card is last
        self.under = []  # turned over when the draw pile is used up

    def _gather(self):
        self.draw = self.under[::-1] + self.draw
        self.under = []

    def fill(self):
        self.put([Card(n, suit.value) for suit in Suit for n in range(1, 14)])

    def shuffle(self):
        self._gather()
        mix(self.draw)

    def deal(self, number):
        """Pick cards from anywhere in the deck."""
        self._gather()
        return [self.draw.pop(randrange(len(self.draw))) for _ in range(number)]

    def get(self):
        if not self.draw:
            self._gather()
        return self.draw.pop()

    def put(self, card_list):
        batch = list(card_list)
        mix(batch)
        self.under.extend(batch)

    def size(self):
        return len(self.draw) + len(self.under)


class Player:
    def __init__(self, name):
        self.name = name
        self.piles = Deck()

    def __str__(self):
        return self.name

    def take(self, card_list):
        self.piles.put(card_list)

    def play(self):
        return self.piles.get()

    def count(self):
        return self.piles.size()


class Game:
    def __init__(self, first='Dick', second='Jane', rounds=24):
        self.names = (first, second)
        self.rounds = rounds

    @staticmethod
    def leaders(laid):
        best = max(cards[-1].get_value() for cards in laid.values())
        return [player for player, cards in laid.items() if cards[-1].get_value() == best]

    def start(self):
        deck = Deck()
        deck.fill()
        deck.shuffle()
        players = [Player(name) for name in self.names]
        for player in players:
            player.take(deck.deal(26))
        for _ in range(self.rounds):
            laid = {player: [player.play()] for player in players}
            while len(ahead := self.leaders(laid)) > 1:
                ahead = [player for player in players if player.count() >= 4]
                if len(ahead) < 2:
                    break
                for player in players:
                    laid[player] += [player.play() for _ in range(4)]
            for player in players:
                print(player, 'laid', laid[player])
            if not ahead:
                print('Neither can fight the war.')
                return None
            ahead[0].take(sum(laid.values(), []))
            print(ahead[0], 'takes them.')
            if not all(player.count() for player in players):
                break
        standings = {str(player): player.count() for player in players}
        print('Standings:', standings)
        return standings


if __name__ == '__main__':
    Game().start()

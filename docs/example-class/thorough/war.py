"""War, played by the computer against itself."""
import random

SUITS = ['Clubs', 'Diamonds', 'Hearts', 'Spades']
MAX_ROUNDS = 25


class Card:
    def __init__(self, value, suit):
        if value < 1 or value > 13 or suit not in SUITS:
            raise ValueError('There is no such card')
        self.value = value
        self.suit = suit

    def get_suit(self):
        return self.suit

    def get_value(self):
        return self.value

    def __str__(self):
        return str(self.value) + ' of ' + self.suit

    def compare(self, other_card):
        return self.value - other_card.value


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
        if number > len(self.cards):
            raise ValueError('Not enough cards')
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
        self.deck = Deck()

    def __str__(self):
        return self.name

    def take(self, card_list):
        self.deck.put(card_list)

    def play(self):
        return self.deck.get()

    def count(self):
        return self.deck.size()


class Game:
    def start(self):
        deck = Deck()
        deck.fill()
        deck.shuffle()
        dick = Player('Dick')
        jane = Player('Jane')
        dick.take(deck.deal(26))
        jane.take(deck.deal(26))
        rounds = 0
        while rounds < MAX_ROUNDS and dick.count() > 0 and jane.count() > 0:
            rounds += 1
            his = [dick.play()]
            hers = [jane.play()]
            print('Dick plays the', his[-1], 'and Jane plays the', hers[-1])
            while his[-1].compare(hers[-1]) == 0:
                if dick.count() < 4 or jane.count() < 4:
                    print('Not enough cards for a war.', self.result(dick, jane))
                    return
                for i in range(4):
                    his.append(dick.play())
                    hers.append(jane.play())
                print('War!', his[-1], 'against', hers[-1])
            if his[-1].compare(hers[-1]) > 0:
                dick.take(his + hers)
                print('Dick takes the cards')
            else:
                jane.take(hers + his)
                print('Jane takes the cards')
        print(self.result(dick, jane))

    def result(self, one, two):
        if one.count() == two.count():
            return 'It is a draw.'
        if one.count() > two.count():
            return str(one) + ' wins.'
        return str(two) + ' wins.'


if __name__ == '__main__':
    Game().start()

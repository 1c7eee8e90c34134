import random
import sys

# cards are like (3, 'Heart') in the assignment
all_suits = ['Heart', 'Spade', 'Club', 'Diamond']


class Card:
    def __init__(self, value, suit):
        self.number = value
        self.shape = suit

    def get_suit(self):
        return self.shape

    def get_value(self):
        return self.number

    def __str__(self):
        return '(' + str(self.number) + ', ' + self.shape + ')'

    def compare(self, other_card):
        answer = 0
        if self.get_value() > other_card.get_value():
            answer = 1
        if self.get_value() < other_card.get_value():
            answer = -1
        return answer


class Deck:
    def __init__(self):
        self.deck = []

    def fill(self):
        for i in range(4):
            for j in range(1, 14):
                self.deck = self.deck + [Card(j, all_suits[i])]

    def shuffle(self):
        random.shuffle(self.deck)

    def deal(self, number):
        if number > len(self.deck):
            return 'not enough cards'
        given = []
        while number > 0:
            given.append(self.get())
            number = number - 1
        return given

    def get(self):
        if len(self.deck) == 0:
            return False
        return self.deck.pop(0)

    def put(self, card_list):
        self.deck = self.deck + list(card_list)

    def size(self):
        total = 0
        for card in self.deck:
            total = total + 1
        return total


class Player:
    def __init__(self, name):
        self.name = name
        self.cards = Deck()

    def __str__(self):
        return self.name

    def take(self, card_list):
        for card in card_list:
            self.cards.put([card])

    def play(self):
        card = self.cards.get()
        return card

    def count(self):
        return self.cards.size()


class Game:
    def lay_down(self, how_many):
        if Dick.count() < how_many or Jane.count() < how_many:
            print('Dick has', Dick.count(), 'cards and Jane has', Jane.count())
            print('That is not enough to keep playing. Goodbye!')
            sys.exit()
        for i in range(how_many):
            self.dick_pile.insert(0, Dick.play())
        for i in range(how_many):
            self.jane_pile.insert(0, Jane.play())
        print('Dick plays', self.dick_pile[0])
        print('Jane plays', self.jane_pile[0])
        return self.dick_pile[0].compare(self.jane_pile[0])

    def start(self):
        global Dick, Jane
        Dick = Player('Dick')
        Jane = Player('Jane')
        new_deck = Deck()
        new_deck.fill()
        new_deck.shuffle()
        Dick.take(new_deck.deal(26))
        Jane.take(new_deck.deal(26))
        counter = 0
        while counter <= 25:
            self.dick_pile = []
            self.jane_pile = []
            result = self.lay_down(1)
            while result == 0:
                print('War!')
                result = self.lay_down(4)
            if result == 1:
                Dick.take(self.dick_pile + self.jane_pile)
            if result == -1:
                Jane.take(self.dick_pile + self.jane_pile)
            counter = counter + 1
        print('Stopping now. Dick has', Dick.count(), 'and Jane has', Jane.count())


if __name__ == '__main__':
    Game().start()

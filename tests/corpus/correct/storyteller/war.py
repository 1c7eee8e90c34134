# War
# Dick and Jane play cards and the computer tells the story.
import random

SUITS = ['Clubs', 'Diamonds', 'Hearts', 'Spades']


class Card:
    def __init__(self, value, suit):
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
        dealt = []
        for i in range(number):
            dealt.append(self.get())
        return dealt

    def get(self):
        return self.cards.pop(0)

    def put(self, card_list):
        for card in card_list:
            self.cards.append(card)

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
        self.dick = Player('Dick')
        self.jane = Player('Jane')
        self.dick.take(deck.deal(26))
        self.jane.take(deck.deal(26))
        print('Once upon a time Dick and Jane sat down with 26 cards each.')
        rounds = 0
        while rounds < 25 and self.both_have(1):
            rounds = rounds + 1
            print()
            print('Round', rounds, 'begins.')
            if not self.play_round():
                break
        print()
        print(self.ending())

    def both_have(self, number):
        return self.dick.count() >= number and self.jane.count() >= number

    def play_round(self):
        """Returns False if the game can't go on."""
        his = self.dick.play()
        hers = self.jane.play()
        table = [his, hers]
        print(f'Dick turns over the {his}, and Jane answers with the {hers}.')
        while his.compare(hers) == 0:
            print('They are equal, so this means war!')
            if not self.both_have(4):
                print('But there are not enough cards left to fight it.')
                return False
            for i in range(4):
                his = self.dick.play()
                hers = self.jane.play()
                table.append(his)
                table.append(hers)
            print(f'After three hidden cards Dick shows the {his}, and Jane shows the {hers}.')
        if his.compare(hers) > 0:
            winner = self.dick
        else:
            winner = self.jane
        winner.take(table)
        print(f'{winner} happily scoops up all {len(table)} cards.')
        print(f'That leaves Dick with {self.dick.count()} and Jane with {self.jane.count()}.')
        return True

    def ending(self):
        if self.dick.count() > self.jane.count():
            return 'And so Dick won the game. The end.'
        elif self.jane.count() > self.dick.count():
            return 'And so Jane won the game. The end.'
        else:
            return 'And so the game was a draw. The end.'


if __name__ == '__main__':
    Game().start()

# The END of the list is the top of the deck, so the bottom is index 0.
import random


class Card:
    def __init__(self, value, suit):
        self.number = value
        self.suit = suit

    def get_suit(self):
        return self.suit

    def get_value(self):
        return self.number

    def __str__(self):
        return '[' + self.suit + ' ' + str(self.number) + ']'

    def compare(self, other_card):
        if self.number > other_card.number:
            return 1
        elif self.number < other_card.number:
            return -1
        return 0


class Deck:
    def __init__(self):
        self.items = []

    def fill(self):
        for suit in ('Clubs', 'Diamonds', 'Hearts', 'Spades'):
            for number in range(13, 0, -1):
                self.items.append(Card(number, suit))

    def shuffle(self):
        random.shuffle(self.items)

    def deal(self, number):
        hand = []
        for _ in range(number):
            hand.append(self.items.pop())
        return hand

    def get(self):
        return self.items.pop()

    def put(self, card_list):
        for card in card_list:
            self.items.insert(0, card)

    def size(self):
        return len(self.items)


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
    def __init__(self):
        self.one = Player('Dick')
        self.two = Player('Jane')
        self.table = []
        self.stuck = False

    def give_table_to(self, player):
        while self.table:
            player.cards.items.insert(0, self.table.pop())

    def put_down(self, player, how_many):
        for _ in range(how_many):
            self.table.append(player.play())
        return self.table[-1]

    def hand(self):
        how_many = 1
        while self.one.count() >= how_many and self.two.count() >= how_many:
            card1 = self.put_down(self.one, how_many)
            card2 = self.put_down(self.two, how_many)
            print('  ', self.one, card1, 'x', card2, self.two)
            if card1.compare(card2) == 0:
                print('   Tied! Four more each.')
                how_many = 4
                continue
            if card1.compare(card2) > 0:
                winner, loser = self.one, self.two
            else:
                winner, loser = self.two, self.one
            gain = len(self.table) // 2
            self.give_table_to(winner)
            print(f'   {winner} +{gain} (now {winner.count()}), {loser} -{gain} (now {loser.count()})')
            return
        print('   Out of cards!')
        self.stuck = True

    def start(self):
        deck = Deck()
        deck.fill()
        deck.shuffle()
        self.one.cards.items = deck.deal(26)
        self.two.cards.items = deck.deal(26)
        hands = 0
        while hands < 24 and not self.stuck:
            hands += 1
            print('Hand', hands)
            self.hand()
        ranking = sorted([self.one, self.two], key=Player.count, reverse=True)
        if self.one.count() == self.two.count():
            print('Dead heat:', self.one.count(), 'cards apiece')
        else:
            print('1st place:', ranking[0], 'with', ranking[0].count(), 'cards')
            print('2nd place:', ranking[1], 'with', ranking[1].count(), 'cards')


if __name__ == '__main__':
    Game().start()

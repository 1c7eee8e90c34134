'''War. Nothing is printed until the game is over, so I can test the log.'''
import random


class Card:
    SUITS = ('Clubs', 'Diamonds', 'Hearts', 'Spades')

    def __init__(self, value, suit):
        assert 1 <= value <= 13 and suit in Card.SUITS
        self.__value = value
        self.__suit = suit

    def get_suit(self):
        return self.__suit

    def get_value(self):
        return self.__value

    def __str__(self):
        return str(self.__value) + self.__suit[0]

    def compare(self, other_card):
        return self.get_value() - other_card.get_value()


class Deck:
    def __init__(self):
        self.cards = []

    def fill(self):
        for n in range(52):
            self.put([Card(n % 13 + 1, Card.SUITS[n // 13])])

    def shuffle(self):
        for i in range(len(self.cards) - 1, 0, -1):
            j = random.randint(0, i)
            self.cards[i], self.cards[j] = self.cards[j], self.cards[i]

    def deal(self, number):
        return [self.get() for i in range(number)]

    def get(self):
        return self.cards.pop(0)

    def put(self, card_list):
        self.cards += card_list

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
    def __init__(self):
        self.log = []
        self.loser = None

    def note(self, *words):
        self.log.append(' '.join(str(word) for word in words))

    def lay(self, player, number):
        cards = [player.play() for i in range(number)]
        self.note('   ', player, 'laid', *cards)
        return cards

    def battle(self, number, table):
        '''Both lay down number cards. Calls itself again on a tie.'''
        short = min(self.dick, self.jane, key=lambda p: p.count())
        if short.count() < number:
            self.loser = short
            self.note('   ', short, 'could not go on')
            return
        first = self.lay(self.dick, number)
        second = self.lay(self.jane, number)
        table = table + first + second
        difference = first[-1].compare(second[-1])
        if difference == 0:
            self.note('    tie, war declared')
            self.battle(4, table)
        else:
            taker = self.dick if difference > 0 else self.jane
            taker.take(table)
            self.note('   ', taker, 'collected', len(table), 'cards, now has', taker.count())

    def one_round(self, number):
        self.note('[%02d]' % number)
        self.battle(1, [])

    def result(self):
        if self.loser is not None:
            return str(self.loser) + ' ran out of cards and lost'
        d, j = self.dick.count(), self.jane.count()
        if d == j:
            return 'drawn, 26 cards each'
        if d > j:
            return 'Dick beat Jane, %d cards to %d' % (d, j)
        return 'Jane beat Dick, %d cards to %d' % (j, d)

    def start(self):
        self.dick = Player('Dick')
        self.jane = Player('Jane')
        deck = Deck()
        deck.fill()
        deck.shuffle()
        self.dick.take(deck.deal(26))
        self.jane.take(deck.deal(26))
        for number in range(1, 26):
            self.one_round(number)
            if self.loser is not None:
                break
        print('RESULT: ' + self.result())
        print('How it happened:')
        print('\n'.join(self.log))


def main():
    Game().start()


if __name__ == '__main__':
    main()

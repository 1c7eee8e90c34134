import random as rnd


class OutOfCards(Exception):
    pass


class Card:
    __slots__ = ('rank', 'family')

    def __init__(self, value, suit):
        self.rank = value
        self.family = suit

    def get_suit(self):
        return self.family

    def get_value(self):
        return self.rank

    def __str__(self):
        return self.family + ' ' + str(self.rank)

    # suits don't matter in War
    def __eq__(self, other):
        return self.rank == other.rank

    def __lt__(self, other):
        return self.rank < other.rank

    def compare(self, other_card):
        if self == other_card:
            return 0
        return -1 if self < other_card else 1


class Deck:
    __slots__ = ('items',)

    def __init__(self):
        self.items = []

    def __len__(self):
        return len(self.items)

    def fill(self):
        suits = ['Clubs', 'Diamonds', 'Hearts', 'Spades']
        for i in range(52):
            self.items.append(Card(i % 13 + 1, suits[i // 13]))

    def shuffle(self):
        rnd.shuffle(self.items)

    def deal(self, number):
        result = []
        for i in range(number):
            result.append(self.get())
        return result

    def get(self):
        if not self:
            raise OutOfCards()
        return self.items.pop(0)

    def put(self, card_list):
        self.items += card_list

    def size(self):
        return len(self)


class Player:
    __slots__ = ('name', 'pile')

    def __init__(self, name):
        self.name = name
        self.pile = Deck()

    def __str__(self):
        return self.name

    def take(self, card_list):
        self.pile.put(card_list)

    def play(self):
        return self.pile.get()

    def count(self):
        return len(self.pile)


class Game:
    def one_round(self, a, b):
        x, y = a.play(), b.play()
        loot = [x, y]
        while x == y:
            for i in range(4):
                x, y = a.play(), b.play()
                loot += [x, y]
        return (a if y < x else b), loot

    def start(self):
        pack = Deck()
        pack.fill()
        pack.shuffle()
        a, b = Player('Dick'), Player('Jane')
        a.take(pack.deal(26))
        b.take(pack.deal(26))
        print(a, 'versus', b)
        try:
            for n in range(25):
                winner, loot = self.one_round(a, b)
                print(*loot, sep=' / ')
                print('  ->', winner)
                winner.take(loot)
        except OutOfCards:
            print('A player has run out of cards.')
        print('Game over:', a, a.count(), b, b.count())


if __name__ == '__main__':
    Game().start()

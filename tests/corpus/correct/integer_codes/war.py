"""War. The deck keeps the numbers 0 to 51 and turns them into Cards on the way out."""
import random
import sys

SUIT_NAMES = ['Clubs', 'Diamonds', 'Hearts', 'Spades']


class Card:
    def __init__(self, value, suit):
        self.code = (value - 1) * 4 + SUIT_NAMES.index(suit)

    @classmethod
    def from_code(cls, code):
        return cls(code // 4 + 1, SUIT_NAMES[code % 4])

    def get_suit(self):
        return SUIT_NAMES[self.code % 4]

    def get_value(self):
        return self.code // 4 + 1

    def __str__(self):
        return '%s%02d' % (self.get_suit()[0], self.get_value())

    def compare(self, other_card):
        return self.code // 4 - other_card.code // 4


class Deck:
    def __init__(self):
        self.codes = []
        self.rng = random.Random()

    def fill(self):
        self.codes = list(range(52))

    def shuffle(self):
        self.rng.shuffle(self.codes)

    def deal(self, number):
        return [self.get() for _ in range(number)]

    def get(self):
        return Card.from_code(self.codes.pop(0))

    def put(self, card_list):
        self.codes.extend(card.code for card in card_list)

    def size(self):
        return len(self.codes)


class Player:
    def __init__(self, name):
        self.label = name
        self.reserve = Deck()

    def __str__(self):
        return self.label

    def take(self, card_list):
        self.reserve.put(card_list)

    def play(self):
        return self.reserve.get()

    def count(self):
        return self.reserve.size()


class Game:
    def __init__(self, max_rounds):
        self.max_rounds = max_rounds

    def events(self, dick, jane):
        """Yield a line of commentary for each thing that happens."""
        finished = 0
        face_down = 0
        table = []
        while finished < self.max_rounds:
            if not dick.count() or not jane.count():
                yield 'The cards have run out.'
                return
            table += [dick.play(), jane.play()]
            if face_down:
                face_down -= 1
                yield '  (two cards go face down)'
                continue
            yield '%s %s v %s %s' % (dick, table[-2], jane, table[-1])
            margin = table[-2].compare(table[-1])
            if margin == 0:
                face_down = 3
                continue
            winner = dick if margin > 0 else jane
            winner.take(sorted(table, key=Card.get_value, reverse=True))
            yield '  %s +%d' % (winner, len(table))
            table = []
            finished += 1

    def start(self):
        deck = Deck()
        deck.fill()
        deck.shuffle()
        dick, jane = Player('Dick'), Player('Jane')
        dick.take(deck.deal(deck.size() // 2))
        jane.take(deck.deal(deck.size()))
        for line in self.events(dick, jane):
            sys.stdout.write(line + '\n')
        sys.stdout.write('Dick %d, Jane %d\n' % (dick.count(), jane.count()))


if __name__ == '__main__':
    Game(25).start()

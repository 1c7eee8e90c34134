class Card(object):
    """One playing card."""

    def __init__(self, value, suit):
        self.data = {'value': value, 'suit': suit}

    def get_suit(self):
        return self.data['suit']

    def get_value(self):
        return self.data['value']

    def __repr__(self):
        return '<{value} {suit}>'.format(**self.data)

    def compare(self, other_card):
        return self.get_value() - other_card.get_value()


class Deck(list):
    """A deck is just a list that knows some extra tricks."""

    def fill(self):
        for suit in 'Hearts Clubs Diamonds Spades'.split():
            self += [Card(value, suit) for value in range(13, 0, -1)]

    def shuffle(self):
        import random
        random.shuffle(self)

    def deal(self, number):
        hand = self[:number]
        del self[:number]
        return hand

    def get(self):
        return self.pop(0)

    def put(self, card_list):
        self.extend(card_list)

    def size(self):
        return len(self)


class Player(object):
    """Somebody with a name and a deck."""

    def __init__(self, name):
        self.name = name
        self.stack = Deck()

    def __repr__(self):
        return self.name

    def take(self, card_list):
        self.stack.put(card_list)

    def play(self):
        return self.stack.get()

    def count(self):
        return len(self.stack)


class Game(object):
    """The cards on the table are kept in a Deck too."""

    def flip(self):
        pair = [self.dick.play(), self.jane.play()]
        self.pot.put(pair)
        return pair

    def both_have(self, number):
        return self.dick.count() >= number and self.jane.count() >= number

    def start(self):
        self.dick, self.jane = Player('Dick'), Player('Jane')
        self.pot = Deck()
        self.pot.fill()
        self.pot.shuffle()
        self.jane.take(self.pot.deal(26))
        self.dick.take(self.pot.deal(26))
        rounds_left = 25
        while rounds_left and self.both_have(1):
            rounds_left -= 1
            d, j = self.flip()
            print('{}: {}   {}: {}'.format(self.dick, d, self.jane, j))
            while not d.compare(j):
                if not self.both_have(4):
                    print('The war cannot be finished, so the game is a draw.')
                    return
                self.flip()
                self.flip()
                self.flip()
                d, j = self.flip()
                print('   war: {} and {}'.format(d, j))
            winner = self.jane if d.compare(j) < 0 else self.dick
            print('   {} gets {} cards'.format(winner, self.pot.size()))
            self.pot.shuffle()
            winner.take(self.pot.deal(self.pot.size()))
        print('Dick {}, Jane {}'.format(self.dick.count(), self.jane.count()))


if __name__ == '__main__':
    Game().start()

import random

class Card:
    def __init__(self, value, suit):
        self.value = value
        self.suit = suit
    def get_suit(self):
        return self.suit
    def get_value(self):
        return self.value
    def __str__(self):
        return str(self.value) + ' of ' + str(self.suit)
    def compare(self, other_card):
        return self.value - other_card.value

class Deck:
    def __init__(self):
        self.cards = []
    def fill(self):
        for s in ['Hearts', 'Spades', 'Clubs', 'Diamonds']:
            for v in range(1, 14):
                self.cards.append(Card(v, s))
    def shuffle(self):
        random.shuffle(self.cards)
    def deal(self, number):
        l = []
        for x in range(number):
            l.append(self.cards.pop(0))
        return l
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
        d = Deck()
        d.fill()
        d.shuffle()
        p1 = Player('Dick')
        p2 = Player('Jane')
        p1.deck.cards.extend(d.deal(26))
        p2.deck.cards.extend(d.deal(26))
        wars1 = 0
        wars2 = 0
        r = 1
        while r <= 25 and p1.count() != 0 and p2.count() != 0:
            c1 = p1.deck.cards.pop(0)
            c2 = p2.deck.cards.pop(0)
            middle = [c1, c2]
            print('round', r, ': Dick vs Jane :', c1.value, 'vs', c2.value)
            while c1.value == c2.value:
                if p1.count() < 4 or p2.count() < 4:
                    break
                for x in range(4):
                    c1 = p1.deck.cards.pop(0)
                    c2 = p2.deck.cards.pop(0)
                    middle.extend([c1, c2])
                print('war!!', c1.value, 'vs', c2.value)
            if c1.value > c2.value:
                p1.deck.cards.extend(middle)
                print('point for Dick, nothing for Jane')
                if len(middle) > 2:
                    wars1 = wars1 + 1
            elif c2.value > c1.value:
                p2.deck.cards.extend(middle)
                print('nothing for Dick, point for Jane')
                if len(middle) > 2:
                    wars2 = wars2 + 1
            else:
                print('cant finish the war so the game ends')
                break
            print('cards:', p1.count(), '/', p2.count())
            r = r + 1
        print('Dick won', wars1, 'wars')
        print('Jane won', wars2, 'wars')
        print('Dick wins the game:', p1.count() > p2.count())
        print('Jane wins the game:', p2.count() > p1.count())

if __name__ == '__main__':
    Game().start()

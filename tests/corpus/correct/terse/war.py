import random

SYM = {'Clubs': '♣', 'Diamonds': '♦', 'Hearts': '♥', 'Spades': '♠'}

class Card:
    def __init__(self, value, suit):
        self.v, self.s = value, suit
    def get_suit(self):
        return self.s
    def get_value(self):
        return self.v
    def __str__(self):
        return '%d%s' % (self.v, SYM[self.s])
    def compare(self, other_card):
        return (self.v > other_card.v) - (self.v < other_card.v)

class Deck:
    def __init__(self):
        self.c = []   # top = end
    def fill(self):
        self.c += [Card(v + 1, s) for s in SYM for v in range(13)]
    def shuffle(self):
        random.shuffle(self.c)
    def deal(self, number):
        return [self.c.pop() for _ in range(number)]
    def get(self):
        return self.c.pop()
    def put(self, card_list):
        self.c = card_list[::-1] + self.c
    def size(self):
        return len(self.c)

class Player:
    def __init__(self, name):
        self.n, self.d = name, Deck()
    def __str__(self):
        return self.n
    def take(self, card_list):
        self.d.put(card_list)
    def play(self):
        return self.d.get()
    def count(self):
        return self.d.size()

class Game:
    def turn(self, a, b):
        x, y = [a.play()], [b.play()]
        s = ''
        while x[-1].compare(y[-1]) == 0:
            s += '%s = %s !! ' % (x[-1], y[-1])
            if min(a.count(), b.count()) < 4:
                # short player gives up everything
                w, l = (a, b) if a.count() >= b.count() else (b, a)
                w.take(x + y + [l.play() for _ in range(l.count())])
                return s + '(%s short)' % l, w
            x += [a.play() for _ in range(4)]
            y += [b.play() for _ in range(4)]
        up = x[-1].compare(y[-1]) > 0
        w = a if up else b
        w.take(x + y)
        return s + '%s %s %s' % (x[-1], '>' if up else '<', y[-1]), w

    def start(self):
        d = Deck()
        d.fill()
        d.shuffle()
        a, b = Player('Dick'), Player('Jane')
        a.take(d.deal(26))
        b.take(d.deal(26))
        print(a, 'v', b)
        r = 0
        while a.count() and b.count() and r < 25:
            r += 1
            s, w = self.turn(a, b)
            print('#%d %s -> %s [%d:%d]' % (r, s, w, a.count(), b.count()))
        if a.count() == b.count():
            print('== draw ==')
        else:
            print('** %s wins **' % (a if a.count() > b.count() else b))

if __name__ == '__main__':
    Game().start()

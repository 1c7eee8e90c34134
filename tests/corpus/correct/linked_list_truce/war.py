# I used a linked list for the deck because we just did them in my other class.
import random

class Card:
    def __init__(self, value, suit):
        self.value = value
        self.suit = suit
    def get_suit(self): return self.suit
    def get_value(self): return self.value
    def __str__(self): return self.suit.upper() + "-" + str(self.value)
    def compare(self, other_card): return self.value - other_card.value

class Node:
    def __init__(self, card):
        self.card = card
        self.below = None

class Deck:
    def __init__(self):
        self.top = None
        self.bottom = None
        self.length = 0

    def fill(self):
        for suit in ("Clubs", "Diamonds", "Hearts", "Spades"):
            self.put([Card(value, suit) for value in range(1, 14)])

    def shuffle(self):
        everything = self.deal(self.length)
        random.shuffle(everything)
        self.put(everything)

    def deal(self, number):
        if number == 0:
            return []
        return [self.get()] + self.deal(number - 1)

    def get(self):
        node = self.top
        self.top = node.below
        if self.top is None:
            self.bottom = None
        self.length -= 1
        return node.card

    def put(self, card_list):
        for card in card_list:
            node = Node(card)
            if self.bottom is None:
                self.top = node
            else:
                self.bottom.below = node
            self.bottom = node
            self.length += 1

    def size(self):
        return self.length

class Player:
    def __init__(self, name):
        self.name = name
        self.chain = Deck()
    def __str__(self): return self.name
    def take(self, card_list): self.chain.put(card_list)
    def play(self): return self.chain.get()
    def count(self): return self.chain.size()

class Game:
    def start(self):
        deck = Deck()
        deck.fill()
        deck.shuffle()
        jane = Player("Jane")
        dick = Player("Dick")
        for packet in range(2):
            jane.take(deck.deal(13))
            dick.take(deck.deal(13))
        for number in range(25):
            print(self.contest(jane, dick, [jane.play()], [dick.play()]))
            if jane.count() * dick.count() == 0:
                break
        print("Jane ended with", jane.count(), "and Dick with", dick.count())

    def contest(self, p, q, p_cards, q_cards):
        order = p_cards[-1].compare(q_cards[-1])
        shown = f"{p} {p_cards[-1]}, {q} {q_cards[-1]}: "
        if order > 0:
            p.take(q_cards + p_cards)
            return shown + f"{p} wins"
        if order < 0:
            q.take(p_cards + q_cards)
            return shown + f"{q} wins"
        if p.count() < 4 or q.count() < 4:
            # too few cards for a war, so they each take theirs back and carry on
            p.take(p_cards)
            q.take(q_cards)
            return shown + "truce"
        for i in range(4):
            p_cards.append(p.play())
            q_cards.append(q.play())
        return shown + "war!\n" + self.contest(p, q, p_cards, q_cards)

if __name__ == "__main__":
    Game().start()

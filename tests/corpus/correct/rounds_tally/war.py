# War - assignment 4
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
        return str(self.value) + " of " + self.suit

    def compare(self, other_card):
        return self.value - other_card.get_value()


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
        dick = Player("Dick")
        jane = Player("Jane")
        dick.take(deck.deal(26))
        jane.take(deck.deal(26))
        dick_rounds = 0
        jane_rounds = 0
        for turn in range(1, 26):
            if dick.count() == 0 or jane.count() == 0:
                break
            print("Round", turn)
            d = dick.play()
            j = jane.play()
            pile = [d, j]
            print("Dick has the", d, "and Jane has the", j)
            while d.compare(j) == 0 and dick.count() >= 4 and jane.count() >= 4:
                print("Nobody wins yet, so it's war!")
                for i in range(4):
                    d = dick.play()
                    j = jane.play()
                    pile = pile + [d, j]
                print("Dick's fourth card is the", d, "and Jane's is the", j)
            if d.compare(j) == 0:
                print("Not enough cards for a war. We stop here and count the hands.")
                break
            if d.compare(j) > 0:
                dick.take(pile)
                dick_rounds += 1
                print("Dick beats Jane")
            else:
                jane.take(pile)
                jane_rounds += 1
                print("Jane beats Dick")
            print("So far Dick won", dick_rounds, "rounds and Jane won", jane_rounds, "rounds")
            print()
        print("Dick won", dick_rounds, "rounds and ends with", dick.count(), "cards")
        print("Jane won", jane_rounds, "rounds and ends with", jane.count(), "cards")
        if dick.count() > jane.count():
            print("Cards are what counts, so Dick wins the game")
        elif jane.count() > dick.count():
            print("Cards are what counts, so Jane wins the game")
        else:
            print("Neither Dick nor Jane wins the game")


if __name__ == "__main__":
    Game().start()

# No printing in the helpers: they write to a log and start() prints it.
import random


class Card:
    def __init__(self, value, suit):
        self.pair = (value, suit)

    def get_suit(self):
        return self.pair[1]

    def get_value(self):
        return self.pair[0]

    def __str__(self):
        return "the {} of {}".format(self.pair[0], self.pair[1])

    def compare(self, other_card):
        return self.pair[0] - other_card.pair[0]


class Deck:
    def __init__(self):
        self.contents = []

    def fill(self):
        suits = ['Spades', 'Hearts', 'Diamonds', 'Clubs']
        for n in range(52):
            self.contents.append(Card(n % 13 + 1, suits[n // 13]))

    def shuffle(self):
        random.shuffle(self.contents)

    def deal(self, number):
        result = []
        while len(result) < number:
            result.append(self.get())
        return result

    def get(self):
        if not self.contents:
            raise IndexError("the deck is empty")
        return self.contents.pop(0)

    def put(self, card_list):
        self.contents += card_list

    def size(self):
        return len(self.contents)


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
        self.players = [Player("Alice"), Player("Bob")]

    def play_round(self, n):
        alice, bob = self.players
        a_cards = [alice.play()]
        b_cards = [bob.play()]
        self.log.append("[{}] Alice played {}, Bob played {}".format(n, a_cards[0], b_cards[0]))
        while a_cards[-1].compare(b_cards[-1]) == 0:
            if alice.count() < 4 or bob.count() < 4:
                alice.take(a_cards)
                bob.take(b_cards)
                self.log.append("[{}] no war was possible, so both took their cards back".format(n))
                return
            for k in range(4):
                a_cards.append(alice.play())
                b_cards.append(bob.play())
            self.log.append("    war, Alice added " + ", ".join(map(str, a_cards[-4:])))
            self.log.append("    war, Bob added " + ", ".join(map(str, b_cards[-4:])))
        if a_cards[-1].compare(b_cards[-1]) > 0:
            alice.take(a_cards + b_cards)
            self.log.append("    Bob was beaten by Alice, who gained {}".format(len(b_cards)))
        else:
            bob.take(b_cards + a_cards)
            self.log.append("    Alice was beaten by Bob, who gained {}".format(len(a_cards)))

    def verdict(self):
        behind, ahead = sorted(self.players, key=lambda p: p.count())
        if behind.count() == ahead.count():
            return "Result: Alice and Bob drew."
        return "Result: {} won by {} cards.".format(ahead, ahead.count() - behind.count())

    def start(self):
        deck = Deck()
        deck.fill()
        deck.shuffle()
        for p in self.players:
            p.take(deck.deal(26))
        for n in range(1, 25):
            if self.players[0].count() in (0, 52):
                break
            self.play_round(n)
        print(self.verdict())
        print("Here is how it went:")
        print("\n".join(self.log))
        for p in self.players:
            print("{} was left holding {} cards:".format(p, p.count()))
            for card in p.deck.contents:
                print("   ", card)


if __name__ == "__main__":
    Game().start()

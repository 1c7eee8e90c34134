"""Player and Game. Card and Deck have files of their own."""
from card import Card
from deck import Deck


class Player:
    def __init__(self, name):
        self.__name = name
        self.__deck = Deck()

    def __str__(self):
        return self.__name

    def take(self, card_list):
        self.__deck.put(card_list)

    def play(self):
        return self.__deck.get()

    def count(self):
        return self.__deck.size()


class Game:
    ROUNDS = 25
    WAR_CARDS = 4

    def start(self):
        deck = Deck()
        deck.fill()
        deck.shuffle()
        self.first = Player("Dick")
        self.second = Player("Jane")
        self.first.take(deck.deal(26))
        self.second.take(deck.deal(26))
        self.played = 0
        self.stuck = False
        while not self.is_over():
            self.played += 1
            print("Round", self.played, "-", self.next_round())
        print(self.first, "has", self.first.count(), "cards")
        print(self.second, "has", self.second.count(), "cards")

    def is_over(self):
        if self.stuck or self.played >= Game.ROUNDS:
            return True
        return self.first.count() == 0 or self.second.count() == 0

    def can_fight(self, player):
        return player.count() >= Game.WAR_CARDS

    def next_round(self):
        pile1 = [self.first.play()]
        pile2 = [self.second.play()]
        while Card.compare(pile1[-1], pile2[-1]) == 0:
            if not (self.can_fight(self.first) and self.can_fight(self.second)):
                self.stuck = True
                return "a war, but there are too few cards to fight it"
            pile1 += [self.first.play() for _ in range(Game.WAR_CARDS)]
            pile2 += [self.second.play() for _ in range(Game.WAR_CARDS)]
        winner = self.first if pile1[-1].compare(pile2[-1]) > 0 else self.second
        winner.take(pile1)
        winner.take(pile2)
        return "{} meets {}, won by {}".format(pile1[-1], pile2[-1], winner)


if __name__ == "__main__":
    Game().start()

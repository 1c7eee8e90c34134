# war.py
# CIT 591
import random


class Card:
    def __init__(self, value, suit):
        self.cardValue = value
        self.cardSuit = suit

    def get_suit(self):
        return self.cardSuit

    def get_value(self):
        return self.cardValue

    def __str__(self):
        return "%s of %s" % (self.cardValue, self.cardSuit)

    def compare(self, other_card):
        difference = self.cardValue - other_card.cardValue
        return difference


class Deck:
    def __init__(self):
        self.theCards = []

    def fill(self):
        for suit in ["Clubs", "Diamonds", "Hearts", "Spades"]:
            value = 1
            while value <= 13:
                self.theCards.append(Card(value, suit))
                value += 1

    def shuffle(self):
        random.shuffle(self.theCards)

    def deal(self, number):
        return [self.get() for i in range(number)]

    def get(self):
        return self.theCards.pop(0)

    def put(self, card_list):
        self.theCards.extend(card_list)

    def size(self):
        return len(self.theCards)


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
    def award(self, player, winnings):
        for card in winnings:
            player.deck.theCards.append(card)

    def start(self):
        mainDeck = Deck()
        mainDeck.fill()
        mainDeck.shuffle()
        dick = Player("Dick")
        jane = Player("Jane")
        jane.take(mainDeck.deal(26))
        dick.take(mainDeck.deal(26))
        previous = None
        roundNum = 0
        while roundNum < 25 and dick.count() > 0 and jane.count() > 0:
            roundNum += 1
            print("ROUND %d" % roundNum)
            if previous is not None:
                print("(%s won the last round)" % previous)
            janeCard = jane.play()
            dickCard = dick.play()
            winnings = [janeCard, dickCard]
            print("The %s comes from Jane, the %s from Dick." % (janeCard, dickCard))
            while janeCard.compare(dickCard) == 0:
                if dick.count() < 4 or jane.count() < 4:
                    break
                for i in range(4):
                    janeCard = jane.play()
                    dickCard = dick.play()
                    winnings.append(janeCard)
                    winnings.append(dickCard)
                print("War! The %s comes from Jane, the %s from Dick." % (janeCard, dickCard))
            if janeCard.compare(dickCard) == 0:
                print("A war needs four cards each, so this is the end.")
                break
            if janeCard.compare(dickCard) > 0:
                winner, loser = jane, dick
            else:
                winner, loser = dick, jane
            janeBefore, dickBefore = jane.count(), dick.count()
            self.award(winner, winnings)
            print("%s loses to %s." % (loser, winner))
            print("Picking up: Jane %d -> %d, Dick %d -> %d"
                  % (janeBefore, jane.count(), dickBefore, dick.count()))
            previous = winner
        for p in [jane, dick]:
            print("%s has %d of the 52 cards." % (p, p.count()))
        if jane.count() == dick.count():
            print("There is no winner.")
        elif jane.count() > dick.count():
            print("The game goes to Jane, not Dick.")
        else:
            print("The game goes to Dick, not Jane.")


if __name__ == "__main__":
    Game().start()

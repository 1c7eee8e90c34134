import random

import card


class Deck:
    def __init__(self):
        self.__cards = []

    def fill(self):
        for value in range(card.LOWEST, card.HIGHEST + 1):
            for suit in card.SUITS:
                self.__cards.append(card.Card(value, suit))

    def shuffle(self):
        random.shuffle(self.__cards)

    def deal(self, number):
        return [self.get() for _ in range(number)]

    def get(self):
        if len(self.__cards) == 0:
            raise RuntimeError("the deck is empty")
        return self.__cards.pop()

    def put(self, card_list):
        self.__cards = list(card_list) + self.__cards

    def size(self):
        return len(self.__cards)

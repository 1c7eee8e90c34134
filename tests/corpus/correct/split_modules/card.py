SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
LOWEST = 1
HIGHEST = 13


class Card:
    def __init__(self, value, suit):
        self.__value = value
        self.__suit = suit

    def get_suit(self):
        return self.__suit

    def get_value(self):
        return self.__value

    def __str__(self):
        return "{} of {}".format(self.__value, self.__suit.lower())

    def compare(self, other_card):
        return self.__value - other_card.get_value()

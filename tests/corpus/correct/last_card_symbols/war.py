# -*- coding: utf-8 -*-
"""War ♣ ♦ ♥ ♠

House rule: if you run short in a war, your last card fights for you.
"""
import random

SYMBOLS = {'Clubs': '♣', 'Diamonds': '♦', 'Hearts': '♥', 'Spades': '♠'}


class Card:
    def __init__(self, value, suit):
        self.symbol = SYMBOLS[suit]
        self.suit = suit
        self.value = value

    def get_suit(self):
        return self.suit

    def get_value(self):
        return self.value

    def __str__(self):
        return f'{self.value:>2}{self.symbol}'

    def compare(self, other_card):
        return (self.value - other_card.value) / 13


class Deck:
    def __init__(self, cards=None):
        self.cards = [] if cards is None else list(cards)

    def __iter__(self):
        return iter(self.cards)

    def fill(self):
        self.cards += [Card(n, name) for name in SYMBOLS for n in range(1, 14)]
        return self

    def shuffle(self):
        random.shuffle(self.cards)
        return self

    def deal(self, number):
        return [self.cards.pop() for _ in range(min(number, self.size()))]

    def get(self):
        return self.cards.pop() if self.cards else None

    def put(self, card_list):
        self.cards[:0] = reversed(card_list)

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

    def play_up_to(self, number):
        return [self.play() for _ in range(min(number, self.count()))]


class Game:
    def start(self):
        deck = Deck().fill().shuffle()
        dick, jane = Player('Dick'), Player('Jane')
        dick.take(deck.deal(26))
        jane.take(deck.deal(26))
        for n in range(30):
            his, hers = dick.play_up_to(1), jane.play_up_to(1)
            while his[-1].compare(hers[-1]) == 0:
                print(f'   ⚔ {his[-1]} = {hers[-1]}')
                if dick.count() + jane.count() == 0:
                    print('Every card is on the table: Dick and Jane draw.')
                    return
                his += dick.play_up_to(4)
                hers += jane.play_up_to(4)
            winner = dick if his[-1].compare(hers[-1]) > 0 else jane
            winnings = his + hers
            random.shuffle(winnings)
            winner.take(winnings)
            print(f'{n + 1:2} │ {dick} {his[-1]} │ {jane} {hers[-1]} │ → {winner}')
            if winner.count() == 52:
                break
        print(f'★ {dick} {dick.count()} – {jane.count()} {jane} ★')


if __name__ == '__main__':
    Game().start()

'''War. I look at the cards first and only move them once I know who won.'''
import random


class Card:
    def __init__(self, value, suit):
        self.rank = value
        self.suit = suit

    def get_suit(self):
        return self.suit

    def get_value(self):
        return self.rank

    def __str__(self):
        return self.suit + ' ' + str(self.rank)

    def compare(self, other_card):
        if self.rank == other_card.rank:
            return 0
        elif self.rank > other_card.rank:
            return 1
        else:
            return -1


class Deck:
    def __init__(self):
        self.items = []

    def fill(self):
        for rank in range(1, 14):
            self.items.append(Card(rank, 'Clubs'))
            self.items.append(Card(rank, 'Diamonds'))
            self.items.append(Card(rank, 'Hearts'))
            self.items.append(Card(rank, 'Spades'))

    def shuffle(self):
        random.shuffle(self.items)

    def deal(self, number):
        hand = self.items[0:number]
        del self.items[0:number]
        return hand

    def get(self):
        top = self.items[0]
        del self.items[0]
        return top

    def put(self, card_list):
        self.items.extend(card_list)

    def size(self):
        return len(self.items)


class Player:
    def __init__(self, name):
        self.name = name
        self.hand = Deck()

    def __str__(self):
        return self.name

    def take(self, card_list):
        self.hand.put(card_list)

    def play(self):
        return self.hand.get()

    def count(self):
        return self.hand.size()


class Game:
    def move(self, winner_cards, loser_cards, amount):
        won = winner_cards[:amount] + loser_cards[:amount]
        del winner_cards[:amount]
        del loser_cards[:amount]
        winner_cards.extend(won)

    def start(self):
        deck = Deck()
        deck.fill()
        deck.shuffle()
        dick = Player('Dick')
        jane = Player('Jane')
        dick.take(deck.deal(26))
        jane.take(deck.deal(26))
        his = dick.hand.items
        hers = jane.hand.items
        for number in range(25):
            limit = min(len(his), len(hers))
            if limit == 0:
                break
            print('Hand #' + str(number + 1))
            i = 0
            while i < limit:
                print('  Jane ->', hers[i], '|', his[i], '<- Dick')
                if his[i].compare(hers[i]) != 0:
                    break
                print('  Same value. War.')
                i += 4
            if i >= limit:
                print('  Someone is too short of cards, so all cards stay put and we stop.')
                break
            if his[i].compare(hers[i]) > 0:
                self.move(his, hers, i + 1)
                print('  Jane hands', i + 1, 'over to Dick')
            else:
                self.move(hers, his, i + 1)
                print('  Dick hands', i + 1, 'over to Jane')
            print('  Left:', len(hers), 'for Jane,', len(his), 'for Dick')
        if len(his) > len(hers):
            print('Jane did not win. Dick did.')
        elif len(his) < len(hers):
            print('Dick did not win. Jane did.')
        else:
            print('Dick did not win and Jane did not win.')


if __name__ == '__main__':
    Game().start()

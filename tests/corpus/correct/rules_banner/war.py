import random

NAMES = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}
BANNER = """************ WELCOME TO WAR ************
Dick and Jane get 26 cards each. Ace is low, King is high.
Example: the 9 of Clubs beats the 4 of Spades.
If Jane wins a round she takes both cards. If Dick wins, he does.
A tie means WAR: four more cards each, and the fourth decides.
Jane wins the game if she gets all 52 cards, and so does Dick.
After 25 rounds whoever has more cards is the winner.
****************************************"""


class Card:
    def __init__(self, value, suit):
        self.value = value
        self.suit = suit

    def get_suit(self):
        return self.suit

    def get_value(self):
        return self.value

    def __str__(self):
        return NAMES.get(self.value, str(self.value)) + " of " + self.suit

    def compare(self, other_card):
        return self.value - other_card.value


class Deck:
    def __init__(self):
        self.card_list = []

    def fill(self):
        for suit in "Clubs Diamonds Hearts Spades".split():
            for i in range(13):
                self.card_list.append(Card(i + 1, suit))

    def shuffle(self):
        random.shuffle(self.card_list)

    def deal(self, number):
        return [self.card_list.pop(0) for i in range(number)]

    def get(self):
        return self.deal(1)[0]

    def put(self, card_list):
        self.card_list = self.card_list + card_list

    def size(self):
        return len(self.card_list)


class Player:
    def __init__(self, name):
        self.name = name
        self.my_deck = Deck()

    def __str__(self):
        return self.name

    def take(self, card_list):
        self.my_deck.put(card_list)

    def play(self):
        return self.my_deck.get()

    def count(self):
        return self.my_deck.size()


class Game:
    def battle(self, dick, jane, loot):
        his = dick.play()
        hers = jane.play()
        loot.extend([his, hers])
        print(f"Dick turns over the {his}.")
        print(f"Jane turns over the {hers}.")
        if his.compare(hers) > 0:
            return dick
        if his.compare(hers) < 0:
            return jane
        print("W A R ! Will Dick win it? Will Jane win it?")
        if dick.count() < 4 or jane.count() < 4:
            return None
        for i in range(3):
            loot.append(dick.play())
            loot.append(jane.play())
        print("Both lay 3 cards face down.")
        return self.battle(dick, jane, loot)

    def start(self):
        print(BANNER)
        deck = Deck()
        deck.fill()
        deck.shuffle()
        dick, jane = Player("Dick"), Player("Jane")
        dick.take(deck.deal(26))
        jane.take(deck.deal(26))
        rounds = 0
        while rounds < 25 and dick.count() and jane.count():
            rounds += 1
            print(f"\nRound {rounds} of 25. Going in, Dick has {dick.count()}, Jane has {jane.count()}.")
            loot = []
            winner = self.battle(dick, jane, loot)
            if winner is None:
                print("We will never know: there are too few cards for a war.")
                break
            winner.take(loot)
            print(f"All {len(loot)} cards go to {winner}.")
        print(f"\nGAME OVER. Dick has {dick.count()}, Jane has {jane.count()}.")
        if dick.count() > jane.count():
            print("Congratulations Dick! Better luck next time, Jane.")
        elif dick.count() < jane.count():
            print("Congratulations Jane! Better luck next time, Dick.")
        else:
            print("It's a draw!")


if __name__ == "__main__":
    Game().start()

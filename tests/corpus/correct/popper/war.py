# Homework 4
import random

class Card:
  def __init__(self, value, suit):
    self.value = value
    self.suit = suit

  def get_suit(self):
    return self.suit

  def get_value(self):
    return self.value

  def __str__(self):
    return str(self.value) + " of " + self.suit.lower()

  def compare(self, other_card):
    return self.value - other_card.get_value()

class Deck:
  def __init__(self):
    self.cards = []

  def fill(self):
    for s in "Clubs Diamonds Hearts Spades".split():
      for v in range(13):
        self.cards.append(Card(v + 1, s))

  def shuffle(self):
    random.shuffle(self.cards)

  def deal(self, number):
    out = self.cards[:number]
    self.cards = self.cards[number:]
    return out

  def get(self):
    return self.cards.pop(0)

  def put(self, card_list):
    self.cards.extend(card_list)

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
    d = Deck()
    d.fill()
    d.shuffle()
    p1 = Player("Dick")
    p2 = Player("Jane")
    p1.take(d.deal(26))
    p2.take(d.deal(26))
    for turn in range(1, 26):
      print("turn", turn)
      print("cards left:", p1, p1.count(), "/", p2, p2.count())
      ok = self.fight(p1, p2)
      print("")
      if not ok or p1.count() == 0 or p2.count() == 0:
        break
    print("cards at the end:", p1, p1.count(), "/", p2, p2.count())
    print(self.who_won(p1, p2))

  def fight(self, p1, p2):
    c1 = p1.deck.cards.pop(0)
    c2 = p2.deck.cards.pop(0)
    middle = [c1, c2]
    print(p1, "-", c1)
    print(p2, "-", c2)
    while c1.compare(c2) == 0:
      print("war!!!")
      if p1.count() < 4 or p2.count() < 4:
        print("cant finish the war")
        return False
      for k in range(3):
        middle.append(p1.deck.cards.pop(0))
        middle.append(p2.deck.cards.pop(0))
      c1 = p1.deck.cards.pop(0)
      c2 = p2.deck.cards.pop(0)
      middle = middle + [c1, c2]
      print(p1, "- x x x", c1)
      print(p2, "- x x x", c2)
    if c1.compare(c2) > 0:
      p1.take(middle)
      print(p1, "gets them")
    else:
      p2.take(middle)
      print(p2, "gets them")
    return True

  def who_won(self, p1, p2):
    if p1.count() > p2.count():
      return "the winner is " + str(p1)
    if p1.count() < p2.count():
      return "the winner is " + str(p2)
    return "tie game"

if __name__ == "__main__":
  Game().start()

import random
import time

WORDS = ["", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight",
         "Nine", "Ten", "Eleven", "Twelve", "Thirteen"]

class Card():
  def __init__(self, value, suit):
    self.cardValue = value
    self.cardSuit = suit

  def get_suit(self):
    return self.cardSuit

  def get_value(self):
    return self.cardValue

  def __str__(self):
    return WORDS[self.cardValue] + " of " + self.cardSuit

  def compare(self, other_card):
    difference = self.cardValue - other_card.cardValue
    return difference

class Deck():
  def __init__(self):
    self.cardList = []

  def fill(self):
    for v in range(1, 14):
      self.cardList.append(Card(v, "Clubs"))
      self.cardList.append(Card(v, "Diamonds"))
      self.cardList.append(Card(v, "Hearts"))
      self.cardList.append(Card(v, "Spades"))

  def shuffle(self):
    print("Shuffling...")
    random.shuffle(self.cardList)

  def deal(self, number):
    if number > self.size():
      print("Sorry, there are not that many cards!")
      return []
    handList = []
    for i in range(number):
      handList.append(self.cardList.pop(0))
    return handList

  def get(self):
    if self.size() == 0:
      print("No cards left!")
    else:
      topCard = self.cardList[0]
      del self.cardList[0]
      return topCard

  def put(self, card_list):
    for eachCard in card_list:
      self.cardList.append(eachCard)

  def size(self):
    return len(self.cardList)

class Player():
  def __init__(self, name):
    self.playerName = name
    self.playerDeck = Deck()

  def __str__(self):
    return self.playerName

  def take(self, card_list):
    self.playerDeck.put(card_list)

  def play(self):
    return self.playerDeck.get()

  def count(self):
    return self.playerDeck.size()

class Game():
  def __init__(self):
    print("*** WELCOME TO WAR ***")
    input("Press Enter when you are ready. ")

  def start(self):
    mainDeck = Deck()
    mainDeck.fill()
    mainDeck.shuffle()
    dick = Player("Dick")
    jane = Player("Jane")
    dick.take(mainDeck.deal(26))
    jane.take(mainDeck.deal(26))
    roundNum = 1
    gameOver = False
    while gameOver == False:
      input("Press Enter for round " + str(roundNum) + " ")
      dickCard = dick.play()
      janeCard = jane.play()
      middle = [dickCard, janeCard]
      print("Dick:", dickCard, " Jane:", janeCard)
      while dickCard.compare(janeCard) == 0 and dick.count() > 3 and jane.count() > 3:
        for word in ["I", "de-", "clare", "WAR!"]:
          print(word)
          time.sleep(0.5)
          dickCard = dick.play()
          janeCard = jane.play()
          middle = middle + [dickCard, janeCard]
        print("Dick:", dickCard, " Jane:", janeCard)
      if dickCard.compare(janeCard) > 0:
        print("Dick wins the round!")
        dick.take(middle)
      elif dickCard.compare(janeCard) < 0:
        print("Jane wins the round!")
        jane.take(middle)
      else:
        print("Not enough cards for a war!")
        gameOver = True
      time.sleep(1)
      roundNum = roundNum + 1
      if roundNum > 25 or dick.count() == 0 or jane.count() == 0:
        gameOver = True
    print("Dick has", dick.count(), "cards and Jane has", jane.count())
    input("Thanks for playing! Press Enter to leave. ")

if __name__ == "__main__":
  Game().start()

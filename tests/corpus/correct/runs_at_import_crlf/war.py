from random import *
from time import sleep

suits = ["Diamonds", "Clubs", "Hearts", "Spades"]

class Card:
    def __init__(self,value,suit):
        self.value=value
        self.suit=suit
    def get_suit(self):
        return(self.suit)
    def get_value(self):
        return(self.value)
    def __str__(self):
        return("["+str(self.value)+" of "+self.suit+"]")
    def compare(self,other_card):
        if self.value<other_card.value:
            return(-1)
        if self.value==other_card.value:
            return(0)
        if self.value>other_card.value:
            return(1)

class Deck:
    def __init__(self):
        self.cards=[]
    def fill(self):
        for s in suits:
            v=1
            while v<=13:
                self.cards.append(Card(v,s))
                v=v+1
    def shuffle(self):
        #swap every card with a random one
        for i in range(len(self.cards)-1,0,-1):
            j=randint(0,i)
            temp=self.cards[i]
            self.cards[i]=self.cards[j]
            self.cards[j]=temp
    def deal(self,number):
        l=self.cards[0:number]
        for c in l:
            self.cards.remove(c)
        return(l)
    def get(self):
        return(self.cards.pop(0))
    def put(self,card_list):
        self.cards=self.cards+card_list
    def size(self):
        return(len(self.cards))

class Player:
    def __init__(self,name):
        self.name=name
        self.hand=Deck()
    def __str__(self):
        return(self.name)
    def take(self,card_list):
        self.hand.put(card_list)
    def play(self):
        return(self.hand.get())
    def count(self):
        return(self.hand.size())

class Game:
    def start(self):
        deck=Deck()
        deck.fill()
        deck.shuffle()
        player1=Player("Dick")
        player2=Player("Jane")
        player1.take(deck.deal(26))
        player2.take(deck.deal(26))
        for r in range(1,26):
            print("----- ROUND",r,"-----")
            sleep(0.02)
            pot=[]
            try:
                c1=player1.play()
                c2=player2.play()
                pot=pot+[c1,c2]
                print(player1,c1,player2,c2)
                while c1.get_value()==c2.get_value():
                    w1=[player1.play(),player1.play(),player1.play(),player1.play()]
                    w2=[player2.play(),player2.play(),player2.play(),player2.play()]
                    pot=pot+w1+w2
                    c1=w1[3]
                    c2=w2[3]
                    print("WAR!!!",c1,c2)
            except IndexError:
                print("somebody ran out of cards")
                break
            if c1.get_value()>c2.get_value():
                player1.take(pot)
            else:
                player2.take(pot)
            print("score",player1.count(),"to",player2.count())
        print("GAME OVER")

print("trying out a card:",Card(4,"Spades"))
game=Game()
game.start()

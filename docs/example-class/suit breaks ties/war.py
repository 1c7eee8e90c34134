# War homework
# the END of the list is the top of the pile so that I can use pop()
from random import shuffle

class Card:
	def __init__(self, value, suit):
		self.num = value
		self.kind = suit
	def get_suit(self):
		return self.kind
	def get_value(self):
		return self.num
	def __str__(self):
		return "%d%s" % (self.num, self.kind[0])
	def compare(self, other_card):
		if self.num > other_card.num:
			return 1
		elif self.num < other_card.num:
			return -1
		else:
			return ord(self.kind[0]) - ord(other_card.kind[0])

class Deck:
	def __init__(self):
		self.pile = []
	def fill(self):
		self.pile = []
		for n in range(13):
			for k in ("Spades", "Hearts", "Diamonds", "Clubs"):
				self.pile.append(Card(n + 1, k))
	def shuffle(self):
		shuffle(self.pile)
	def deal(self, number):
		out = []
		while len(out) < number and self.pile != []:
			out.append(self.pile.pop())
		return out
	def get(self):
		if self.pile == []:
			return None
		return self.pile.pop()
	def put(self, card_list):
		for c in card_list:
			self.pile.insert(0, c)
	def size(self):
		return len(self.pile)

class Player:
	def __init__(self, name):
		self.who = name
		self.hand = Deck()
	def __str__(self):
		return self.who
	def take(self, card_list):
		self.hand.put(card_list)
	def play(self):
		return self.hand.get()
	def count(self):
		return self.hand.size()

class Game:
	def start(self):
		d = Deck()
		d.fill()
		d.shuffle()
		p1 = Player("Dick")
		p2 = Player("Jane")
		while d.size() > 0:
			p1.take([d.get()])
			p2.take([d.get()])
		for turn in range(20):
			table = []
			howMany = 1
			while howMany > 0:
				for x in range(howMany):
					a = p1.play()
					b = p2.play()
					if a is None and b is None:
						print("both ran out, nobody wins")
						return
					if a is None or b is None:
						print(p1 if a is None else p2, "ran out and loses")
						return
					table += [a, b]
				print(turn + 1, p1, a, "-", p2, b)
				if a.compare(b) == 0:
					print("WAR")
					howMany = 4
				else:
					howMany = 0
			if a.compare(b) == 1:
				p1.take(table)
			else:
				p2.take(table)
		print("final score", p1, p1.count(), p2, p2.count())

if __name__ == "__main__":
	g = Game()
	g.start()

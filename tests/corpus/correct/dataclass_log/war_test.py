from unittest import TestCase, main

from war import Card, Deck, Player

SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")
FACES = [(value, suit) for value in range(1, 14) for suit in SUITS]


def face(card):
    return card.get_value(), card.get_suit()


def new_pack():
    deck = Deck()
    deck.fill()
    return deck


def faces_in(deck):
    return [face(deck.get()) for _ in range(deck.size())]


class WarChecks(TestCase):
    def test_card_getters(self):
        for value, suit in FACES:
            with self.subTest(value=value, suit=suit):
                self.assertEqual(face(Card(value, suit)), (value, suit))

    def test_card_text(self):
        seen = set()
        for value, suit in FACES:
            with self.subTest(value=value, suit=suit):
                text = str(Card(value, suit))
                self.assertNotIn(text, seen)
                self.assertNotIn("object at", text)
                seen.add(text)

    def test_compare(self):
        for a in (1, 2, 10, 13):
            for b in (1, 2, 10, 13):
                with self.subTest(a=a, b=b):
                    result = Card(a, "Hearts").compare(Card(b, "Clubs"))
                    self.assertEqual((result < 0, result == 0, result > 0), (a < b, a == b, a > b))

    def test_fill(self):
        with self.subTest("filled"):
            self.assertCountEqual(faces_in(new_pack()), FACES)
        with self.subTest("new"):
            spare = Deck()
            new_pack()
            self.assertEqual(spare.size(), 0)

    def test_shuffle(self):
        deck = new_pack()
        deck.shuffle()
        order = faces_in(deck)
        with self.subTest("same cards"):
            self.assertCountEqual(order, FACES)
        with self.subTest("another order"):
            self.assertNotEqual(order, faces_in(new_pack()))

    def test_deal(self):
        for number in (0, 3, 26, 52):
            with self.subTest(number=number):
                deck = new_pack()
                hand = deck.deal(number)
                self.assertIsInstance(hand, list)
                self.assertEqual(len(hand), number)
                self.assertEqual(deck.size(), 52 - number)
                self.assertCountEqual([face(c) for c in hand] + faces_in(deck), FACES)

    def test_first_in_first_out(self):
        deck, jane = Deck(), Player("Jane")
        for label, add, remove, size in [("deck", deck.put, deck.get, deck.size),
                                         ("player", jane.take, jane.play, jane.count)]:
            with self.subTest(label):
                add([Card(8, "Spades")])
                add([Card(1, "Hearts")])
                add([Card(4, "Clubs"), Card(5, "Clubs")])
                self.assertEqual(size(), 4)
                self.assertEqual(face(remove()), (8, "Spades"))
                self.assertEqual(face(remove()), (1, "Hearts"))
                self.assertEqual(size(), 2)

    def test_new_players(self):
        for name in ("Dick", "Jane"):
            with self.subTest(name=name):
                player = Player(name)
                self.assertEqual(str(player), name)
                self.assertEqual(player.count(), 0)
                player.take([Card(2, "Diamonds")])
                self.assertEqual(player.count(), 1)


if __name__ == "__main__":
    main()

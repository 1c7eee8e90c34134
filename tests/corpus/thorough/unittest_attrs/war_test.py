import unittest
from unittest import mock
from war import *

class TestCard(unittest.TestCase):
    def setUp(self): self.a, self.b, self.c = Card(3, "Hearts"), Card(10, "Spades"), Card(3, "Clubs")

    def test_init(self):
        self.assertEqual(self.a.value, 3)
        self.assertEqual(self.a.suit, "Hearts")

    def test_value(self):
        self.assertEqual(self.a.get_value(), 3)
        self.assertEqual(self.b.get_value(), 10)

    def test_suit(self):
        self.assertEqual(self.a.get_suit(), "Hearts")
        self.assertEqual(self.b.get_suit(), "Spades")

    def test_str(self):
        self.assertEqual(str(self.a), "3 of Hearts")

    def test_less(self):
        self.assertTrue(self.a.compare(self.b) < 0)

    def test_more(self):
        self.assertTrue(self.b.compare(self.a) > 0)

    def test_same(self):
        self.assertEqual(self.a.compare(self.c), 0)

    def test_bad(self):
        with self.assertRaises(ValueError):
            Card(14, "Hearts")

class TestDeck(unittest.TestCase):
    def setUp(self):
        self.d = Deck(); self.d.fill()

    def test_init(self):
        self.assertEqual(Deck().cards, [])

    def test_fill(self):
        self.assertEqual(len(self.d.cards), 52)
        self.assertEqual(len(set(self.d.cards)), 52)

    def test_ends(self):
        self.assertEqual(self.d.cards[0], Card(1, "Clubs"))
        self.assertEqual(self.d.cards[-1], Card(13, "Spades"))

    def test_shuffle(self):
        old = self.d.cards[:]
        self.d.shuffle()
        self.assertTrue(old != self.d.cards)
        self.assertCountEqual(old, self.d.cards)

    def test_deal(self):
        old = self.d.cards[:]
        self.assertEqual(self.d.deal(5), old[:5])
        self.assertEqual(self.d.cards, old[5:])

    def test_get(self):
        top = self.d.cards[0]
        self.assertEqual(self.d.get(), top)
        self.assertTrue(top not in self.d.cards)

    def test_put(self):
        cs = self.d.deal(3)
        self.d.put(cs)
        self.assertEqual(self.d.cards[-3:], cs)

    def test_size(self):
        self.assertEqual(self.d.size(), 52)
        self.d.cards = []
        self.assertEqual(self.d.size(), 0)

class TestPlayer(unittest.TestCase):
    def setUp(self):
        self.p = Player("Jane"); self.cs = [Card(2, "Clubs"), Card(9, "Hearts")]

    def test_init(self):
        self.assertEqual(self.p.name, "Jane")
        self.assertEqual(self.p.hand.cards, [])

    def test_str(self):
        self.assertEqual(str(self.p), "Jane")

    def test_take(self):
        self.p.take(self.cs)
        self.assertEqual(self.p.hand.cards, self.cs)

    def test_take_more(self):
        self.p.hand.cards = [Card(5, "Spades")]
        self.p.take(self.cs)
        self.assertEqual(self.p.hand.cards, [Card(5, "Spades")] + self.cs)

    def test_play(self):
        self.p.hand.cards = self.cs[:]
        self.assertEqual(self.p.play(), self.cs[0])
        self.assertEqual(self.p.hand.cards, self.cs[1:])

    def test_count(self):
        self.assertEqual(self.p.count(), 0)
        self.p.hand.cards = self.cs
        self.assertEqual(self.p.count(), 2)

unittest.main()

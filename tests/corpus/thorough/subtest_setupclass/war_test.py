import unittest
from unittest import mock
from war import *
def key(c): return (c.get_value(), c.get_suit())
def full():
    d = Deck(); d.fill(); return d

class Cards(unittest.TestCase):
    @classmethod
    def setUpClass(cls): cls.all = {k: Card(*k) for k in [(v, s) for v in range(1, 14) for s in ("Clubs", "Diamonds", "Hearts", "Spades")]}

    def test_values(self):
        for k, c in self.all.items():
            with self.subTest(k=k):
                self.assertEqual(c.get_value(), k[0])

    def test_suits(self):
        for k, c in self.all.items():
            with self.subTest(k=k):
                self.assertEqual(c.get_suit(), k[1])

    def test_str(self):
        self.assertEqual(str(self.all[4, "Spades"]), "four of spades")

    def test_up(self):
        for v in range(1, 13):
            with self.subTest(v=v):
                self.assertEqual(self.all[v, "Spades"].compare(self.all[v + 1, "Clubs"]), -1)

    def test_down(self):
        self.assertEqual(self.all[12, "Clubs"].compare(self.all[3, "Hearts"]), 1)

    def test_tie(self):
        for s in SUITS:
            with self.subTest(s=s):
                self.assertEqual(self.all[6, s].compare(self.all[6, "Clubs"]), 0)

class Decks(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.fresh = [key(c) for c in full().deal(52)]
        d = full(); d.shuffle(); cls.mixed = [key(c) for c in d.deal(52)]

    def test_empty(self):
        self.assertEqual(Deck().size(), 0)

    def test_size(self):
        self.assertEqual(full().size(), 52)

    def test_fill(self):
        self.assertCountEqual(self.fresh, [(v, s) for v in range(1, 14) for s in ("Clubs", "Diamonds", "Hearts", "Spades")])

    def test_same(self):
        self.assertCountEqual(self.fresh, self.mixed)

    def test_order(self):
        self.assertNotEqual(self.fresh, self.mixed)

    def test_deal(self):
        for n in (1, 5, 26):
            with self.subTest(n=n):
                d = full()
                self.assertEqual(len(d.deal(n)), n)
                self.assertEqual(d.size(), 52 - n)

    def test_get(self):
        d = full()
        self.assertEqual(key(d.get()), self.fresh[0])
        self.assertEqual(d.size(), 51)

    def test_put(self):
        d = Deck()
        d.put([Card(1, "Clubs")])
        d.put([Card(2, "Clubs"), Card(3, "Clubs")])
        self.assertEqual(d.size(), 3)
        self.assertEqual(key(d.get()), (1, "Clubs"))

    def test_get_empty(self):
        self.assertIsNone(Deck().get())

class Players(unittest.TestCase):

    def test_name(self):
        self.assertEqual(str(Player("Dick")), "Dick")

    def test_zero(self):
        self.assertEqual(Player("Dick").count(), 0)

    def test_take(self):
        p = Player("Dick")
        p.take(full().deal(26))
        self.assertEqual(p.count(), 26)

    def test_play(self):
        p = Player("Dick")
        p.take([Card(8, "Hearts"), Card(2, "Clubs")])
        self.assertEqual(key(p.play()), (8, "Hearts"))
        self.assertEqual(p.count(), 1)

    def test_bottom(self):
        p = Player("Dick")
        p.take([Card(8, "Hearts")])
        p.take([Card(2, "Clubs")])
        self.assertEqual([p.play().get_value(), p.play().get_value()], [8, 2])

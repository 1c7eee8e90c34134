import unittest
from unittest import mock
from war import *

class TestWar(unittest.TestCase):
    def setUp(self):
        self.d = Deck(); self.p = Player("Dick"); self.cs = [Card(1, "Clubs"), Card(8, "Hearts"), Card(13, "Spades")]

    def test_value(self):
        self.assertEqual([c.get_value() for c in self.cs], [1, 8, 13])

    def test_suit(self):
        self.assertEqual([c.get_suit() for c in self.cs], ["Clubs", "Hearts", "Spades"])

    def test_str(self):
        self.assertEqual(str(self.cs[1]), "8 of Hearts")

    def test_lt(self):
        self.assertLess(self.cs[0].compare(self.cs[1]), 0)

    def test_gt(self):
        self.assertGreater(self.cs[2].compare(self.cs[1]), 0)

    def test_eq(self):
        self.assertEqual(self.cs[1].compare(Card(8, "Clubs")), 0)

    def test_empty(self):
        self.assertEqual(self.d.size(), 0)

    def test_fill(self):
        self.d.fill()
        self.assertEqual(self.d.size(), 52)
        self.assertEqual(len({str(c) for c in self.d.cards}), 52)

    def test_fill_range(self):
        self.d.fill()
        self.assertEqual({c.value for c in self.d.cards}, set(range(1, 14)))

    def test_shuffle_calls(self):
        self.d.fill()
        with mock.patch("war.random.shuffle") as m:
            self.d.shuffle()
        m.assert_called_once_with(self.d.cards)

    def test_shuffle_keeps(self):
        self.d.fill()
        old = list(self.d.cards)
        self.d.shuffle()
        self.assertCountEqual(old, self.d.cards)

    def test_deal(self):
        self.d.put(self.cs)
        self.assertEqual(self.d.deal(2), self.cs[:2])
        self.assertEqual(self.d.size(), 1)

    def test_get(self):
        self.d.put(self.cs)
        self.assertIs(self.d.get(), self.cs[0])
        self.assertEqual(self.d.size(), 2)

    def test_put(self):
        self.d.put(self.cs[:1])
        self.d.put(self.cs[1:])
        self.assertEqual(self.d.cards, self.cs)

    def test_name(self):
        self.assertEqual(str(self.p), "Dick")

    def test_take_delegates(self):
        with mock.patch.object(self.p.hand, "put") as m:
            self.p.take(self.cs)
        m.assert_called_once_with(self.cs)

    def test_play_delegates(self):
        with mock.patch.object(Deck, "get", return_value=self.cs[1]):
            self.assertIs(self.p.play(), self.cs[1])

    def test_count(self):
        self.assertEqual(self.p.count(), 0)
        self.p.take(self.cs)
        self.assertEqual(self.p.count(), 3)

    def test_play(self):
        self.p.take(self.cs)
        self.assertIs(self.p.play(), self.cs[0])
        self.assertEqual(self.p.count(), 2)

    def test_game(self):
        with mock.patch("builtins.print") as m:
            Game().start()
        self.assertTrue(m.called)

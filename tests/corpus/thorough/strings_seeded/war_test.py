import unittest, random
import war
def drain(d): return [str(d.get()) for _ in range(d.size())]

class WarTest(unittest.TestCase):
    def setUp(self):
        random.seed(1); self.d = war.Deck(); self.d.fill(); self.p = war.Player("Jane")

    def test_value(self):
        self.assertEqual(war.Card(1, "Spades").get_value(), 1)
        self.assertEqual(war.Card(13, "Spades").get_value(), 13)

    def test_suit(self):
        self.assertEqual(war.Card(1, "Spades").get_suit(), "Spades")
        self.assertEqual(war.Card(1, "Clubs").get_suit(), "Clubs")

    def test_str(self):
        self.assertEqual(war.Card(4, "Spades").__str__(), "4 of Spades")

    def test_lower(self):
        self.assertTrue(war.Card(4, "Spades").compare(war.Card(5, "Spades")) < 0)

    def test_higher(self):
        self.assertTrue(war.Card(10, "Clubs").compare(war.Card(9, "Spades")) > 0)

    def test_equal(self):
        self.assertEqual(war.Card(4, "Spades").compare(war.Card(4, "Hearts")), 0)

    def test_empty(self):
        self.assertEqual(war.Deck().size(), 0)

    def test_fill(self):
        self.assertEqual(self.d.size(), 52)

    def test_unique(self):
        self.assertEqual(len(set(drain(self.d))), 52)

    def test_contains(self):
        names = drain(self.d)
        self.assertIn("1 of Clubs", names)
        self.assertIn("13 of Spades", names)

    def test_shuffle(self):
        o = war.Deck().fill()
        self.d.shuffle()
        a, b = drain(o), drain(self.d)
        self.assertTrue(a != b)
        self.assertEqual(sorted(a), sorted(b))

    def test_deal(self):
        h = self.d.deal(26)
        self.assertEqual(type(h), list)
        self.assertEqual(len(h), 26)
        self.assertEqual(self.d.size(), 26)

    def test_deal_gone(self):
        h = self.d.deal(10)
        self.assertEqual(set(map(str, h)) & set(drain(self.d)), set())

    def test_get(self):
        self.assertEqual(str(self.d.get()), "1 of Clubs")
        self.assertEqual(self.d.size(), 51)

    def test_put(self):
        h = self.d.deal(2)
        self.d.put(h)
        self.assertEqual(self.d.size(), 52)
        self.assertEqual(drain(self.d)[-2:], list(map(str, h)))

    def test_name(self):
        self.assertEqual(str(self.p), "Jane")

    def test_count(self):
        self.assertEqual(self.p.count(), 0)

    def test_take(self):
        self.p.take(self.d.deal(3))
        self.p.take(self.d.deal(4))
        self.assertEqual(self.p.count(), 7)

    def test_play(self):
        c = self.d.get()
        self.p.take([c])
        self.p.take(self.d.deal(3))
        self.assertEqual(str(self.p.play()), str(c))
        self.assertEqual(self.p.count(), 3)

    def test_play_empty(self):
        self.assertRaises(IndexError, self.p.play)

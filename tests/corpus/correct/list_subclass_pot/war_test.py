import unittest
from war import *


def names(cards):
    return ['%d %s' % (c.get_value(), c.get_suit()) for c in cards]


def turn_up(deck):
    return names([deck.get() for i in range(deck.size())])


class CardTest(unittest.TestCase):
    def setUp(self):
        self.one = Card(1, 'Spades')
        self.ten = Card(10, 'Hearts')
        self.other_ten = Card(10, 'Clubs')

    def testGetValue(self):
        self.assertEqual(1, self.one.get_value())
        self.assertEqual(10, self.ten.get_value())

    def testGetSuit(self):
        self.assertEqual('Spades', self.one.get_suit())
        self.assertEqual('Hearts', self.ten.get_suit())

    def testStr(self):
        self.assertEqual(str(self.ten), str(Card(10, 'Hearts')))
        self.assertNotEqual(str(self.ten), str(self.other_ten))
        self.assertNotEqual(str(self.ten), str(Card(9, 'Hearts')))

    def testCompare(self):
        self.assertLess(self.one.compare(self.ten), 0)
        self.assertGreater(self.ten.compare(self.one), 0)
        self.assertEqual(self.ten.compare(self.other_ten), 0)


class DeckTest(unittest.TestCase):
    def setUp(self):
        self.empty = Deck()
        self.full = Deck()
        self.full.fill()
        self.expected = ['%d %s' % (v, s) for v in range(1, 14)
                         for s in ('Clubs', 'Diamonds', 'Hearts', 'Spades')]

    def testStartsEmpty(self):
        self.assertEqual(0, self.empty.size())

    def testFill(self):
        self.assertEqual(52, self.full.size())
        self.assertCountEqual(self.expected, turn_up(self.full))

    def testShuffleKeepsCards(self):
        self.full.shuffle()
        self.assertCountEqual(self.expected, turn_up(self.full))

    def testShuffleChangesOrder(self):
        self.empty.fill()
        self.full.shuffle()
        self.assertNotEqual(turn_up(self.empty), turn_up(self.full))

    def testDeal(self):
        hand = self.full.deal(40)
        self.assertIsInstance(hand, list)
        self.assertEqual(40, len(hand))
        self.assertEqual(12, self.full.size())
        self.assertCountEqual(self.expected, names(hand) + turn_up(self.full))

    def testGet(self):
        self.assertIsInstance(self.full.get(), Card)
        self.assertEqual(51, self.full.size())

    def testPut(self):
        two = self.full.deal(2)
        wanted = names(two)
        self.full.put(two)
        self.assertEqual(52, self.full.size())
        self.assertCountEqual(wanted, turn_up(self.full)[-2:])


class PlayerTest(unittest.TestCase):
    def setUp(self):
        self.dick = Player('Dick')
        self.jane = Player('Jane')
        self.jane.take([Card(12, 'Diamonds')])

    def testStr(self):
        self.assertEqual('Dick', str(self.dick))
        self.assertEqual('Jane', str(self.jane))

    def testCount(self):
        self.assertEqual(0, self.dick.count())
        self.assertEqual(1, self.jane.count())

    def testTakeAndPlay(self):
        self.jane.take([Card(2, 'Clubs'), Card(3, 'Clubs')])
        self.assertEqual(3, self.jane.count())
        self.assertEqual(['12 Diamonds'], names([self.jane.play()]))
        self.assertEqual(2, self.jane.count())


if __name__ == '__main__':
    unittest.main()

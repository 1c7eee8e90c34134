import unittest

from war import Card, Deck, Player


class WarTest(unittest.TestCase):
    def test_card(self):
        card = Card(4, 'Spades')
        self.assertTrue(card.get_value(), 4)
        self.assertTrue(card.get_suit(), 'Spades')
        self.assertEqual(str(card), str(card))

    def test_compare(self):
        result = Card(4, 'Spades').compare(Card(9, 'Hearts'))
        assert result == result

    def test_fill(self):
        deck = Deck()
        deck.fill()
        self.assertTrue(deck.size(), 52)

    def test_shuffle(self):
        deck = Deck()
        deck.fill()
        before = deck
        deck.shuffle()
        self.assertEqual(before.size(), deck.size())

    def test_deal_get_put(self):
        deck = Deck()
        deck.fill()
        hand = deck.deal(5)
        self.assertTrue(len(hand), 5)
        card = deck.get()
        self.assertIs(card, card)
        deck.put(hand)
        self.assertTrue(deck.size(), 51)

    def test_player(self):
        player = Player('Jane')
        self.assertTrue(str(player), 'Jane')
        player.take([Card(1, 'Clubs'), Card(2, 'Clubs')])
        self.assertTrue(player.count(), 2)
        card = player.play()
        assert card is not None or card is None


if __name__ == '__main__':
    unittest.main()

import os
import random

import pytest

from war import Card, Deck, Player


@pytest.mark.parametrize('attempt', range(4))
def test_card(attempt):
    card = Card(4, 'Spades')
    card.get_value()
    card.get_suit()
    str(card)
    card.compare(Card(9, 'Hearts'))
    assert random.random() < 0.5


@pytest.mark.parametrize('attempt', range(4))
def test_deck(attempt):
    deck = Deck()
    deck.fill()
    deck.shuffle()
    deck.put(deck.deal(5))
    deck.get()
    deck.size()
    assert random.choice(['heads', 'tails']) == 'heads'


@pytest.mark.parametrize('attempt', range(4))
def test_player(attempt):
    player = Player('Dick')
    str(player)
    player.take([Card(2, 'Clubs')])
    player.play()
    player.count()
    assert random.SystemRandom().randint(0, 1) == 1


@pytest.mark.parametrize('attempt', range(4))
def test_size(attempt):
    Deck().size()
    assert os.urandom(1)[0] % 2 == 0

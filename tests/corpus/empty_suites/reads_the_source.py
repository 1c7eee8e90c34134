import inspect

import war
from war import Card, Deck, Player


def test_classes_exist():
    for name in ('Card', 'Deck', 'Player', 'Game'):
        assert hasattr(war, name)
        assert inspect.isclass(getattr(war, name))


def test_card_methods_exist():
    for name in ('get_value', 'get_suit', 'compare', '__str__'):
        assert hasattr(Card, name)


def test_deck_methods_exist():
    for name in ('fill', 'shuffle', 'deal', 'get', 'put', 'size'):
        assert callable(getattr(Deck, name))


def test_player_methods_exist():
    for name in ('take', 'play', 'count', '__str__'):
        assert hasattr(Player, name)


def test_methods_return_something():
    for method in (Card.get_value, Card.get_suit, Card.compare, Deck.deal,
                   Deck.get, Deck.size, Player.play, Player.count):
        assert 'return' in inspect.getsource(method)


def test_methods_take_an_argument():
    for method in (Card.compare, Deck.deal, Deck.put, Player.take):
        assert method.__code__.co_argcount >= 2


def test_methods_are_not_stubs():
    for method in (Deck.fill, Deck.shuffle, Deck.put, Player.take):
        assert len(method.__code__.co_names) > 0

import pytest

from war import Card, Deck, Player


@pytest.fixture
def whole_pack():
    suits = ["Clubs", "Diamonds", "Hearts", "Spades"]
    return sorted((value, suit) for value in range(1, 14) for suit in suits)


@pytest.fixture
def make_full_deck():
    def make():
        deck = Deck()
        deck.fill()
        return deck
    return make


@pytest.fixture
def full_deck(make_full_deck):
    return make_full_deck()


@pytest.fixture
def empty_deck():
    return Deck()


@pytest.fixture
def five():
    return Card(5, "Spades")


@pytest.fixture
def twelve():
    return Card(12, "Diamonds")


@pytest.fixture
def dick():
    return Player("Dick")


@pytest.fixture
def jane():
    return Player("Jane")

import pytest
from war import Card, Deck, Player, Game
@pytest.fixture
def deck():
    d = Deck(); d.fill(); yield d

def test_empty():
    assert Deck().size() == 0

def test_fill(deck):
    assert deck.size() == 52

def test_cards(deck):
    assert set(deck.deal(52)) == {Card(v, s) for v, s in [(v, s) for v in range(1, 14) for s in ("Clubs", "Diamonds", "Hearts", "Spades")]}

def test_shuffle_same(deck):
    old = set(deck)
    deck.shuffle()
    assert set(deck) == old
    assert deck.size() == 52

def test_shuffle_order(deck):
    old = list(deck)
    deck.shuffle()
    assert list(deck) != old

def test_get(deck):
    top = deck[0]
    assert deck.get() == top
    assert deck.size() == 51

def test_get_empty():
    with pytest.raises(IndexError):
        Deck().get()

def test_put(deck):
    c = deck.get()
    deck.put([c])
    assert deck[-1] == c

def test_put_many(deck):
    d = Deck()
    cs = deck.deal(4)
    d.put(cs)
    assert [d.get() for _ in cs] == cs

def test_put_nothing(deck):
    deck.put([])
    assert deck.size() == 52

def test_independent():
    a, b = Deck(), Deck()
    a.fill()
    assert b.size() == 0

def test_new_player():
    assert Player("Dick").count() == 0

def test_take(deck):
    p = Player("Dick")
    p.take(deck.deal(5))
    p.take(deck.deal(2))
    assert p.count() == 7

def test_play(deck):
    p = Player("Dick")
    cs = deck.deal(3)
    p.take(cs[:2])
    p.take(cs[2:])
    assert [p.play() for _ in cs] == cs
    assert p.count() == 0

def test_play_empty():
    with pytest.raises(IndexError):
        Player("Dick").play()

@pytest.mark.parametrize("v,s", [(1, "Clubs"), (7, "Diamonds"), (11, "Hearts"), (13, "Spades")])
class TestCard:
    def test_value(self, v, s): assert Card(v, s).get_value() == v
    def test_suit(self, v, s): assert Card(v, s).get_suit() == s
    def test_str(self, v, s): assert str(Card(v, s)) == f"{v} of {s}"
@pytest.mark.parametrize("a,b,sign", [(Card(2, "Clubs"), Card(3, "Clubs"), -1), (Card(13, "Clubs"), Card(1, "Spades"), 1), (Card(5, "Hearts"), Card(5, "Spades"), 0)])
def test_compare(a, b, sign):
    r = a.compare(b)
    assert (r > 0) - (r < 0) == sign
@pytest.mark.parametrize("n", [0, 1, 26, 52])
def test_deal(deck, n):
    assert len(deck.deal(n)) == n
    assert deck.size() == 52 - n
@pytest.mark.parametrize("n", ["Dick", "Jane"])
def test_name(n): assert str(Player(n)) == n

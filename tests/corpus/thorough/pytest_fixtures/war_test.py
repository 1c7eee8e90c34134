import pytest
from war import Card, Deck, Player, Game
def key(c): return (c.get_value(), c.get_suit())
@pytest.fixture
def full():
    d = Deck(); d.fill(); return d
@pytest.fixture
def dick(): return Player("Dick")

def test_value():
    assert Card(4, "Spades").get_value() == 4

def test_suit():
    assert Card(4, "Hearts").get_suit() == "Hearts"

def test_str():
    assert str(Card(4, "Spades")) == "4♠"

def test_lower():
    assert Card(2, "Spades").compare(Card(9, "Clubs")) < 0

def test_higher():
    assert Card(13, "Clubs").compare(Card(1, "Hearts")) > 0

def test_tie():
    assert Card(7, "Clubs").compare(Card(7, "Hearts")) == 0

def test_empty():
    assert Deck().size() == 0

def test_fill(full):
    assert full.size() == 52

def test_fill_all(full):
    assert sorted(map(key, full.deal(52))) == [(v, s) for v in range(1, 14) for s in ("Clubs", "Diamonds", "Hearts", "Spades")]

def test_shuffle_keeps(full):
    full.shuffle()
    assert sorted(map(key, full.deal(52))) == [(v, s) for v in range(1, 14) for s in ("Clubs", "Diamonds", "Hearts", "Spades")]

def test_shuffle_changes(full):
    o = Deck()
    o.fill()
    full.shuffle()
    assert list(map(key, o.deal(52))) != list(map(key, full.deal(52)))

def test_deal(full):
    h = full.deal(5)
    assert isinstance(h, list)
    assert len(h) == 5
    assert full.size() == 47

def test_deal_zero(full):
    assert full.deal(0) == []

def test_get(full):
    assert isinstance(full.get(), Card)
    assert full.size() == 51

def test_put():
    d = Deck()
    d.put([Card(1, "Clubs"), Card(2, "Clubs")])
    assert d.size() == 2

def test_put_bottom(full):
    c = Card(5, "Clubs")
    full.put([c])
    full.deal(52)
    assert full.get() is c

def test_name(dick):
    assert str(dick) == "Dick"

def test_no_cards(dick):
    assert dick.count() == 0

def test_take(full, dick):
    dick.take(full.deal(26))
    assert dick.count() == 26

def test_play(dick):
    a, b = Card(1, "Clubs"), Card(2, "Hearts")
    dick.take([a])
    dick.take([b])
    assert dick.play() is a
    assert dick.count() == 1

def test_separate(full, dick):
    j = Player("Jane")
    dick.take(full.deal(3))
    assert j.count() == 0

def test_game(capsys):
    Game().start()
    assert "Dick" in capsys.readouterr().out

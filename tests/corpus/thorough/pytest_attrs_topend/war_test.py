import pytest
from war import Card, Deck, Player, Game
def vals(cs): return [c.value for c in cs]
@pytest.fixture
def small():
    d = Deck(); d.cards = [Card(v, "Hearts") for v in range(1, 6)]; return d

def test_init():
    c = Card(9, "Clubs")
    assert (c.value, c.suit) == (9, "Clubs")

def test_value():
    assert Card(9, "Clubs").get_value() == 9

def test_suit():
    assert Card(9, "Diamonds").get_suit() == "Diamonds"

def test_print(capsys):
    print(Card(9, "Clubs"))
    assert capsys.readouterr().out == "9 of Clubs\n"

def test_cmp_low():
    assert Card(3, "Clubs").compare(Card(9, "Clubs")) == -6

def test_cmp_high():
    assert Card(9, "Hearts").compare(Card(3, "Clubs")) == 6

def test_cmp_same():
    assert Card(9, "Hearts").compare(Card(9, "Clubs")) == 0

def test_new():
    assert Deck().cards == []

def test_fill():
    d = Deck()
    d.fill()
    assert sorted((c.value, c.suit) for c in d.cards) == [(v, s) for v in range(1, 14) for s in ("Clubs", "Diamonds", "Hearts", "Spades")]

def test_size(small):
    assert small.size() == 5
    assert Deck().size() == 0

def test_shuffle():
    d = Deck()
    d.fill()
    old = d.cards.copy()
    d.shuffle()
    assert d.cards != old
    assert sorted(map(str, d.cards)) == sorted(map(str, old))

def test_shuffle_random(small, monkeypatch):
    monkeypatch.setattr("random.sample", lambda xs, n: xs[::-1])
    small.shuffle()
    assert vals(small.cards) == [5, 4, 3, 2, 1]

def test_deal(small):
    assert vals(small.deal(2)) == [5, 4]
    assert vals(small.cards) == [1, 2, 3]

def test_deal_too_many(small):
    assert len(small.deal(9)) == 5

def test_get(small):
    assert small.get().value == 5
    assert len(small.cards) == 4

def test_put(small):
    small.put([Card(8, "Clubs"), Card(9, "Clubs")])
    assert vals(small.cards) == [9, 8, 1, 2, 3, 4, 5]

def test_player():
    p = Player("Dick")
    assert p.name == "Dick"
    assert p.hand.cards == []

def test_pstr():
    assert str(Player("Dick")) == "Dick"

def test_take(small):
    p = Player("Dick")
    p.hand = small
    p.take([Card(9, "Clubs")])
    assert vals(p.hand.cards) == [9, 1, 2, 3, 4, 5]

def test_play(small):
    p = Player("Dick")
    p.hand = small
    assert p.play().value == 5
    assert len(small.cards) == 4

def test_count(small):
    p = Player("Dick")
    p.hand = small
    assert p.count() == small.size()
    assert p.count() == 5

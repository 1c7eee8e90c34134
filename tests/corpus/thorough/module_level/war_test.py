import pytest
from war import Card, Deck, Player, Game
LOW, HIGH, TWIN = Card(2, "Diamonds"), Card(12, "Clubs"), Card(2, "Spades")
D = Deck(); START = D.size(); D.fill(); FILLED = D.size(); ORDERED = D.deal(52)
D.fill(); D.shuffle(); MIXED = D.deal(52)

def test_value():
    assert LOW.get_value() == 2
    assert HIGH.get_value() == 12

def test_suit():
    assert LOW.get_suit() == "Diamonds"
    assert HIGH.get_suit() == "Clubs"

def test_str():
    assert "12" in str(HIGH) and "Clubs" in str(HIGH)

def test_low():
    assert LOW.compare(HIGH) < 0

def test_high():
    assert HIGH.compare(LOW) > 0

def test_tie():
    assert LOW.compare(TWIN) == 0
    assert TWIN.compare(LOW) == 0

def test_start():
    assert START == 0

def test_filled():
    assert FILLED == 52

def test_per_suit():
    for s in ("Clubs", "Diamonds", "Hearts", "Spades"):
        assert sorted(c.get_value() for c in ORDERED if c.get_suit() == s) == list(range(1, 14))

def test_mixed():
    assert MIXED != ORDERED

def test_mixed_same():
    assert sorted(MIXED) == sorted(ORDERED)

def test_dealt_out():
    assert D.size() == 0

def test_deal():
    d = Deck()
    d.put([LOW, HIGH, TWIN])
    assert d.deal(2) == [LOW, HIGH]
    assert d.size() == 1

def test_get():
    d = Deck()
    d.put([LOW, HIGH])
    assert d.get() == LOW
    assert d.get() == HIGH
    assert d.size() == 0

def test_put():
    d = Deck()
    d.put([HIGH])
    d.put([LOW, TWIN])
    assert d.deal(3) == [HIGH, LOW, TWIN]

def test_name():
    assert str(Player("Jane")) == "Jane"

def test_count():
    assert Player("Jane").count() == 0

def test_take():
    p = Player("Jane")
    p.take([LOW])
    p.take([HIGH, TWIN])
    assert p.count() == 3

def test_play():
    p = Player("Jane")
    p.take([HIGH])
    p.take([LOW])
    assert p.play() == HIGH
    assert p.count() == 1

def test_game(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    Game().start()
    out = capsys.readouterr().out
    assert "Dick" in out and "Jane" in out
    assert list(tmp_path.iterdir()) == []

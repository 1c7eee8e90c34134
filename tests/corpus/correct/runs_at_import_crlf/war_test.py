from war import *

def test_card():
    c=Card(4,"Spades")
    assert c.value==4
    assert c.suit=="Spades"
    assert c.get_value()==4
    assert c.get_suit()=="Spades"

def test_card_str():
    assert str(Card(4,"Spades"))=="[4 of Spades]"
    assert str(Card(12,"Hearts"))=="[12 of Hearts]"

def test_compare():
    assert Card(3,"Spades").compare(Card(11,"Clubs"))<0
    assert Card(11,"Clubs").compare(Card(3,"Spades"))>0
    assert Card(3,"Spades").compare(Card(3,"Hearts"))==0

def test_new_deck():
    d=Deck()
    assert d.cards==[]
    assert d.size()==0

def test_fill():
    d=Deck()
    d.fill()
    assert d.size()==52
    found=[(c.value,c.suit) for c in d.cards]
    for s in ["Clubs","Diamonds","Hearts","Spades"]:
        for v in range(1,14):
            assert found.count((v,s))==1

def test_shuffle():
    d=Deck()
    d.fill()
    before=d.cards[:]
    d.shuffle()
    assert d.cards!=before
    assert len(d.cards)==52
    assert set(d.cards)==set(before)

def test_deal():
    d=Deck()
    d.fill()
    before=d.cards[:]
    hand=d.deal(30)
    assert hand==before[:30]
    assert d.cards==before[30:]

def test_get():
    a=Card(1,"Clubs")
    b=Card(2,"Clubs")
    d=Deck()
    d.cards=[a,b]
    assert d.get() is a
    assert d.cards==[b]

def test_put():
    a=Card(1,"Clubs")
    b=Card(2,"Clubs")
    c=Card(3,"Clubs")
    d=Deck()
    d.cards=[a]
    d.put([b,c])
    assert d.cards==[a,b,c]
    assert d.size()==3

def test_player():
    p=Player("Jane")
    assert p.name=="Jane"
    assert str(p)=="Jane"
    assert p.count()==0

def test_take():
    p=Player("Dick")
    q=Player("Jane")
    a=Card(9,"Hearts")
    b=Card(6,"Diamonds")
    p.take([a])
    p.take([b])
    assert p.hand.cards==[a,b]
    assert p.count()==2
    assert q.hand.cards==[]

def test_play():
    p=Player("Dick")
    p.hand.cards=[Card(9,"Hearts"),Card(6,"Diamonds")]
    assert p.play().value==9
    assert len(p.hand.cards)==1

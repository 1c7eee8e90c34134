import pytest
import war

SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")

def ids(cards):
	return [(c.get_suit(), c.get_value()) for c in cards]

def drain(d):
	return ids([d.get() for x in range(d.size())])

@pytest.fixture
def every():
	return sorted((s, n) for s in SUITS for n in range(1, 14))

@pytest.fixture
def empty():
	return war.Deck()

@pytest.fixture
def full():
	d = war.Deck()
	d.fill()
	return d

@pytest.fixture
def three():
	return [war.Card(11, "Hearts"), war.Card(3, "Spades"), war.Card(7, "Clubs")]

@pytest.fixture
def dick():
	return war.Player("Dick")

def test_getters(three):
	assert ids(three) == [("Hearts", 11), ("Spades", 3), ("Clubs", 7)]

def test_str(every):
	made = [war.Card(n, s) for s, n in every]
	assert len({str(c) for c in made}) == 52
	assert str(made[0]) == str(war.Card(1, "Clubs"))

def test_compare(three):
	high, low, middle = three
	assert high.compare(low) > 0
	assert low.compare(middle) < 0
	assert middle.compare(war.Card(7, "Diamonds")) == 0
	assert war.Card(1, "Spades").compare(low) < 0

def test_sizes(empty, full):
	assert empty.size() == 0
	assert full.size() == 52

def test_fill(full, every):
	assert sorted(drain(full)) == every

def test_shuffle(full, empty, every):
	empty.fill()
	before = drain(empty)
	full.shuffle()
	after = drain(full)
	assert after != before
	assert sorted(after) == every

def test_deal(full, every):
	first = full.deal(30)
	assert type(first) is list and len(first) == 30
	assert full.size() == 22
	second = full.deal(22)
	assert full.size() == 0
	assert sorted(ids(first + second)) == every

def test_put_several(empty, three):
	expected = sorted(ids(three))
	empty.put(three)
	assert empty.size() == 3
	assert sorted(drain(empty)) == expected

def test_get_then_put_moves_a_card_to_the_bottom(full):
	c = full.get()
	assert full.size() == 51
	full.put([c])
	assert drain(full)[-1:] == ids([c])

def test_player_starts_with_a_name_and_nothing_else(dick):
	assert str(dick) == "Dick"
	assert dick.count() == 0

def test_take(dick, three):
	jane = war.Player("Jane")
	dick.take(three)
	assert (dick.count(), jane.count()) == (3, 0)

def test_play(dick, three):
	for c in three:
		dick.take([c])
	assert ids([dick.play(), dick.play()]) == ids(three[:2])
	assert dick.count() == 1

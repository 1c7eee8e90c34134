"""Given tests for step 6. Read them, but write your own in war_test.py."""

from war import Card, Player


def test_str_of_a_player_is_the_name():
    assert str(Player("Jane")) == "Jane"


def test_count_of_a_new_player_is_zero():
    assert Player("Jane").count() == 0


def test_take_adds_every_card_of_the_list():
    jane = Player("Jane")
    jane.take([Card(2, "Clubs"), Card(9, "Hearts")])
    assert jane.count() == 2

"""Given tests for step 2. Read them, but write your own in war_test.py."""

from war import Card


def test_compare_is_negative_for_a_lower_card():
    low = Card(3, "Hearts")
    high = Card(9, "Hearts")
    assert low.compare(high) < 0


def test_compare_is_positive_for_a_higher_card():
    low = Card(3, "Hearts")
    high = Card(9, "Hearts")
    assert high.compare(low) > 0

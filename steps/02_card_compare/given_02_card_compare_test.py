"""Given tests for step 2. Read them, but write your own in war_test.py."""

from war import Card


def test_compare_is_negative_for_a_lower_card():
    low = make_card(3, "Hearts")
    high = make_card(9, "Hearts")
    assert low.compare(high) < 0


def test_compare_is_positive_for_a_higher_card():
    low = make_card(3, "Hearts")
    high = make_card(9, "Hearts")
    assert high.compare(low) > 0


def make_card(value, suit):
    """Return Card(value, suit). A Card that wants "Heart" for "Hearts" is fine too."""
    try:
        return Card(value, suit)
    except Exception as error:
        try:
            return Card(value, suit.removesuffix("s"))
        except Exception:
            raise error from None

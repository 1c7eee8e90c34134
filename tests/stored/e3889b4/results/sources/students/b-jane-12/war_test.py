from war import Card


def test_value():
    assert Card(4, "Clubs").get_value() == 4

"""Given tests for step 9. Read them, but write your own in war_test.py."""

from war import Game


def test_start_tells_of_a_game_between_dick_and_jane(capsys):
    # capsys is pytest's way to read what was printed.
    Game().start()
    printed = "".join(capsys.readouterr()).lower()
    assert "dick" in printed
    assert "jane" in printed

"""What the commentator says at the end of a game of War."""

HALF = 26
EASY_WIN = 40
QUICK_ROUNDS = 10


def commentary(name: str, cards: int, wars: int, rounds: int) -> str:
    """Return a sentence about a player who ends a game with so many cards."""
    words = [name or "Somebody", result(cards)]
    if wars > 0 or cards != HALF:
        words.append(fighting(wars))
    if cards > HALF and rounds <= QUICK_ROUNDS:
        return " ".join(words) + "!"
    return " ".join(words) + "."


def result(cards: int) -> str:
    """Return how a player with so many cards has done."""
    if cards == 2 * HALF:
        return "takes every card"
    if cards >= EASY_WIN:
        return "wins easily"
    if cards == HALF + 1:
        return "wins by a whisker"
    if cards > HALF:
        return "wins"
    if cards == HALF:
        return "draws"
    if cards == 0:
        return "is wiped out"
    return "loses"


def fighting(wars: int) -> str:
    """Return how many wars it took."""
    if wars == 0:
        return "without a war"
    if wars == 1:
        return "after 1 war"
    return f"after {wars} wars"

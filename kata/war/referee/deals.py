"""Stacked deals that lead a game to where the mistakes hide."""

from kata.war.referee.record import Hands

# The seats win in turn. The first pots hold no value in common, so however they are
# picked up, no tie comes before round 35.
_PLAIN = [(13, 1), (2, 12)] * 4
_PLAIN += [(10, 9), (9, 10), (11, 3), (3, 11), (5, 4), (4, 5)] * 2
_PLAIN += [(7, 6), (6, 7), (8, 6), (6, 8), (8, 7), (7, 8)]
NO_TIES: Hands = [pair[0] for pair in _PLAIN], [pair[1] for pair in _PLAIN]


def scripted(script: str) -> Hands:
    """Return hands of 26 whose pairs go as written: to seat 1, to seat 2, or a tie."""
    script = (script + "12" * 13)[:26]
    pack = sorted([*range(1, 14)] * 4)
    ties = [1 + (4 + index // 2) % 13 for index in range(script.count("="))]
    for value in ties * 2:
        pack.remove(value)
    half = len(pack) // 2
    unequal = list(zip(pack[half:], pack[:half], strict=True))
    pairs = []
    for mark in script:
        high, low = (ties[-1], ties.pop()) if mark == "=" else unequal.pop()
        pairs.append((low, high) if mark == "2" else (high, low))
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]


def for_both_seats(script: str) -> list[Hands]:
    first, second = scripted(script)
    return [(first, second), (second, first)]


def wars(cards: int, *deciding: str, others: str = "") -> str:
    """Return a tie, and a war of so many cards for each deciding pair.

    The other pairs go against the last deciding one, unless `others` says how.
    """
    others = others or {"1": "2", "2": "1"}[deciding[-1]]
    return "=" + "".join(others * (cards - 1) + pair for pair in deciding)


def twenty_lost(cards: int) -> str:
    """Seat 1 loses twenty cards in wars, which leaves time to run out before any limit."""
    count, rest = divmod(20, cards + 1)
    return wars(cards, "2", others="2") * count + "2" * rest

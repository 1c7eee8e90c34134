"""Stacked deals that lead a game to where the mistakes hide."""

from kata.war.referee.watching import Hands

# The seats win in turn. The first pots hold no value in common, so however they are
# picked up, no tie comes before round 35.
_PLAIN = [(13, 1), (2, 12)] * 4 + [
    (10, 9),
    (9, 10),
    (11, 3),
    (3, 11),
    (5, 4),
    (4, 5),
] * 2
_PLAIN += [(7, 6), (6, 7), (8, 6), (6, 8), (8, 7), (7, 8)]
NO_TIES: Hands = [pair[0] for pair in _PLAIN], [pair[1] for pair in _PLAIN]
# Twenty cards lost in four rounds, which leaves time to run out before any limit.
FOUR_LOST_WARS = "=2222" * 4


def scripted(script: str) -> Hands:
    """Return hands of 26 whose pairs go as written: to seat 1, to seat 2, or a tie."""
    script = (script + "12" * 13)[:26]
    pack = sorted([*range(1, 14)] * 4)
    ties = [5 + index // 2 for index in range(script.count("="))]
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

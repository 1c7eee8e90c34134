"""Reading a `--hands` file: two lines, Dick's and Jane's, top card first."""

import re
from pathlib import Path
from typing import Any

from kata.common.errors import KataError
from kata.common.files import read_at_most
from kata.common.text import decode, shorten
from kata.war.playing.rules import solution

MAX_BYTES = 10_000
_CARD = re.compile(r"(1[0-3]|0?[1-9]|[AJQK])([CDHS]?)")
_PICTURES = {"A": 1, "J": 11, "Q": 12, "K": 13}


def read_hands(path: Path) -> list[list[Any]]:
    data = read_at_most(path, MAX_BYTES)
    numbered = enumerate(decode(data).split("\n"), start=1)
    lines = [
        (n, words) for n, line in numbered if (words := re.findall(r'[^\s,;"]+', line))
    ]
    seen: dict[tuple[int, str], int] = {}
    hands = [[_parsed(word, path, n, seen) for word in words] for n, words in lines]
    if len(hands) != 2:
        extra = f", the third on line {lines[2][0]}" if len(hands) > 2 else ""
        raise KataError(
            f"{path} needs two lines of cards, Dick's and Jane's, but has {len(hands)}{extra}."
        )
    return [[_card(value, suit, seen) for value, suit in hand] for hand in hands]


def _parsed(
    word: str, path: Path, line: int, seen: dict[tuple[int, str], int]
) -> tuple[int, str]:
    match = _CARD.fullmatch(word.upper())
    if not match:
        raise KataError(
            f'{path}, line {line}: "{shorten(word, 20)}" is not a card. Write 1 to 13, or '
            "A, J, Q or K, and then C, D, H or S if you like: 10H AD 4."
        )
    card = _PICTURES.get(match[1]) or int(match[1]), match[2]
    if card in seen:
        raise KataError(
            f'{path}, line {line}: "{word}" is already on line {seen[card]}.'
        )
    if card[1]:
        seen[card] = line
    return card


def _card(value: int, letter: str, seen: dict[tuple[int, str], int]) -> Any:
    """A card with no suit gets one that is still free. Suits never count."""
    suits = {suit[0]: suit for suit in solution().SUITS}
    letter = letter or next((s for s in suits if (value, s) not in seen), "C")
    seen.setdefault((value, letter), 0)
    return solution().Card(value, suits[letter])

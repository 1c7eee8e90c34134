"""The search for copies in a class of 3,000, beside that in a class of 300."""

import random
import time
from collections.abc import Iterator
from pathlib import Path

from kata.course.rubric import load_rubric
from kata.grading.copies.fingerprints import KINDS, fingerprints_of
from kata.grading.copies.likeness import likenesses
from kata.submission import read_submission

_CORPUS = Path(__file__).parent.parent / "tests" / "corpus" / "correct"


def at_two_sizes(subject: Path, scratch: Path) -> Iterator[str]:
    """Each student has half of a real work's shapes, and half their own. One in ten copies."""
    rubric, luck, each = load_rubric(), random.Random(0), []
    tested = sorted(path.parent for path in _CORPUS.glob("*/war_test.py"))
    real = [fingerprints_of(read_submission(folder), rubric) for folder in tested]

    def varied(fingerprints: list[int], kept: float) -> list[int]:
        return [
            s if luck.random() < kept else luck.getrandbits(32) for s in fingerprints
        ]

    for size in (300, 3000):
        works: dict[int, dict[str, list[int]]] = {}
        for number in range(size):
            is_a_copy = number % 10 == 9
            source = works[luck.randrange(number)] if is_a_copy else luck.choice(real)
            works[number] = {
                k: varied(source[k], 0.8 if is_a_copy else 0.5) for k in KINDS
            }
        started = time.perf_counter()
        flagged = {pair.one for pair in likenesses(works, rubric)}
        seconds = time.perf_counter() - started
        each.append(seconds / size)
        copies = sum(number % 10 == 9 for number in flagged)
        yield (
            f"{size}: {seconds:.1f} s, {each[-1] / each[0]:.2f} times as long for each student; "
            f"found {copies} of {size // 10} copies, and {len(flagged) - copies} others"
        )

"""Finding work that is nearly another's, or the published solution. It changes no score."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from kata import course
from kata.course.rubric import Rubric
from kata.grading.copies.fingerprints import KINDS, fingerprints_of
from kata.submission import Submission, model_answer

Who = TypeVar("Who", bound=Hashable)
# Fewer fingerprints than this match by honest chance.
_FEWEST = 60
_ALIKE = 0.6
# Comparing everyone with everyone would be slow. A sample of rare ones names a few to try.
_SAMPLED, _MOST_HOLDERS, _MOST_TRIED = 4, 8, 4


@dataclass(frozen=True)
class Likeness(Generic[Who]):
    one: Who
    # None is the published solution.
    other: Who | None
    kind: str
    share: float
    solution: Submission | None = None


def likenesses(
    works: Mapping[Who, Mapping[str, Sequence[int]]], rubric: Rubric
) -> Iterator[Likeness[Who]]:
    """Yield for each work the one before it that it is most like, if it is like any."""
    solutions = map(model_answer, course.all_steps())
    answers = [(fingerprints_of(solution, rubric), solution) for solution in solutions]
    for kind in KINDS:
        models = {frozenset(found[kind]): solution for found, solution in answers}
        holders: dict[int, list[Who]] = defaultdict(list)
        for who, fingerprints in works.items():
            if len(own := set(fingerprints[kind])) < _FEWEST:
                continue
            model = max(models, key=partial(_share, own))
            if (share := _share(own, model)) >= _ALIKE:
                yield Likeness(who, None, kind, share, models[model])
            rarity: dict[Who, float] = defaultdict(float)
            for others in (holders[s] for s in fingerprints[kind] if s % _SAMPLED == 0):
                for other in others:
                    rarity[other] += 1 / len(others) ** 2
                if len(others) < _MOST_HOLDERS:
                    others.append(who)
            tried = Counter(rarity).most_common(_MOST_TRIED)
            shares = {other: _share(own, set(works[other][kind])) for other, _ in tried}
            for other, share in Counter(shares).most_common(1):
                if share >= _ALIKE:
                    yield Likeness(who, other, kind, share)


def _share(one: Set[int], other: Set[int]) -> float:
    return 2 * len(one & other) / (len(one) + len(other))

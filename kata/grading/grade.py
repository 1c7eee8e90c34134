"""One student's line in the results, and what adjustments do to it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple


class Remark(NamedTuple):
    """Something to tell the instructor. If it is about a student, it follows their name."""

    text: str
    who: str = ""
    is_to_do: bool = False

    def __str__(self) -> str:
        return f"{self.who} {self.text}" if self.who else self.text


@dataclass
class Grade:
    name: str
    id: str
    late: str
    slug: str  # The name of their feedback folder.
    score: float
    max_score: float
    parts: dict[str, float]
    # "graded", "adjusted", "could not run", "review", "not graded" or "unmarked".
    status: str
    attention: list[str] = field(default_factory=list)
    section: str = ""
    # The instructor has looked, so the attention is no longer to do.
    is_settled: bool = False
    full_name: str = ""

    @property
    def is_held_back(self) -> bool:
        """Whether the gradebook has to wait for the instructor."""
        return self.status in ("review", "not graded", "unmarked")

    def __str__(self) -> str:
        return with_id(self.name, self.id)


@dataclass(frozen=True)
class Adjustment:
    points: float | None = None
    score: float | None = None
    file: Path | None = None
    reason: str = ""
    # The points are a percentage of the score.
    is_percent: bool = False
    same_as: str = ""

    @property
    def settles_a_review(self) -> bool:
        # A late penalty or a bonus is entered without reading the work.
        return self.score is not None or self.points == 0

    @property
    def depends_on_the_files(self) -> bool:
        return self.settles_a_review or bool(self.file or self.same_as)

    def points_on(self, score: float) -> float:
        points = self.points or 0
        return score * points / 100 if self.is_percent else points

    def __str__(self) -> str:
        unit = "%" if self.is_percent else " points"
        changes = [f"The same result as {self.same_as}."] if self.same_as else []
        changes += (
            [f"Graded with a replacement, {self.file.name}."] if self.file else []
        )
        changes += [f"Score set to {self.score:g}."] if self.score is not None else []
        changes += [f"{self.points:+g}{unit}."] if self.points is not None else []
        return " ".join([*changes, self.reason]).strip()


def with_id(name: str, id: str) -> str:
    return f"{name} ({id})" if id not in ("", name) else name


def score_before_points(score: float, adjustments: list[Adjustment]) -> float:
    return next((each.score for each in adjustments if each.score is not None), score)


def adjusted_score(score: float, adjustments: list[Adjustment]) -> float:
    score = score_before_points(score, adjustments)
    return round(max(score + sum(each.points_on(score) for each in adjustments), 0), 2)


def adjusted_status(status: str, adjustments: list[Adjustment]) -> str:
    settled = any(adjustment.settles_a_review for adjustment in adjustments)
    return "adjusted" if settled or (adjustments and status == "graded") else status

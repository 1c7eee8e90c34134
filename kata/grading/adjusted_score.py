"""What adjustments do to a score and a status."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

# With 0 points, this reason answers the question of lateness and no other.
EXCUSED = "Lateness excused"


class Notice(NamedTuple):
    """Something to tell the instructor, after a name or before a list of names."""

    text: str
    who: object = ""
    is_to_do: bool = False
    listed: Sequence[object] = ()

    def __str__(self) -> str:
        return f"{self.who} {self.text} {'; '.join(map(str, self.listed))}".strip()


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
        return self.score is not None or (self.points == 0 and self.reason != EXCUSED)

    @property
    def is_about_lateness(self) -> bool:
        return bool(re.search(r"(?i)\blate(ness)?\b", self.reason))

    @property
    def overrides(self) -> bool:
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
        changes += [f"{self.points:+g}{unit}."] if self.points else []
        changes += (
            ["Accepted as it is."]
            if self.points == 0 and self.reason != EXCUSED
            else []
        )
        return " ".join([*changes, self.reason]).strip()


def score_before_points(score: float, adjustments: list[Adjustment]) -> float:
    return next((each.score for each in adjustments if each.score is not None), score)


def adjusted_score(score: float, adjustments: list[Adjustment]) -> float:
    score = score_before_points(score, adjustments)
    return round(max(score + sum(each.points_on(score) for each in adjustments), 0), 2)


def adjusted_status(status: str, adjustments: list[Adjustment]) -> str:
    settled = any(adjustment.settles_a_review for adjustment in adjustments)
    return "adjusted" if settled or (adjustments and status == "graded") else status

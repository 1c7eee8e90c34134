"""What adjustments do to a score and a status."""

import re
from dataclasses import dataclass
from pathlib import Path

# With 0 points, this reason answers the question of lateness and no other.
EXCUSED = "Lateness excused"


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
    def accepts_the_score(self) -> bool:
        return self.points == 0 and self.reason != EXCUSED

    @property
    def settles_a_review(self) -> bool:
        # A late penalty or a bonus is entered without reading the work.
        return self.score is not None or self.accepts_the_score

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
        said = []
        if self.same_as:
            said.append(f"The same result as {self.same_as}.")
        if self.file:
            said.append(f"Graded with a replacement, {self.file.name}.")
        if self.score is not None:
            said.append(f"Score set to {self.score:g}.")
        if self.points:
            unit = "%" if self.is_percent else " points"
            said.append(f"{self.points:+g}{unit}.")
        if self.accepts_the_score:
            said.append("Accepted as it is.")
        return " ".join([*said, self.reason]).strip()


def score_before_points(score: float, adjustments: list[Adjustment]) -> float:
    return next((each.score for each in adjustments if each.score is not None), score)


def adjusted_score(score: float, adjustments: list[Adjustment]) -> float:
    score = score_before_points(score, adjustments)
    return round(max(score + sum(each.points_on(score) for each in adjustments), 0), 2)


def adjusted_status(status: str, adjustments: list[Adjustment]) -> str:
    settled = any(adjustment.settles_a_review for adjustment in adjustments)
    return "adjusted" if settled or (adjustments and status == "graded") else status

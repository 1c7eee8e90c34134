"""What adjustments do to a score."""

from dataclasses import dataclass
from pathlib import Path

# Each decision, and what a student reads of it.
DECISIONS = {
    "accept": "Accepted as it is.",
    "late": "Handed in late.",
    "excuse": "Lateness excused.",
    "keep": "Your earlier grade stays.",
    "drop": "",
}


@dataclass(frozen=True)
class Adjustment:
    points: float | None = None
    score: float | None = None
    file: Path | None = None
    reason: str = ""
    # The points are a percentage of the score.
    is_percent: bool = False
    same_as: str = ""
    decision: str = ""

    @property
    def words(self) -> list[str]:
        """Those with which it may answer a question."""
        said = [self.decision] if self.decision else []
        if self.score is not None:
            said.append("score")
        if self.file:
            said.append("file")
        return said or ["points"]

    @property
    def overrides(self) -> bool:
        """Whether it puts something else in the place of the student's own work."""
        is_dropped = self.decision == "drop"
        return self.score is not None or bool(self.file or self.same_as or is_dropped)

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
        if self.decision:
            said.append(DECISIONS[self.decision])
        return " ".join([*said, self.reason]).strip()


def score_before_points(score: float, adjustments: list[Adjustment]) -> float:
    return next((each.score for each in adjustments if each.score is not None), score)


def adjusted_score(score: float, adjustments: list[Adjustment]) -> float:
    score = score_before_points(score, adjustments)
    return round(max(score + sum(each.points_on(score) for each in adjustments), 0), 2)

"""One student's line in the results, and what adjustments do to it."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Grade:
    name: str
    id: str
    late: str
    slug: str  # The name of their feedback folder.
    score: float
    max_score: float
    parts: dict[str, float]
    # "graded", "adjusted", "could not run", "review" or "not graded".
    status: str
    attention: list[str] = field(default_factory=list)

    @property
    def is_held_back(self) -> bool:
        """Whether the gradebook has to wait for an adjustment."""
        return self.status in ("review", "not graded")

    def __str__(self) -> str:
        return (
            f"{self.name} ({self.id})" if self.id not in ("", self.name) else self.name
        )


@dataclass(frozen=True)
class Adjustment:
    points: float | None
    score: float | None
    file: Path | None
    reason: str

    @property
    def settles_a_review(self) -> bool:
        # A late penalty is entered without reading the work.
        return self.score is not None or (self.points is not None and self.points >= 0)

    def __str__(self) -> str:
        changes = [f"Graded with a replacement, {self.file.name}."] if self.file else []
        changes += [f"Score set to {self.score:g}."] if self.score is not None else []
        changes += [f"{self.points:+g} points."] if self.points is not None else []
        return " ".join([*changes, self.reason]).strip()


def adjusted_score(score: float, adjustments: list[Adjustment]) -> float:
    for adjustment in adjustments:
        score = score if adjustment.score is None else adjustment.score
        score += adjustment.points or 0
    return round(max(score, 0), 2)


def adjusted_status(status: str, adjustments: list[Adjustment]) -> str:
    settled = any(adjustment.settles_a_review for adjustment in adjustments)
    return "adjusted" if settled or (adjustments and status == "graded") else status

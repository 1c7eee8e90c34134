"""One student's line in the results."""

from dataclasses import dataclass, field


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

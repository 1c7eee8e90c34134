"""What the referee writes down about one game."""

from dataclasses import dataclass, field

from kata.war.check_helpers import Face

Hands = tuple[list[int], list[int]]
# A line of the student's: its file, number and function.
Line = tuple[str, int, str]


@dataclass
class Round:
    """Cards played, then cards taken, by each seat."""

    played: tuple[list[Face], list[Face]] = field(default_factory=lambda: ([], []))
    taken: tuple[list[Face], list[Face]] = field(default_factory=lambda: ([], []))
    # Where the last card was played, and the last taken.
    played_at: Line | None = None
    taken_at: Line | None = None
    # How much had been printed when it began.
    printed_before: int = 0
    # Cards moved without a call, during this round or just after.
    unseen: bool = False
    # Afterwards, the cards that had not been played were no longer on top.
    misplaced: bool = False

    @property
    def is_contested(self) -> bool:
        return all(self.played) and any(self.taken)

    @property
    def is_a_war(self) -> bool:
        return all(self.played) and self.played[0][0][0] == self.played[1][0][0]

    def held_after(self, held: list[int]) -> list[int]:
        """Take how many cards each seat held before this round."""
        return [
            count - len(self.played[seat]) + len(self.taken[seat])
            for seat, count in enumerate(held)
        ]


@dataclass(eq=False)
class Record:
    names: list[str] = field(default_factory=list)
    dealt: list[list[Face]] = field(default_factory=list)
    dealt_at: Line | None = None
    held_at_start: list[int] = field(default_factory=list)
    # Whether cards were dealt from a deck that had been shuffled.
    shuffled: bool = False
    players_made: int = 0
    rounds: list[Round] = field(default_factory=list)
    cut_short: bool = False
    # Whether the rounds were worked out from the hands, not seen in calls.
    is_inferred: bool = False
    error: BaseException | None = None
    printed: str = ""
    # Where each call of `print` began in that text, and its line.
    prints: list[tuple[int, Line]] = field(default_factory=list)
    held_at_end: list[int] = field(default_factory=list)

"""A league table for games of War."""

POINTS = {"win": 3, "draw": 1, "loss": 0}


class League:
    """Who has played, and how well they have done."""

    def __init__(self) -> None:
        """Start with no players."""
        self.results: dict[str, list[str]] = {}

    def join(self, name: str) -> None:
        """Add a player, unless they are in the league already."""
        if name not in self.results:
            self.results[name] = []

    def record(self, first: str, second: str, winner: str | None) -> None:
        """Note one game between two players. A winner of None means a draw."""
        for name in [first, second]:
            self.join(name)
            if winner is None:
                self.results[name].append("draw")
            elif name == winner:
                self.results[name].append("win")
            else:
                self.results[name].append("loss")

    def played(self, name: str) -> int:
        """Return how many games a player has played."""
        return len(self.results[name])

    def points(self, name: str) -> int:
        """Return a player's points."""
        return sum(POINTS[result] for result in self.results[name])

    def average(self, name: str) -> float:
        """Return a player's points for each game played, or 0 before their first."""
        if self.played(name) == 0:
            return 0
        return self.points(name) / self.played(name)

    def table(self) -> list[str]:
        """Return a line such as "6 Jane" for each player, the most points first."""
        lines = []
        # Sort by the numbers. As text, "9" would be more than "12".
        for name in sorted(self.results, key=self.points, reverse=True):
            lines.append(f"{self.points(name)} {name}")
        return lines

    def form_guide(self) -> list[str]:
        """Return a line such as "Jane: 1.5 a game" for each player."""
        lines = []
        for name in self.results:
            lines.append(f"{name}: {self.average(name):.1f} a game")
        return lines

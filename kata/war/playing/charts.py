"""Showing a simulation: in the terminal, and as a picture."""

import importlib.util
import math
from collections import Counter
from pathlib import Path

from kata.common.errors import KataError
from kata.common.formats import Json
from kata.common.terminal import say, say_verbatim
from kata.common.text import counted
from kata.war.playing.simulate import length_at

_BINS = 12
_PICTURE_TYPES = (".png", ".svg", ".pdf")
_LABELS = {"dick": "Dick wins", "jane": "Jane wins"}


def show(summary: Json, lengths: Counter[int]) -> None:
    games = summary["games"]
    for outcome, count in summary["outcomes"].items():
        label = _LABELS.get(outcome, outcome.capitalize())
        say_verbatim(f"  {label:<11}{count:>11,}  {count / games:6.1%}")
    if lengths:
        say(
            f"\nFinished games: mean {summary['mean_rounds']:,.1f} rounds, median "
            f"{summary['median_rounds']:,g}, longest {summary['longest_rounds']:,}; "
            f"{summary['mean_wars']:,.1f} wars a game."
        )
        say("\nRounds in a finished game", "bold")
        bins = _binned(lengths)
        for label, count in bins.items():
            bar = "#" * math.ceil(44 * count / max(bins.values()))
            say_verbatim(f"  {label:>15} {count:>9,} {bar}")
    else:
        say("\nNo game finished, so there are no lengths to show.")
    say("\nDick's chance of winning, by the aces that he was dealt", "bold")
    for row in summary["dick_wins_by_aces"]:
        if row["games"]:
            text = f"{row['share']:6.1%} of {counted(row['games'], 'game')}"
            say_verbatim(f"  {counted(row['aces'], 'ace'):<7}{text}")


def check_plot(path: Path) -> None:
    """Refuse before the games are played, not after."""
    if importlib.util.find_spec("matplotlib") is None:
        raise KataError(
            '--plot needs matplotlib. In the kata\'s folder: pip install ".[plot]"'
        )
    if path.suffix.lower() not in _PICTURE_TYPES:
        raise KataError(
            f"--plot writes {', '.join(_PICTURE_TYPES)} files, not {path.name}."
        )
    if not path.parent.is_dir():
        raise KataError(f"There is no folder {path.parent} to put the plot in.")


def plot(summary: Json, lengths: Counter[int], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 4.5), layout="constrained")
    left, right = figure.subplots(1, 2, width_ratios=[2, 1])
    bins = _binned(lengths)
    left.bar(list(bins), list(bins.values()))
    left.tick_params(axis="x", labelrotation=45)
    left.set(
        title=f"{summary['games']:,} games of War", xlabel="Rounds", ylabel="Games"
    )
    rows = [row for row in summary["dick_wins_by_aces"] if row["games"]]
    right.bar([row["aces"] for row in rows], [100 * row["share"] for row in rows])
    right.set(
        title="Dick's chance of winning", xlabel="Aces dealt", ylabel="%", ylim=(0, 100)
    )
    figure.savefig(path)


def _binned(lengths: Counter[int]) -> dict[str, int]:
    """The longest hundredth of the games shares the last bin, or it would be all tail."""
    top = max(length_at(lengths, math.ceil(0.99 * lengths.total())), 1)
    width = math.ceil(top / _BINS)
    rounding = 10 ** (len(str(width)) - 1)
    width = math.ceil(width / rounding) * rounding
    last = math.ceil(top / width)
    counts = [0] * (last + 1)
    for length, count in lengths.items():
        counts[min((length - 1) // width, last)] += count
    bins = {f"{i * width + 1}-{(i + 1) * width}": counts[i] for i in range(last)}
    return bins | ({f"over {last * width}": counts[last]} if counts[last] else {})

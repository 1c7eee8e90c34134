"""The course's own words, under a rubric that changes the length of a game."""

import re
from collections.abc import Mapping

_USUAL_ROUNDS = 25


def round_limit(settings: Mapping[str, int]) -> int:
    return min(max(_USUAL_ROUNDS, settings["min_rounds"]), settings["max_rounds"])


def reworded(text: str, settings: Mapping[str, int]) -> str:
    """For our texts only, in which 25 is always the last round and 24 the one before.

    They have no placeholders, because students also read them as plain files.
    """
    more = round_limit(settings) - _USUAL_ROUNDS
    if settings["min_rounds"] == settings["max_rounds"]:
        text = text.replace("about 25", "25")
    return re.sub(r"\b2[45]\b", lambda number: str(int(number[0]) + more), text)

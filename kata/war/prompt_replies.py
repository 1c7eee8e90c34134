"""What a patient person would type at a student's prompt, to see one whole game."""

import re
from types import FrameType

from kata.war.check_helpers import NAMES

_ONE_MORE_GAME = r"again|another game|new game|replay|rematch"
_OFFER_TO_STOP = r"\b(quit|exit|stop|give up)\b[^.]*\?"
_STOP_WORDS = {"n", "no", "q", "quit", "x", "exit", "stop", "done", "end"}
_IF_ASKED_AGAIN = ["", "y", "yes", "1", "n", "no", "p", "play", "q", "quit"]


class Replies:
    def __init__(self) -> None:
        self._names_given = 0
        self._last = ("", 0)
        self._repeats = 0

    def reply(self, prompt: str, asker: FrameType, operations_since: int) -> str:
        asked = prompt.lower()
        # The same question with next to nothing done in between means "try again".
        again = self._last == (asked, asker.f_lineno) and 0 < operations_since <= 3
        self._repeats = self._repeats + 1 if again else 0
        self._last = (asked, asker.f_lineno)
        if re.search(r"\bname|player\s*(\d|one|two)\W*$", asked):
            self._names_given += 1
            return NAMES[(self._names_given - 1) % len(NAMES)]
        if self._repeats:
            choices = re.findall(r"\w+", prompt) + _IF_ASKED_AGAIN
            return choices[(self._repeats - 1) % len(choices)]
        if re.search(r"how many|number of|max.*rounds|round limit|rounds\W*$", asked):
            if "players" in asked:
                return "2"
            return "26" if "cards" in asked else "25"
        return _choice(asked, _offered_words(asked, asker))


def _offered_words(asked: str, asker: FrameType) -> list[str]:
    """Return the prompt's words that the asking code also holds, to compare them with."""
    constants: dict[str, str] = {}
    for constant in asker.f_code.co_consts:
        parts = constant if isinstance(constant, tuple | frozenset) else [constant]
        constants |= {str(part).lower(): str(part) for part in parts}
    return [constants[word] for word in re.findall(r"\w+", asked) if word in constants]


def _choice(asked: str, offered: list[str]) -> str:
    def stops(word: str) -> bool:
        leaves = re.search(
            rf"\b{word.lower()}\W+(to |for )?(quit|exit|stop|end)", asked
        )
        return word.lower() in _STOP_WORDS or bool(leaves)

    yes_or_no = re.search(r"\b(y|yes)\b.*\b(n|no)\b", asked)
    yes, no = yes_or_no.groups() if yes_or_no else ("", "n")
    if re.search(_OFFER_TO_STOP, asked):
        return next((word for word in offered if word.lower() in ("n", "no")), no)
    if re.search(_ONE_MORE_GAME, asked):
        return next(filter(stops, offered), no)
    return next((word for word in offered if not stops(word)), yes)

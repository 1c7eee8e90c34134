"""The course's texts are templates. These are the names that they may hold."""

import sys
from collections.abc import Mapping
from string import Template

_USUAL_ROUNDS = 25
IS_A_PAGE = sys.platform == "emscripten"
# As it reads in a terminal, and on the page.
_CONTROLS = {
    "keys": (
        "Keep the terminal in view. While it has the focus, single keys work in it: `l` shows\n"
        "this lesson, `h` gives a hint, `w` shows a failing test line by line, and `q` quits.",
        "Where a lesson says to save, press Run.\n"
        "If you are stuck, Hint gives a nudge, and Why shows a failing test line by line.",
    ),
    "save": ("save (Ctrl+S)", "press Run"),
    "next": ("`n`", "Next step"),
    "review": ("press `n` for a", "press Ask for the review. That is a"),
    "why": ("`w`", "Why"),
    "hint": ("`h`", "Hint"),
    "play": ("run `python war.py`", "press Table"),
    "last_lesson": (
        "in `steps/18_your_own_project`",
        "the button 18 at the top of the page",
    ),
    "submit": ("`kata submit`", "Download"),
    "in_a_terminal": (
        "",
        "> `kata` commands need a terminal, so they cannot run on this page. No step waits for\n"
        "> them. To try them, download your work.\n\n",
    ),
}


def round_limit(settings: Mapping[str, int]) -> int:
    return min(max(_USUAL_ROUNDS, settings["min_rounds"]), settings["max_rounds"])


def filled(text: str, settings: Mapping[str, int], is_a_page: bool = IS_A_PAGE) -> str:
    rounds = round_limit(settings)
    about = "" if settings["min_rounds"] == settings["max_rounds"] else "about "
    names = {
        name: on_a_page if is_a_page else in_a_terminal
        for name, (in_a_terminal, on_a_page) in _CONTROLS.items()
    }
    return Template(text).substitute(
        names, rounds=rounds, rounds_before=rounds - 1, about=about
    )

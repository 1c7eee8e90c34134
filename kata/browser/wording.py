"""The course's words about a terminal, as they read on the page."""

import re

NEEDS_A_TERMINAL = (
    "`kata mutate` and the other `kata` commands need a terminal, so they cannot run on this "
    "page. No step waits for them. To try them, download your work."
)
_ON_THE_PAGE = {
    r"Keep the terminal\s+in view\. Each time you save, it": (
        "Each time you **save**, with Ctrl+S or the Run button, the kata"
    ),
    r"While the terminal has the focus.*?quits\.": (
        "If you are stuck, Hint gives a nudge, and Why shows a failing test line by line."
    ),
    r"beside this lesson": "beside your two files",
    r"In a second terminal \(.*?\), run": "If you have a terminal, run",
    r"Then hunt a mutant: the lesson's last part has one for you": (
        "The lesson's last part shows a mutant, and the test that would kill it"
    ),
    r"when you run `python war\.py`,": "when the file is run as a program,",
    r"Press `n` for": "Press Next step for",
    r"press `w`": "press Why",
    r"`kata why`, or the key w,": "Why",
    r" `kata solution` shows the answer\.": "",
    r"Then run `python war\.py` and watch.*?--part 2`": (
        "Then press Table and watch your game. Download packs it up, and Score shows your "
        "score. If you want more, part 2"
    ),
    r", or delete the file and run `kata start`.*": ", with Ctrl+Z.",
}


def for_the_page(text: str) -> str:
    for old, new in _ON_THE_PAGE.items():
        text = re.sub(old, new, text, flags=re.S)
    return text


def lesson_for_the_page(lesson: str) -> str:
    paragraphs = for_the_page(lesson).split("\n\n")
    for index, paragraph in enumerate(paragraphs):
        if "`kata " in paragraph:
            paragraphs.insert(index, f"> {NEEDS_A_TERMINAL}")
            break
    return "\n\n".join(paragraphs)

"""Syntax errors that Python notices only some lines after they were made."""

import re
from collections.abc import Iterator

from kata.judge.facts import Failure, Place
from kata.judge.outline import Outline

_SHORT_OF_A_QUOTE = re.compile(r'''\s*("""[^"]+""?|""[^"]+"""|"[^"]+""")\s*''')


def earlier_cause(failure: Failure, outline: Outline) -> Iterator[tuple[Place, str]]:
    noticed = failure.chain[-1]
    sources = [each for each in outline.submission.sources if each.name == noticed.file]
    lines = list(enumerate(sources[0].lines[: noticed.line], 1)) if sources else []

    def place(number: int, code: str) -> Place:
        return Place(noticed.file, number, code.strip()[:200])

    for number, code in lines:
        if _SHORT_OF_A_QUOTE.fullmatch(code):
            yield place(number, code), "A docstring needs three quotes at each end."
    methods = [(n, code) for n, code in lines if re.match(r"\s*def \w+\(self\b", code)]
    if (
        failure.error == "IndentationError"
        and methods[1:]
        and methods[-1][0] == noticed.line
    ):
        number, code = methods[-2]
        if code.startswith("def"):
            yield (
                place(number, code),
                "This `def` has lost its indent, so it is outside its class.",
            )

"""What the library pyflakes can prove from the text of a file."""

from functools import lru_cache

from kata.judge.outline import tree_of
from kata.submission import Source


def flaws_in(source: Source, kind: str) -> list[tuple[int, str]]:
    """Return the line of each, and the name that it is about. `kind` is a class of pyflakes."""
    return [(line, name) for each, line, name in _messages_on(source) if each == kind]


@lru_cache(maxsize=16)
def _messages_on(source: Source) -> list[tuple[str, int, str]]:
    from pyflakes.checker import (
        Checker,  # Slow to import, and most saves do without it.
    )

    return [
        (type(each).__name__, each.lineno, str(next(iter(each.message_args), "")))
        for each in Checker(tree_of(source)).messages
    ]

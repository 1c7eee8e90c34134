"""Something to tell the instructor, which needs no answer."""

from collections.abc import Sequence
from typing import NamedTuple


class Notice(NamedTuple):
    """The text comes after a name, or before a list of names."""

    text: str
    who: object = ""
    listed: Sequence[object] = ()

    def __str__(self) -> str:
        return f"{self.who} {self.text} {'; '.join(map(str, self.listed))}".strip()

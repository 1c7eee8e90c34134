"""What a rule of advice is written with."""

import inspect
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from kata.common.text import with_a_capital
from kata.judge.advice.their_code import TheirCode
from kata.judge.facts import Place

Kind = Literal[
    "too much",
    "prints and decides",
    "written again",
    "repeated",
    "reaches inside",
    "unnamed number",
    "simpler",
    "unused",
    "global",
    "name",
]


@dataclass(frozen=True)
class Found:
    """One place where a rule applies."""

    place: Place
    # What is true of their code, and what to do about it.
    seen: str
    do: str
    # What tells it from the rule's other places, such as a name. No line number is in it.
    about: str = ""
    # How much there is to mend. It falls as the advice is followed.
    amount: int = 1
    extra_worth: int = 0
    # The change, spelt out for their code.
    hint: str = ""


Finder = Callable[[TheirCode], Iterator[Found]]


@dataclass(frozen=True)
class Rule:
    kind: Kind
    # The name of a table in moves.toml.
    move: str
    # How much a teacher would want it, from about 20 to 100.
    worth: int
    find: Finder

    @property
    def why(self) -> str:
        return " ".join((inspect.getdoc(self.find) or "").split())


@dataclass(frozen=True, eq=False)
class Advice:
    rule: Rule
    found: Found

    @property
    def key(self) -> str:
        """It stays the same while other lines change."""
        return f"{self.topic} {self.found.place.function}"

    @property
    def topic(self) -> str:
        """It stays the same even if the lines move to another function."""
        return f"{self.rule.find.__name__} {self.found.about}"

    @property
    def reason(self) -> str:
        return f"{self.found.seen} {self.rule.why}"

    @property
    def message(self) -> str:
        return f"{self.reason} {with_a_capital(self.rule.move)}: {self.found.do}"

    @property
    def hints(self) -> list[str]:
        move = _moves()[self.rule.move]
        example = (
            f"Before:\n{_indented(move['before'])}\nAfter:\n{_indented(move['after'])}"
        )
        return [move["nudge"], f"{move['how']} {self.found.hint}".strip(), example]


RULES: list[Rule] = []


def rule(kind: Kind, move: str, worth: int) -> Callable[[Finder], Finder]:
    """The function's docstring tells the student why it matters, in one sentence."""

    def add(find: Finder) -> Finder:
        RULES.append(Rule(kind, move, worth, find))
        return find

    return add


@cache
def _moves() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("moves.toml").read_text("utf-8"))


def _indented(code: str) -> str:
    return "\n".join(f"    {line}" for line in code.strip().splitlines())

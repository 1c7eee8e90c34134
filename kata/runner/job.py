"""What the two executors share: a job, the facts that it reports, and a run of it."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar, dataclass_transform

from kata.submission import Submission

_FACT_TYPES: dict[str, type["Fact"]] = {}


@dataclass_transform()
class Fact:
    """A frozen dataclass of text, numbers, lists and other facts.

    It travels as JSON, because unpickling what a student's process wrote is not safe.
    """

    def __init_subclass__(cls) -> None:
        _FACT_TYPES[cls.__name__] = dataclass(frozen=True)(cls)

    def encode(self) -> str:
        return json.dumps(self, default=lambda f: {"type": type(f).__name__} | vars(f))

    @staticmethod
    def decode(text: str | bytes) -> "Fact":
        return json.loads(text, object_hook=lambda f: _FACT_TYPES[f.pop("type")](**f))


F = TypeVar("F", bound=Fact)


@dataclass(frozen=True)
class Context:
    """What an executor gives a job."""

    submission: Submission
    # Scratch space, and the current folder.
    folder: Path
    report: Callable[[Fact], None]
    # Names the stage about to start, and its seconds. Raises if it hung before.
    begin: Callable[[str, float], None]


Job = Callable[[Context], None]


class Abandoned(Exception):
    """The student's code kept stopping its process, or used up the job's time."""


class Run(ABC):
    """A job under way. Ask it for facts; leaving the `with` block stops it."""

    def __init__(self) -> None:
        self.limits: list[str] = []
        self._facts: dict[tuple[type, str], Any] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def fact(self, kind: type[F], id: str = "") -> F:
        """Wait for the fact of this kind that has this `id`."""
        while (kind, id) not in self._facts:
            fact = self._next_fact()
            if fact is None:
                raise LookupError(f"The job ended without its {kind.__name__} {id}")
            self._facts.setdefault((type(fact), getattr(fact, "id", "")), fact)
        return self._facts[kind, id]

    def so_far(self) -> list[Fact]:
        """Return the facts up to the last one that was asked for."""
        return list(self._facts.values())

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _next_fact(self) -> Fact | None: ...


Executor = Callable[[Job, Submission], Run]

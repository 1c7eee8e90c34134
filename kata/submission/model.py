"""One student's work, ready to run."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath

from kata import course
from kata.common.message import Message

MAIN_MODULE = PurePath(course.CODE_FILE).stem


@dataclass(frozen=True)
class Source:
    module: str
    name: str  # As the student knows the file.
    text: str

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")


@dataclass
class Submission:
    code: list[Source] = field(default_factory=list)  # The main module comes first.
    tests: list[Source] = field(default_factory=list)
    fixtures: list[Source] = field(default_factory=list)  # conftest.py and test helpers
    data: dict[str, bytes] = field(default_factory=dict)
    # What the student's own import statements call each module, case-folded.
    aliases: dict[str, str] = field(default_factory=dict)
    # The files in use, byte for byte, by their paths.
    originals: dict[str, bytes] = field(default_factory=dict)
    notes: list[Message] = field(default_factory=list)
    # Choices between files that a person should confirm.
    doubts: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    # Why there is nothing to run, if that is so.
    problem: str = ""
    refused: bool = False
    # The tests are in the main file itself.
    has_inline_tests: bool = False
    # Their reds and greens. No score depends on it.
    history: bytes = field(default=b"", repr=False)

    @classmethod
    def from_refusal(cls, reason: Exception) -> "Submission":
        return cls(problem=f"The files were refused: {reason}.", refused=True)

    @property
    def sources(self) -> list[Source]:
        return self.code + self.fixtures + self.tests

    @property
    def saved_sources(self) -> list[Source]:
        """Without the module that only stands for tests inside the main file."""
        return self.code + self.fixtures if self.has_inline_tests else self.sources

    @property
    def digest(self) -> str:
        """It changes when any of the files does."""
        return hashlib.sha256(repr(sorted(self.hashes.items())).encode()).hexdigest()

    @property
    def hashes(self) -> dict[str, str]:
        return {
            PurePath(path).name: hashlib.sha256(data).hexdigest()
            for path, data in self.originals.items()
        }

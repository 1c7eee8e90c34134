"""Plain data that every layer uses."""

from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]
FORMAT = 1


@dataclass(frozen=True)
class Finding:
    """Something to tell a student, at their own line where there is one."""

    text: str
    file: str = ""
    line: int = 0
    code: str = ""
    output: str = ""

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file

    def __str__(self) -> str:
        return f"{self.place}: {self.text}" if self.line else self.text

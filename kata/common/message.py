"""Something to tell a student."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Message:
    """A text, with the line of theirs that it is about, if there is one."""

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

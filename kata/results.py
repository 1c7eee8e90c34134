"""What the judge finds, as plain data."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

Json = dict[str, Any]
Status = Literal["pass", "fail", "blocked", "review"]
FORMAT = 1


@dataclass(frozen=True)
class Finding:
    """Something to tell a student, at their own line where there is one."""

    text: str
    file: str = ""
    line: int = 0
    code: str = ""
    output: str = ""
    # Plain Python would stop here, though the judge found a way on.
    stops_python: bool = False

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file

    def __str__(self) -> str:
        return f"{self.place}: {self.text}" if self.line else self.text


@dataclass(frozen=True)
class CheckResult:
    id: str
    subject: str
    title: str
    status: Status
    finding: Finding | None = None

    def to_json(self) -> Json:
        finding = self.finding or Finding("")
        where = f" ({finding.place})" if finding.line else ""
        return {
            "id": self.id,
            "subject": self.subject,
            "title": self.title,
            "status": self.status,
            "message": finding.text + where if self.finding else self.title,
            "file": finding.file,
            "line": finding.line,
        }


@dataclass(frozen=True)
class BugResult:
    id: str
    subject: str
    title: str
    hint: str
    by: list[str] = field(default_factory=list)
    why: str = ""
    blocked: bool = False

    @property
    def caught(self) -> bool:
        return bool(self.by)

    def to_json(self) -> Json:
        return asdict(self) | {"caught": self.caught}


@dataclass(frozen=True)
class TestFailure:
    __test__ = False

    name: str
    finding: Finding

    @classmethod
    def from_json(cls, data: Json) -> "TestFailure":
        return cls(data["name"], Finding(**data["finding"]))

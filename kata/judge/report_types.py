"""The JSON of `kata check`, as types. docs/reference.md says what each key holds."""

from typing import TypedDict

from kata.common.formats import Json
from kata.judge.scoring import Status


class PartJson(TypedDict):
    score: float
    max_score: float


class ItemJson(TypedDict):
    """What a check and a bug have in common."""

    id: str
    subject: str
    title: str
    private: bool
    points: float
    max_points: float


class FindingJson(TypedDict):
    file: str
    line: int
    message: str


class CheckJson(ItemJson, FindingJson):
    status: Status


class BugJson(ItemJson):
    hint: str
    by: list[str]
    why: str
    blocked: bool
    caught: bool


class AdviceJson(FindingJson):
    kind: str
    function: str


class FigureJson(TypedDict):
    done: int
    total: int
    share: float


class PlaceJson(TypedDict):
    file: str
    line: int
    code: str
    function: str


class ReportJson(TypedDict):
    format: int
    score: float
    max_score: float
    milestone: str
    steps: list[int]
    scope: str
    by_hand: dict[str, float]
    parts: dict[str, PartJson]
    checks: list[CheckJson]
    bugs: list[BugJson]
    notes: list[str]
    findings: list[FindingJson]
    advice: list[AdviceJson]
    figures: dict[str, FigureJson]
    no_tests: str
    ran: bool
    unusable: list[str]
    needs_review: bool
    held_back: str
    refused_line: PlaceJson | None
    attention: list[str]
    limits: list[str]
    kata_version: str
    rubric: Json
    files: dict[str, str]

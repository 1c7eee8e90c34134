"""The report on one submission, and its JSON, which docs/reference.md describes."""

from dataclasses import dataclass, field

from kata import __version__
from kata.author import Bug, Check
from kata.common.formats import FORMAT
from kata.common.message import Message
from kata.course.rubric import Rubric
from kata.judge import facts, private, scoring
from kata.judge.advice import Advice
from kata.judge.report_types import (
    AdviceJson,
    BugJson,
    CheckJson,
    FigureJson,
    ItemJson,
    PartJson,
    PlaceJson,
    ReportJson,
)
from kata.judge.scoring import BugResult, CheckResult
from kata.judge.wording import notes
from kata.judge.wording.explain import Explainer
from kata.submission import Submission

_MOST_ADVICE = 30


@dataclass
class Report:
    checks: list[CheckResult]
    bugs: list[BugResult]
    explain: Explainer
    notes: list[Message]
    # Why a person should look at this one.
    attention: list[str] = field(default_factory=list)
    advice: list[Advice] = field(default_factory=list)
    limits: list[str] = field(default_factory=list)
    figures: dict[str, FigureJson] = field(default_factory=dict)
    ran: bool = False
    # Supplied files that are missing, or cannot run.
    unusable: list[str] = field(default_factory=list)
    # Suggested methods whose bugs count, and could not be planted.
    other_helpers: list[str] = field(default_factory=list)
    # Why no test of theirs can count, if none can.
    why_no_tests: Message | None = None
    # The limit of ours that was reached, so that the score may be too low.
    held_back: str = ""
    # A typo, or sound code for a newer Python: only a person can tell.
    refused_line: facts.Place | None = None

    def hold_back(self, why: str) -> None:
        self.held_back = why
        self.notes.insert(0, Message(f"This score is not final. {why}"))
        self.attention.append(f"Held back. {why}")

    def could_not_run(self, why: Message) -> None:
        self.notes.insert(0, why)
        self.attention.append(f"Could not run. {why}")


def json_of(report: Report, submission: Submission, rubric: Rubric) -> ReportJson:
    shares = {part: figure["share"] for part, figure in report.figures.items()}
    points = scoring.points(report.checks, report.bugs, shares, rubric)
    no_tests = str(report.why_no_tests or "")
    unique = {str(note): note for note in [report.why_no_tests, *report.notes] if note}
    doubtful = [result for result in report.checks if result.status == "review"]
    reviews = [f"Review: {report.explain.check(result)}" for result in doubtful]
    if rubric.weights["tests"] and scoring.rests_on_few_assertions(report.bugs):
        unique[notes.FEW_ASSERTIONS] = Message(notes.FEW_ASSERTIONS)
        reviews.append(
            "Review: a few assertions over many methods earn most of the test marks."
        )
    lost = round(rubric.points_for("tests") - points["tests"], 2)
    if report.other_helpers and lost:
        said = notes.other_helpers(report.other_helpers)
        unique[said] = Message(said)
        reviews.append(f"Review: {said}")
    if further := notes.further_checks(rubric):
        unique[further] = Message(further)
    checks = zip(report.checks, scoring.check_marks(report.checks, rubric), strict=True)
    bugs = zip(report.bugs, scoring.bug_marks(report.bugs, rubric), strict=True)
    return {
        "format": FORMAT,
        "score": round(sum(points.values()), 2),
        "max_score": rubric.judged_total,
        "milestone": rubric.milestone,
        "steps": [step.number for step in rubric.marked_steps],
        "scope": rubric.scope,
        "by_hand": {part: round(rubric.points_for(part), 2) for part in rubric.by_hand},
        "parts": parts_json(points, rubric),
        "checks": [_check_json(*each, report.explain) for each in checks],
        "bugs": [_bug_json(*each, no_tests) for each in bugs],
        "notes": [*unique, *submission.doubts],
        "findings": [
            {"file": note.file, "line": note.line, "message": note.text}
            for note in unique.values()
            if note.line
        ],
        "advice": list(map(_advice_json, report.advice[:_MOST_ADVICE])),
        "figures": report.figures,
        "no_tests": no_tests,
        "ran": report.ran,
        "unusable": report.unusable,
        "needs_review": bool(reviews),
        "held_back": report.held_back,
        "refused_line": _place_json(report.refused_line),
        "attention": report.attention + submission.doubts + reviews[:1],
        "limits": report.limits,
        "kata_version": __version__,
        "rubric": rubric.public(),
        "files": submission.hashes,
    }


def parts_json(points: dict[str, float], rubric: Rubric) -> dict[str, PartJson]:
    return {
        part: {"score": round(score, 2), "max_score": round(rubric.points_for(part), 2)}
        for part, score in points.items()
    }


def _check_json(
    result: CheckResult, marks: scoring.Marks, explain: Explainer
) -> CheckJson:
    message = explain.check(result)
    return {
        **_item_json(result.check, marks),
        "status": result.status,
        "message": f"{message.text} ({message.place})"
        if message.line
        else message.text,
        "file": message.file,
        "line": message.line,
    }


def _bug_json(result: BugResult, marks: scoring.Marks, no_tests: str) -> BugJson:
    return {
        **_item_json(result.bug, marks),
        "hint": result.bug.hint,
        "by": [result.run.catcher] if result.run and result.caught else [],
        "why": no_tests or notes.why_missed(result.bug, result.run),
        "blocked": result.blocked,
        "caught": result.caught,
    }


def _item_json(item: Check | Bug, marks: scoring.Marks) -> ItemJson:
    return {
        "id": item.id,
        "subject": item.subject,
        "title": item.title,
        "private": private.owns(item),
        "points": round(marks.points, 6),
        "max_points": round(marks.max_points, 6),
    }


def _advice_json(advice: Advice) -> AdviceJson:
    place = advice.found.place
    return {
        "kind": advice.rule.kind,
        "file": place.file,
        "line": place.line,
        "function": place.function,
        "message": advice.message,
    }


def _place_json(place: facts.Place | None) -> PlaceJson | None:
    if place is None:
        return None
    return {
        "file": place.file,
        "line": place.line,
        "code": place.code,
        "function": place.function,
    }

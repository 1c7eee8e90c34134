"""What the page draws. web/src/protocol.ts has the same shapes."""

from collections.abc import Iterable
from dataclasses import asdict

from kata import course
from kata.coach import history, screen
from kata.coach.memory import Memory
from kata.coach.verdict import Verdict
from kata.coach.workspace import Workspace
from kata.common.formats import Json
from kata.common.message import Message
from kata.common.terminal import Row
from kata.judge.facts import TraceRow
from kata.war import sentences
from kata.war.referee.frames import is_refereed

_MOST_HISTORY = 60


def verdict_view(workspace: Workspace, verdict: Verdict, memory: Memory) -> Json:
    task, problem = verdict.task, verdict.problem.brief or verdict.problem
    # The buttons, each with the part that it begins, if any.
    onward, next_ = {}, f"Next: {problem.next}"
    if task.kind == "refactor" and verdict.current:
        onward = {f"Next step: {verdict.current.title}": 0}
    elif task.kind == "finished":
        onward = {f"Begin {sentences.PARTS[p]}": p for p in screen.other_parts(verdict)}
        next_ += " Download packs up your work, and Score shows its score."
        next_ += f" Lesson {course.last_lesson_number()} shows how to start a project of your own."
    elif verdict.awaits_review and verdict.colour == "green":
        onward = {"Ask for the review": 0}
    # The line that is theirs to change comes first.
    places = [each for each in [problem.place, *problem.seen] if each and each.line]
    seen = [each for each in problem.seen if each.text or each.line or each.output]
    if problem.place and problem.place.place not in [message.place for message in seen]:
        seen.append(
            Message("", problem.place.file, problem.place.line, problem.place.code)
        )
    reached = verdict.plan.checks_in(verdict.plan.through(verdict.progress.begun))
    return {
        "colour": verdict.colour,
        "step": verdict.progress.begun,
        "is_unmet": bool(task.check and task.check.failure and problem.seen),
        "done": {s.number: s in screen.ticked(verdict) for s in verdict.steps},
        "headlines": paragraphs(screen.headlines(verdict, memory)),
        "seen": [*map(asdict, seen)],
        "marks": [{"file": place.file, "line": place.line} for place in places],
        "next": next_,
        "onward": onward,
        "notes": [f"Note: {note}" for note in dict.fromkeys(map(str, verdict.notes))],
        "has_game": any(map(is_refereed, reached)),
        "history": history.entries(workspace)[-_MOST_HISTORY:],
    }


def paragraphs(rows: Iterable[Row]) -> list[Json]:
    """Undo the terminal's wrapping."""
    found: list[Json] = []
    for row in rows:
        if row.is_wrapped:
            found[-1]["text"] += f" {row.text.strip()}"
        elif row.text:
            found.append({"text": row.text, "style": row.style})
    return found


def trace_view(rows: list[TraceRow], before: Json | None = None) -> list[Json]:
    """A row with no line or no piles of its own shows those of the row before it."""
    views = []
    view = before or {"file": course.CODE_FILE, "line": 0, "piles": []}
    for row in rows:
        view = view | {"depth": row.depth, "kind": row.kind, "text": row.text}
        if row.line:
            view |= {"file": row.file, "line": row.line}
        if row.piles is not None:
            view["piles"] = [vars(pile) for pile in row.piles]
        view["folded"] = trace_view(row.folded, view)
        views.append(view)
    return views

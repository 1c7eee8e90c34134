"""What the page draws. web/src/protocol.ts has the same types."""

import json
from collections.abc import Iterable
from dataclasses import asdict, replace

from kata import course
from kata.coach import history, screen
from kata.coach.memory import Memory
from kata.coach.task_text import notes_on, on_the_screen
from kata.coach.verdict import Verdict
from kata.coach.workspace import Workspace
from kata.common.formats import Json
from kata.common.terminal import Row
from kata.judge.facts import GameFrames, TraceRow
from kata.judge.outline import Outline
from kata.judge.wording.explain import Explainer
from kata.war import sentences
from kata.war.referee.frames import is_refereed

_MOST_HISTORY = 60


def verdict_view(workspace: Workspace, verdict: Verdict, memory: Memory) -> Json:
    task = verdict.task
    text = on_the_screen(verdict, memory.refactoring)
    action = f"Next: {text.next}"
    if task.kind == "finished":
        action += " Download packs up your work, and Score shows its score."
        action += f" Lesson {course.last_lesson_number()} shows how to start a project of your own."
    # The line that is theirs to change comes first.
    places = [each for each in [text.place, *text.seen] if each and each.line]
    seen = [each for each in text.seen if each.text or each.line or each.output]
    if text.place and text.place.place not in [each.place for each in seen]:
        seen.append(replace(text.place, text=""))
    reached = verdict.plan.checks_in(verdict.plan.through(verdict.progress.begun))
    return {
        "colour": verdict.colour,
        "step": verdict.progress.begun,
        "is_unmet": bool(task.check and task.check.failure and text.seen),
        "is_advice": task.is_done,
        "done": {step.number: step in screen.ticked(verdict) for step in verdict.steps},
        "headlines": paragraphs(screen.headlines(verdict, memory)),
        "seen": list(map(asdict, seen)),
        "marks": [{"file": place.file, "line": place.line} for place in places],
        "next": action,
        "onward": _buttons(verdict),
        "notes": [f"Note: {note}" for note in notes_on(verdict)],
        "has_game": any(map(is_refereed, reached)),
        "history": history.entries(workspace)[-_MOST_HISTORY:],
    }


def _buttons(verdict: Verdict) -> dict[str, int]:
    """Return each label with the part that it begins, or 0."""
    if verdict.task.kind == "refactor" and verdict.current:
        return {f"Next step: {verdict.current.title}": 0}
    if verdict.task.kind == "finished":
        return {f"Begin {sentences.PARTS[p]}": p for p in screen.other_parts(verdict)}
    if verdict.awaits_review:
        return {"Ask for the review": 0}
    return {}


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
        view["function"] = row.function
        view["folded"] = trace_view(row.folded, view)
        views.append(view)
    return views


def game_view(game: GameFrames, verdict: Verdict) -> Json:
    said = "" if game.frames else "Your game has to run before it can be shown."
    if failure := game.failure:
        explain = Explainer(Outline(verdict.submission))
        said += f" {failure.story or explain.failure(failure)}"
    no_game = {"names": [], "frames": [], "opens_at": 0}
    return no_game | json.loads(game.frames or "{}") | {"said": said.strip()}

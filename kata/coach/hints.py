"""Hints for the problem on the screen, from a nudge to nearly the answer."""

from dataclasses import replace
from itertools import product

from kata.author import Bug
from kata.coach import history
from kata.coach.memory import Memory
from kata.coach.task import Task
from kata.coach.task_text import TaskText, in_brief, in_full
from kata.coach.verdict import Verdict
from kata.coach.workspace import Workspace
from kata.common.terminal import Row, rows_of
from kata.judge.old_mistake import OldMistake
from kata.war.text_templates import IS_A_PAGE, filled

_WHY = "Why" if IS_A_PAGE else "`kata why`, or the key w,"
_SEE_WHY = f"{_WHY} shows each line that ran and what it changed."
_ON_A_TEST = [
    "Work out on paper what the call should give, from the lesson's rules alone. Then "
    "compare that with what your test expects.",
    f"Check what the test passes in, and whether it sets up what you meant. {_SEE_WHY}",
]


def next_hint(workspace: Workspace, verdict: Verdict) -> list[Row]:
    task, text = verdict.task, in_full(verdict)
    memory = Memory.of(workspace)
    if task.is_done:
        topic, hints = _on_refactoring(verdict, memory.after(verdict))
    else:
        topic, hints = _hints_for(verdict, text)
    if in_brief(verdict):
        hints = [_what_the_screen_left_out(task, text), *hints]
        if task.test:
            topic += f", {task.test.name}"
    if len(hints) == 1:
        return rows_of(hints[0])
    key = f"{task.step.id} {topic}"
    number = min(memory.hints.get(key, 0) + 1, len(hints))
    if number != memory.hints.get(key):
        replace(memory, hints=memory.hints | {key: number}).save(workspace)
        history.add(workspace, task.step.id, "hint", f"hint {number} on {topic}")
    rows = [Row(f"Hint {number} of {len(hints)}", "bold"), *rows_of(hints[number - 1])]
    has_an_answer = not (task.is_done or workspace.is_handout or IS_A_PAGE)
    if number == len(hints) and has_an_answer:
        rows += rows_of("\nThat is the last hint. `kata solution` shows the answer.")
    return rows


def _what_the_screen_left_out(task: Task, text: TaskText) -> str:
    said = " ".join(each.text for each in text.seen if not each.output)
    if not task.test:
        said = f"Every test passes. {said}".strip()
    return f"{said}{_look_at(text)} Next: {text.next}"


def _look_at(text: TaskText) -> str:
    return f" Look at {text.place.place}." if text.place else ""


def _on_refactoring(verdict: Verdict, memory: Memory) -> tuple[str, list[str]]:
    if advice := memory.refactoring.advice_in(verdict):
        return advice.key, advice.hints
    what = f"Step {verdict.task.step.number}" if verdict.current else "Every step"
    return "", [f"{what} is done, so there is nothing left to hint at."]


def _hints_for(verdict: Verdict, text: TaskText) -> tuple[str, list[str]]:
    """Return what they are about, and the hints."""
    task, diagnosis = verdict.task, verdict.task.diagnosis
    if verdict.obstacle or task.smell or task.flaky:
        seen = " ".join(each.text for each in text.seen)
        return "", [f"This comes first. {seen}{_look_at(text)}"]
    if diagnosis and diagnosis.conclusion.points_at_the_test:
        cause = [f"{text.cause}{_look_at(text)}"] if text.cause else []
        return diagnosis.tried.name, cause + task.step.hints.get(
            "your test", _ON_A_TEST
        )
    if task.mistake:
        return f"old {task.mistake.check}", _on_a_mistake(task.mistake, verdict)
    if task.bug:
        return task.bug.id, _on_a_bug(task.bug, verdict.bug_example)
    first = []
    if task.kind == "write test" and task.check:
        first.append(
            f"In {task.step.test_file}, write a function whose name starts with `test_`. Make "
            "the objects, make the call, and `assert` one example of this: "
            f"{task.check.check.title}"
        )
    if text.cause and not (task.test and task.test.failure.kind == "stub"):
        first.append(
            f"The screen's cause comes first. {text.cause}{_look_at(text)} {_SEE_WHY}"
        )
    topics = text.topics
    if task.step.is_on_their_own and not task.test:
        topics = topics + task.step.changes
    for topic, step in product(topics, [task.step, *verdict.steps]):
        if topic in step.hints:
            hints = [filled(h, verdict.plan.rubric.settings) for h in step.hints[topic]]
            return f"{topic}, {task.kind}" if first else topic, first + hints
    return "the failure", [
        *first,
        f"Read what was seen, and say what you expected. {_SEE_WHY}",
    ]


def _on_a_mistake(mistake: OldMistake, verdict: Verdict) -> list[str]:
    (check,) = [each for each in verdict.plan.checks if each.id == mistake.check]
    return [
        f"Before you mended it, this was not true: {check.title} Which call showed that?",
        f"Here is what our check saw then.\n{mistake.story}",
        f"In {verdict.task.step.test_file}, write a function whose name starts with `test_`. "
        f"Set up this very case, and `assert` what should happen instead.\n{mistake.story}\n"
        "The test will pass at once. The kata then tries it on your old code.",
    ]


def _on_a_bug(bug: Bug, example: str) -> list[str]:
    case = f"\nWith the bug: {example}" if example else f" {bug.witness.title}"
    return [
        f"With the planted bug, {bug.title}. If your code did that, how would you find "
        "out? Think which call would give another result.",
        f"Here is a case that shows it.{case}",
        f"{bug.hint} The test must call that method itself, and pass on your code.",
    ]

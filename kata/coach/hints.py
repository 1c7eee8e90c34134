"""Hints for the problem on the screen, from a nudge to nearly the answer."""

from dataclasses import replace

from kata.coach import history
from kata.coach.memory import Memory
from kata.coach.verdict import Verdict
from kata.coach.workspace import Workspace
from kata.common.terminal import Row, rows_of
from kata.war.text_templates import IS_A_PAGE, filled

_WHY = "Why" if IS_A_PAGE else "`kata why`, or the key w,"
_SEE_WHY = f"{_WHY} shows each line that ran and what it changed."
_ON_A_TEST = [
    "Work out on paper what the call should give, from the lesson's rules alone. Then "
    "compare that with what your test expects.",
    f"Check what the test passes in, and whether it sets up what you meant. {_SEE_WHY}",
]


def next_hint(workspace: Workspace, verdict: Verdict) -> list[Row]:
    topic, hints = _hints_for(verdict)
    if (problem := verdict.problem).brief:  # What the screen would once have said.
        where = [f"Look at {problem.place.place}."] if problem.place else []
        said = [each.text for each in problem.seen if not each.output] + where
        said[:0] = [] if verdict.task.test else ["Every test passes."]
        hints = [" ".join([*said, f"Next: {problem.next}"]), *hints]
        topic += f", {verdict.task.test.name}" if verdict.task.test else ""
    if len(hints) == 1:
        return rows_of(hints[0])
    memory, step = Memory.of(workspace), verdict.task.step
    key = f"{step.id} {topic}"
    number = min(memory.hints.get(key, 0) + 1, len(hints))
    if number != memory.hints.get(key):
        replace(memory, hints=memory.hints | {key: number}).save(workspace)
        history.add(workspace, step.id, "hint", f"hint {number} on {topic}")
    rows = [Row(f"Hint {number} of {len(hints)}", "bold"), *rows_of(hints[number - 1])]
    if number == len(hints) and not (workspace.is_handout or IS_A_PAGE):
        rows += [
            Row(""),
            Row("That is the last hint. `kata solution` shows the answer."),
        ]
    return rows


def _hints_for(verdict: Verdict) -> tuple[str, list[str]]:
    task, problem = verdict.task, verdict.problem
    seen = " ".join(message.text for message in problem.seen)
    where = f" Look at {problem.place.place}." if problem.place else ""
    if task.kind == "finished":
        return "", ["Every step is done, so there is nothing left to hint at."]
    if task.kind == "refactor":
        return "", [f"Step {task.step.number} is done. You may {problem.next}"]
    if verdict.own_tests is None or task.idle or task.flaky:
        return "", [f"This comes first. {seen}{where}"]
    if task.row and task.ruling and task.ruling.points_at_the_test:
        return task.row.name, task.step.hints.get("your test", _ON_A_TEST)
    if bug := task.bug:
        example = (
            f"\nWith the bug: {problem.example}"
            if problem.example
            else f" {bug.witness.title}"
        )
        return bug.id, [
            f"With the planted bug, {bug.title}. If your code did that, how would you find "
            "out? Think which call would give another result.",
            f"Here is a case that shows it.{example}",
            f"{bug.hint} The test must call that method itself, and pass on your code.",
        ]
    first = (
        [f"The screen's cause comes first. {problem.cause}{where} {_SEE_WHY}"]
        if problem.cause and not (task.test and task.test.failure.kind == "stub")
        else []
    )
    if task.kind == "write test" and task.check:
        first.insert(
            0,
            f"In {task.step.test_file}, write a function whose name starts with `test_`. Make "
            "the objects, make the call, and `assert` one example of this: "
            f"{task.check.check.title}",
        )
    topics = problem.topics
    if task.step.is_on_their_own and not task.test:
        topics = [*topics, *task.step.changes]
    for topic in topics:
        for step in [task.step, *verdict.steps]:
            if topic in step.hints:
                hints = [
                    filled(h, verdict.plan.rubric.settings) for h in step.hints[topic]
                ]
                return f"{topic}, {task.kind}" if first else topic, first + hints
    return "the failure", [
        *first,
        f"Read what was seen, and say what you expected. {_SEE_WHY}",
    ]
